#nullable enable
using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using LootsmithKit.Internal;

namespace LootsmithKit
{
    /// <summary>Parses and rolls the formula language.</summary>
    public static class Dice
    {
        private const int CacheSize = 4096;
        private static readonly ConcurrentDictionary<(string, bool), DiceExpression> Cache = new();

        /// <summary>Refuses whatever can be seen not to roll. With exact, a division keeps its fraction.</summary>
        public static DiceExpression Parse(string text, bool exact = false)
        {
            if (Cache.TryGetValue((text, exact), out var expression)) return expression;
            if (Cache.Count >= CacheSize) Cache.Clear();
            return Cache[(text, exact)] = new Parser(text, exact).Parse();
        }

        public static Roll Roll(string text, Rng rng, IReadOnlyDictionary<string, Num>? variables = null) =>
            Parse(text).Roll(rng, variables);
    }

    /// <summary>Parsed notation.</summary>
    public sealed class DiceExpression
    {
        internal DiceExpression(string text, Sum root, string[] names, bool hasDice) =>
            (Text, Root, Names, HasDice) = (text, root, names, hasDice);

        public string Text { get; }

        public bool HasDice { get; }

        /// <summary>The names in it, sorted.</summary>
        public IReadOnlyList<string> Variables => Names;

        internal string[] Names { get; }

        internal Sum Root { get; }

        public Roll Roll(Rng rng, IReadOnlyDictionary<string, Num>? variables = null)
        {
            Num? ValueOf(string name) =>
                variables != null && variables.TryGetValue(name, out var value) ? value : (Num?)null;
            return new Roller(this, rng, Array.ConvertAll(Names, ValueOf)).Run();
        }
    }
}
