#nullable enable
using System.Linq;

namespace LootsmithKit.Internal
{
    /// <summary>
    /// An effect where it is used, on a weapon, an item, a skill or a feat, with what its own entry says.
    /// </summary>
    internal sealed class Use
    {
        public const string Unarmed = "unarmed";

        public readonly Fields Row;
        public readonly EffectRule Effect;
        public readonly string Id;
        public readonly Num Percent;
        public readonly string[] Ammunition;
        public readonly Fields ToHit;

        /// <summary>
        /// The amount as written: nothing, one number or roll, or the two ends of a range in either order.
        /// </summary>
        public readonly Formula[] Ends;

        /// <summary>
        /// How long it lasts, if time ends it. Only for a condition does 0 mean that it ends at once.
        /// </summary>
        public readonly double? Seconds;

        /// <summary>How far it reaches, if that matters.</summary>
        public readonly int? Reach;

        /// <summary>One that falls on its user needs only that the attack hits.</summary>
        public readonly bool FallsOnUser, IsForWeapon, CanBeResisted;

        private readonly bool isRange;

        public Use(Fields row, Content content)
        {
            (Row, Id, Effect) = (row, row.Text("id") ?? "", new EffectRule(DefinitionOf(row, content)));
            (Percent, Ammunition, ToHit) = (row.Number("percent") ?? 100, row.Names("uses"), row.Record("toHit"));
            isRange = !row.Has("dice") && (row.Has("minValue") || row.Has("maxValue"));
            var written = isRange
                ? new[] { row["minValue"], row["maxValue"] }
                : new[] { row["dice"] ?? row.Number("value") };
            Ends = written.Select(Formula.Of).OfType<Formula>().ToArray();
            Seconds = row["duration"] is Num seconds && (seconds > 0 || Effect.Type == "condition")
                ? (double)seconds
                : null;
            IsForWeapon = row.Text("target") == "weapon";
            FallsOnUser = IsForWeapon || row.Text("range") == "self" || row.Text("group") == "allies";
            CanBeResisted = row.Flag("canBeResisted") ?? true;
            Reach = FallsOnUser ? null : row.Text("range") switch
            {
                "touch" => 1,
                "polearm" => 2,
                "short" => 5,
                "thrown" => 10,
                "medium" => 15,
                "long" or "missile" => 30,
                "extralong" => 60,
                _ => null,
            };
        }

        /// <summary>Whether it is on its target for a while. Any other does its work at once, and for good.</summary>
        public bool Stays(bool isHeld) =>
            isHeld || Seconds != null || Effect.Type == "condition" || Effect.Blocks.Length > 0
            || ((Effect.Repeats || Effect.Type == "custom") && Row.Text("duration") == "permanent");

        public bool Ticks(bool isHeld) => Effect.Repeats && Effect.ChangesHealth && Stays(isHeld);

        /// <summary>The amount, if it has one. A range between whole numbers gives only whole numbers.</summary>
        public Num? RollAmount(Scene scene, out Roll? roll)
        {
            roll = null;
            if (Ends.Length == 0) return null;
            if (!isRange) return scene.Roll(Ends[0], false, out roll);
            Num first = scene.Amount(Ends[0]), second = Ends.Length > 1 ? scene.Amount(Ends[1]) : first;
            var (low, high) = (Numbers.Min(first, second), Numbers.Max(first, second));
            bool isWhole = low == low.Floor() && high == high.Floor();
            return isWhole ? scene.Rng.Between(low.Floor(), high.Floor()) : (Num)scene.Rng.Uniform(low, high);
        }

        /// <summary>A feat may give an attribute and a value in place of an effect's id, which is a bonus.</summary>
        private static Fields DefinitionOf(Fields row, Content content) => row.Text("id") switch
        {
            null =>
                row.Has("attribute")
                    ? Fields.Empty.With("type", "bonus").With("attribute", row["attribute"])
                    : Fields.Empty,
            var id => content.Written("effects", id) ?? Fields.Empty.With("type", id == Unarmed ? "damage" : null),
        };
    }

    /// <summary>What an effect's own entry says that it does.</summary>
    internal sealed class EffectRule
    {
        public readonly string? Type, DamageType;
        public readonly Formula? Damage, Roll, Against;
        public readonly Fields[] Modifiers;
        public readonly string[] Blocks, Removes;
        public readonly string Stacking;
        public readonly Num MaxStacks;
        public readonly bool ChangesHealth, Repeats, Revives, EndsOnDamage;

        /// <summary>The path that its amount raises or lowers, if it names one.</summary>
        public readonly string? Stat;

        public EffectRule(Fields entry)
        {
            (Type, DamageType) = (entry.Text("type"), entry.Text("damageType")?.ToLowerInvariant());
            (Damage, Roll, Against) =
                (Formula.Of(entry["damage"]), Formula.Of(entry["roll"]), Formula.Of(entry["against"]));
            (Modifiers, Blocks, Removes) =
                (entry.Rows("modifiers").ToArray(), entry.Names("blocks"), entry.Names("removes"));
            (Stacking, MaxStacks) =
                (entry.Text("stacking") ?? "refresh", entry.Number("maxStacks") ?? Numbers.Infinity);
            (ChangesHealth, Repeats) = (Type is "damage" or "healing", entry.Has("every"));
            (Revives, EndsOnDamage) = (entry.Flag("revives") == true, entry.Flag("endsOnDamage") == true);
            Stat = entry.Text("attribute") is string attribute ? Declarations.PathTo(attribute)
                : entry.Text("skill") is string skill ? $"skills/{skill}"
                : null;
        }
    }
}
