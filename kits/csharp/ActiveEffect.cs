#nullable enable
using LootsmithKit.Internal;

namespace LootsmithKit
{
    /// <summary>
    /// One effect on a creature. No time passes in the kit, so it is the game that ticks it and ends it.
    /// </summary>
    public sealed class ActiveEffect
    {
        internal ActiveEffect(Use use, Change[] changes) => (Use, Changes) = (use, changes);

        /// <summary>Empty for modifiers that were applied alone.</summary>
        public string Id => Use.Id;

        /// <summary>The row that named it, with its dice.</summary>
        public Fields Row => Use.Row;

        /// <summary>How long it lasts from when it landed, if time ends it.</summary>
        public double? Seconds { get; internal set; }

        /// <summary>Whether it deals its amount each time that its entry's "every" has passed.</summary>
        public bool Ticks { get; internal set; }

        /// <summary>Whether a saving throw halved it.</summary>
        public bool Saved { get; internal set; }

        /// <summary>What the game's code called it.</summary>
        public string? Source { get; internal set; }

        /// <summary>The worn item, feat or skill that it lasts with.</summary>
        public string? Holding { get; internal set; }

        /// <summary>The id of the item that it is on.</summary>
        public string? Weapon { get; internal set; }

        internal Use Use { get; }

        internal Change[] Changes { get; private set; }

        /// <summary>For a tick, the middle of its range.</summary>
        internal Num? Amount { get; set; }

        /// <summary>Whether damage or another effect may end it.</summary>
        internal bool IsCurable => Holding == null && Weapon == null;

        /// <summary>Whether neither a holding nor a source alone decides when it ends.</summary>
        internal bool IsLoose => Holding == null && (Source == null || Seconds != null);

        internal ActiveEffect With(Num? amount, Change[] changes)
        {
            var copy = (ActiveEffect)MemberwiseClone();
            (copy.Amount, copy.Changes) = (amount, changes);
            return copy;
        }
    }
}
