#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace LootsmithKit.Internal
{
    /// <summary>What an attack adds to the damage that its effects deal at once.</summary>
    internal sealed class Blow
    {
        public static readonly Blow None = new(null, 1, false);

        public readonly Formula? Damage;
        public readonly Num Multiplier;
        public readonly bool IsCritical;

        public Blow(Formula? damage, Num multiplier, bool isCritical) =>
            (Damage, Multiplier, IsCritical) = (damage, multiplier, isCritical);
    }

    /// <summary>
    /// One attack's rolls to hit and for a critical. Effects share one, unless they have their own formulas.
    /// </summary>
    internal sealed class HitRolls
    {
        private readonly Scene scene;
        private readonly Declarations table;
        private readonly Use[] uses;
        private readonly List<Test> tests = new();
        private bool? isLucky;

        public HitRolls(Scene scene, Use[] uses) => (this.scene, table, this.uses) = (scene, scene.User.Declared, uses);

        /// <summary>The first that was made.</summary>
        public Roll? Roll { get; private set; }

        /// <summary>Null for a miss.</summary>
        public Blow? BlowOf(EffectRule? effect)
        {
            var test = new Test { Formula = effect?.Roll ?? table.Roll, Against = effect?.Against ?? table.Against };
            foreach (var earlier in tests)
            {
                if (!Formula.Same(earlier.Formula, test.Formula)) continue;
                if (Formula.Same(earlier.Against, test.Against)) return earlier.Blow;
                (test.Total, test.Roll) = (earlier.Total, earlier.Roll);
            }
            if (test.Formula != null) test.Total ??= WithToHit().Roll(test.Formula, true, out test.Roll);
            Roll ??= test.Roll;
            tests.Add(test);
            return test.Blow = Judge(test);
        }

        private Blow? Judge(Test test)
        {
            bool isCritical = test.Roll != null && table.CriticalOn != null
                && Natural(test.Roll) >= scene.Amount(table.CriticalOn, true);
            if (!isCritical && test.Total is Num total && test.Against != null
                && total < scene.Amount(test.Against, true))
            {
                return null;
            }
            if (!isCritical && table.CriticalChance != null)
            {
                isCritical = isLucky ??= scene.Rng.Happens(scene.Amount(table.CriticalChance, true));
            }
            var multiplier =
                !isCritical ? 1 : table.CriticalMultiplier is { } formula ? scene.Amount(formula, true) : 2;
            return new Blow(table.Damage, multiplier, isCritical);
        }

        /// <summary>
        /// A toHit raises the user's attributes for this roll. Of two effects that name one, the first counts.
        /// </summary>
        private Scene WithToHit()
        {
            var raised = scene;
            if (Array.TrueForAll(uses, use => use.ToHit.Pairs.Count == 0)) return raised;
            foreach (var (name, path) in scene.Content.Variables)
            {
                var bonus = uses.SelectMany(use => use.ToHit.Pairs)
                    .FirstOrDefault(pair => path.Equals(Declarations.PathTo(pair.Key)));
                if (bonus.Value is Num by) raised = raised.Giving(name, scene.Value(name) + by);
            }
            return raised;
        }

        /// <summary>What the dice of the roll's first term show.</summary>
        private static Num Natural(Roll roll)
        {
            Num total = 0;
            if (roll.Terms.Count == 0) return total;
            var term = roll.Terms[0];
            for (int i = 0; i < term.Faces.Count; i++) total += term.Kept[i] ? term.Faces[i] : 0;
            return total;
        }

        private sealed class Test
        {
            public Formula? Formula, Against;
            public Num? Total;
            public Roll? Roll;
            public Blow? Blow;
        }
    }
}
