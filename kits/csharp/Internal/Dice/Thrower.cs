#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace LootsmithKit.Internal
{
    internal sealed class Die
    {
        public readonly Num Sides;
        public Num Face;
        public bool IsKept = true;

        public Die(Num sides, Num face) => (Sides, Face) = (sides, face);
    }

    /// <summary>
    /// Throws the pools of one roll, which share a limit, with their rerolls, explosions, keeps and drops.
    /// </summary>
    internal sealed class Thrower
    {
        private const int RerollsShown = 20;

        private readonly Rng rng;
        private readonly string text;

        public Thrower(Rng rng, string text) => (this.rng, this.text) = (rng, text);

        /// <summary>All so far, in rolled order.</summary>
        public List<Die> Dice { get; } = new();

        public int Allowance { get; private set; } = Limits.Dice;

        public void Throw(Pool pool)
        {
            int first = Dice.Count;
            // Each die is then finished before the next is picked up.
            bool opensFirst = pool.Suffixes.Length > 0 && pool.Suffixes[0].Action == SuffixAction.Open;
            foreach (var (count, _) in pool.Groups) Allowance -= (int)count;
            foreach (var (count, sides) in pool.Groups)
            {
                for (int left = (int)count; left > 0; left--)
                {
                    var die = Add(sides, rng.Between(1, sides));
                    if (opensFirst) Open(die, pool);
                }
            }
            for (int i = opensFirst ? 1 : 0; i < pool.Suffixes.Length; i++)
            {
                Apply(pool.Suffixes[i], Dice.Skip(first).Where(die => die.IsKept).ToList(), pool);
            }
        }

        private void Apply(Suffix suffix, List<Die> kept, Pool pool)
        {
            switch (suffix.Action)
            {
                case SuffixAction.Reroll:
                    foreach (var die in kept) Reroll(die, suffix.Number);
                    break;
                case SuffixAction.Explode:
                    foreach (var die in kept) Explode(die, pool);
                    break;
                case SuffixAction.Open:
                    foreach (var die in kept) Open(die, pool);
                    break;
                default:
                    var (start, end) = suffix.Survivors(kept.Count);
                    var ranked = kept.OrderBy(die => die.Face).ThenBy(die => die.Sides).ToList();
                    for (int rank = 0; rank < ranked.Count; rank++) ranked[rank].IsKept = rank >= start && rank < end;
                    break;
            }
        }

        private void Reroll(Die die, Num lowest)
        {
            for (int tries = 1; die.Face < lowest; tries++)
            {
                die.IsKept = false;
                // Drawing among the faces that pass has the same odds, and ends 1d1000000r1000000 at once.
                die = Add(die.Sides, rng.Between(tries <= RerollsShown ? 1 : lowest, die.Sides));
            }
        }

        private void Explode(Die die, Pool pool)
        {
            while (die.Face == die.Sides) die = Add(die.Sides, Extra(die.Sides, pool));
        }

        private void Open(Die die, Pool pool)
        {
            for (var face = die.Face; face == die.Sides; die.Face += face) face = Extra(die.Sides, pool);
        }

        private Num Extra(Num sides, Pool pool) =>
            --Allowance < 0
                ? throw new DiceException("The explosions went past 10,000 dice.", text, pool.Column)
                : rng.Between(1, sides);

        private Die Add(Num sides, Num face)
        {
            var die = new Die(sides, face);
            Dice.Add(die);
            return die;
        }
    }
}
