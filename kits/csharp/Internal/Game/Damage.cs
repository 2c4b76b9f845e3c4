#nullable enable
using System.Linq;

namespace LootsmithKit.Internal
{
    /// <summary>Works out damage, from its amount to what is left after resistance.</summary>
    internal readonly struct Damage
    {
        private readonly Num amount;
        private readonly (string Type, Num Share)[] shares; // They add up to 1.

        /// <summary>A term with no label takes the effect's type, or else the roll's only label.</summary>
        public Damage(Num amount, Roll? roll, string? type)
        {
            var parts = Labelled(roll, out var plain);
            type ??= parts?.Count == 1 ? parts.Keys.First() : Parts.Untyped;
            (this.amount, shares) = (amount, Normalised(parts?.Plus(type, plain)) ?? new[] { (type, (Num)1) });
        }

        private Damage(Num amount, (string, Num)[] shares) => (this.amount, this.shares) = (amount, shares);

        public Damage Halved() => new(amount / 2, shares);

        /// <summary>
        /// Puts the amount through a damage formula. A term that has a label there is damage of that type.
        /// </summary>
        public Damage Through(Formula? formula, Scene scene)
        {
            if (formula == null) return this;
            var total = scene.Giving(Formula.Amount, amount).Roll(formula, true, out var roll);
            if (Labelled(roll, out var plain) is not { } parts) return new Damage(total, shares);
            foreach (var (type, share) in shares) parts.Plus(type, plain * share);
            return new Damage(total, Normalised(parts) ?? shares);
        }

        /// <summary>
        /// The last steps: each type meets its own resistance, and the sum rounds down. Damage never heals.
        /// </summary>
        public Num Dealt(Sheet target, bool canBeResisted)
        {
            var left = Numbers.Max(0, amount);
            if (canBeResisted)
            {
                Num percent = 0;
                foreach (var (type, share) in shares) percent += share * Numbers.Max(0, 100 - Resistance(target, type));
                left *= percent / 100;
            }
            return Numbers.Max(0, left.RoundDown());
        }

        /// <summary>The percent that the target takes off damage of a type.</summary>
        private static Num Resistance(Sheet target, string type)
        {
            Num percent = 0;
            if (!target.Declared.Resistances.TryGetValue(type, out string[]? paths)) return percent;
            foreach (string path in paths) percent += target.ReadNumber(path);
            return percent;
        }

        /// <summary>The parts of a roll that have a label, and the rest. Null if none has.</summary>
        private static Parts? Labelled(Roll? roll, out Num plain)
        {
            plain = 0;
            if (roll?.Typed == null) return null;
            var parts = new Parts();
            foreach (var (type, part) in roll.Typed)
            {
                if (type == Parts.Untyped) plain = part;
                else parts[type] = part;
            }
            return parts.Count > 0 ? parts : null;
        }

        private static (string, Num)[]? Normalised(Parts? parts)
        {
            if (parts == null) return null;
            var whole = parts.Values.Where(part => part > 0).Sum();
            return whole > 0
                ? parts.Where(part => part.Value > 0).Select(part => (part.Key, part.Value / whole)).ToArray()
                : null;
        }
    }
}
