#nullable enable
using System;
using System.Linq;
using LootsmithKit.Internal;

namespace LootsmithKit
{
    /// <summary>Catch this to catch anything that the rules refuse.</summary>
    public class LootsmithException : Exception
    {
        internal LootsmithException(string message, bool hasNoAnswer = false, Exception? cause = null)
            : base(message, cause) => HasNoAnswer = hasNoAnswer;

        /// <summary>
        /// Whether arithmetic has no answer for the stats at hand, as when it divides by one that is 0.
        /// </summary>
        internal bool HasNoAnswer { get; }
    }

    /// <summary>The build is missing, damaged, too new, or was made from content with errors.</summary>
    public sealed class BundleException : LootsmithException
    {
        internal BundleException(string message, Exception? cause = null) : base(message, cause: cause) { }
    }

    /// <summary>Text that cannot be rolled.</summary>
    public sealed class DiceException : LootsmithException
    {
        internal DiceException(string reason, string text, int column = 1, bool hasNoAnswer = false)
            : base($"{reason} (column {column} of {Texts.Quote(Shortened(text))})", hasNoAnswer) =>
            (Reason, Text, Column) = (reason, text, column);

        public string Reason { get; }

        public string Text { get; }

        /// <summary>Where in the text, from 1.</summary>
        public int Column { get; }

        private static string Shortened(string text) =>
            Texts.Letters(text).Skip(60).Any() ? string.Concat(Texts.Letters(text).Take(57)) + "..." : text;
    }

    /// <summary>The build cannot be played as a game, or a call names something that cannot be in one.</summary>
    public sealed class GameException : LootsmithException
    {
        internal GameException(string message) : base(message) { }
    }

    /// <summary>A modifier or a condition is malformed, or its arithmetic has no answer.</summary>
    public sealed class ModifierException : LootsmithException
    {
        internal ModifierException(string message, bool hasNoAnswer = false) : base(message, hasNoAnswer) { }
    }

    /// <summary>A property is missing, cannot be changed or is not a number.</summary>
    public sealed class PathException : LootsmithException
    {
        internal PathException(string path, string problem = "does not exist")
            : base($"The property '{path}' {problem}.") { }
    }

    /// <summary>The rules forbid an action. The message is fit to show a player.</summary>
    public sealed class RefusalException : LootsmithException
    {
        internal RefusalException(Refusal code, string reason) : base(reason) => Code = code;

        public Refusal Code { get; }
    }

    /// <summary>The tables keep rolling each other, or ask for too many draws.</summary>
    public sealed class TreasureException : LootsmithException
    {
        internal TreasureException(string message) : base(message) { }
    }

    /// <summary>The content has no entry of this kind and id.</summary>
    public sealed class UnknownEntryException : LootsmithException
    {
        internal UnknownEntryException(string kind, string id)
            : base($"The content has nothing in {kind} with the id {Texts.Quote(id)}.") { }
    }
}
