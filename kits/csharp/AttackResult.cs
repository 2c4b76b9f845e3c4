#nullable enable
using System;
using System.Collections.Generic;
using LootsmithKit.Internal;

namespace LootsmithKit
{
    /// <summary>Why the rules forbid an action.</summary>
    public enum Refusal
    {
        Down,
        Blocked,
        TargetDown,
        Missing,
        Range,
        Ammunition,
        Unsuitable,

        /// <summary>A formula has no answer, as when it divides by a stat that is 0.</summary>
        Impossible,
    }

    public sealed class AttackResult
    {
        internal AttackResult(Creature user, Creature target) => (User, Target) = (user, target);

        /// <summary>
        /// Set if the rules forbid the attack. Then nothing has changed, not even the dice. A miss is no refusal.
        /// </summary>
        public Refusal? Refused { get; internal set; }

        /// <summary>Why it was refused, for the player.</summary>
        public string Reason { get; internal set; } = "";

        public bool Hit { get; internal set; }

        public bool Critical { get; internal set; }

        /// <summary>The damage dealt at once, or else the healing.</summary>
        public double Amount { get; internal set; }

        /// <summary>The roll to hit.</summary>
        public Roll? Roll { get; internal set; }

        public IReadOnlyList<Outcome> Outcomes { get; internal set; } = Array.Empty<Outcome>();

        /// <summary>How long it keeps its user busy.</summary>
        public double Seconds { get; internal set; }

        /// <summary>The ids of the ammunition that it spent.</summary>
        public IReadOnlyList<string> Spent { get; internal set; } = Array.Empty<string>();

        /// <summary>As it is afterwards.</summary>
        public Creature User { get; internal set; }

        /// <summary>As it is afterwards.</summary>
        public Creature Target { get; internal set; }
    }

    /// <summary>One of the weapon's effects, on the target or on the user.</summary>
    public sealed class Outcome
    {
        private readonly Landing landing;

        internal Outcome(Landing landing) => this.landing = landing;

        public string Id => landing.Use.Id;

        /// <summary>The row that named it.</summary>
        public Fields Row => landing.Use.Row;

        public bool IsOnUser => landing.Use.FallsOnUser;

        /// <summary>Damage is after resistance, and a tick has the middle of its range.</summary>
        public double? Amount => (double?)landing.Amount;

        public Roll? Roll => landing.Roll;

        public bool Saved => landing.Saved;

        public bool Negated => landing.Negated;

        public bool Critical => landing.Critical;
    }
}
