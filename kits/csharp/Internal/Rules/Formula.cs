#nullable enable
using System;
using System.Collections.Generic;

namespace LootsmithKit.Internal
{
    /// <summary>A number, or dice notation, as content has it.</summary>
    internal sealed class Formula
    {
        /// <summary>In an effect's own formulas, the amount that it is used with.</summary>
        public const string Amount = "AMOUNT";

        private DiceExpression? exact, rounding;

        private Formula(object written) => Written = written;

        public object Written { get; }

        public IEnumerable<string> Names => Written is string ? Parsed(true).Names : Array.Empty<string>();

        public static Formula? Of(object? written) => written is string or Num ? new Formula(written) : null;

        public static bool Same(Formula? a, Formula? b) => Equals(a?.Written, b?.Written);

        public DiceExpression Parsed(bool keepsFractions) =>
            keepsFractions ? exact ??= Dice.Parse((string)Written, true) : rounding ??= Dice.Parse((string)Written);

        /// <summary>Null for text that is no formula.</summary>
        public static DiceExpression? TryParse(string text, bool exact)
        {
            try
            {
                return Dice.Parse(text, exact);
            }
            catch (DiceException)
            {
                return null;
            }
        }
    }
}
