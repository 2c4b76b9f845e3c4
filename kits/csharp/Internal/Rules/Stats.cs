#nullable enable
using System;
using System.Collections.Generic;

namespace LootsmithKit.Internal
{
    /// <summary>A creature, or a plain object.</summary>
    internal interface IHasStats
    {
        /// <summary>The value in play at a path such as attributes/strength, or null.</summary>
        object? ValueAt(string path);
    }

    internal static class Stats
    {
        public static IHasStats Of(object? character) =>
            character is Creature creature ? creature.Sheet : new PlainStats(Fields.From(character));

        /// <summary>Throws if it is missing, but a skill that a creature lacks is 0.</summary>
        public static object Read(this IHasStats character, string path) =>
            character.ValueAt(path) ?? (character is Sheet && IsSkill(path) ? (Num)0 : throw new PathException(path));

        public static Num ReadNumber(this IHasStats character, string path) =>
            Values.Numeric(character.Read(path), path);

        public static bool IsSkill(string path) => path.StartsWith("skills/", StringComparison.Ordinal);

        /// <summary>
        /// An attribute or a skill, plus what the worn items add. A bonus to one that is missing counts from 0.
        /// </summary>
        public static object? WithEquipment(object? value, IEnumerable<object> items, string[] steps)
        {
            if (steps.Length != 2 || steps[0] is not ("attributes" or "skills") || value is not (null or Num))
            {
                return value;
            }
            foreach (object item in items)
            {
                if (Values.Find(item, steps) is Num bonus) value = value is Num total ? total + bonus : bonus;
            }
            return value;
        }

        /// <summary>Values of different types are unequal, and neither is the larger.</summary>
        public static bool Compare(object? left, string? comparator, object? right)
        {
            int? order = (left, right) switch
            {
                (Num a, Num b) => a.CompareTo(b),
                (string a, string b) => string.CompareOrdinal(a, b),
                _ => null,
            };
            return comparator switch
            {
                "eq" => Values.Same(left, right),
                "ne" => !Values.Same(left, right),
                "lt" => order < 0,
                "gt" => order > 0,
                "le" => order <= 0,
                "ge" => order >= 0,
                _ =>
                    throw new ModifierException(
                        $"{Texts.Show(comparator)} is not a comparator. Use eq, ne, lt, gt, le or ge."),
            };
        }

        /// <summary>Here a stat is a base value plus what equipment adds.</summary>
        private sealed class PlainStats : IHasStats
        {
            private readonly Fields fields;

            public PlainStats(Fields fields) => this.fields = fields;

            public object? ValueAt(string path) =>
                WithEquipment(
                    Values.Find(fields, path.Split('/')), fields.Record("equipped").Pairs.Values, path.Split('/'));
        }
    }
}
