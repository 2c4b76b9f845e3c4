#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace LootsmithKit.Internal
{
    /// <summary>What a game's [game] table and its attributes declare, in the form that play asks for.</summary>
    internal sealed class Declarations
    {
        public readonly Dictionary<string, AttributeRule> ByPath = new();
        public readonly AttributeRule[] Attributes, Pools;
        public readonly AttributeRule Health;
        public readonly Formula? Seconds, Roll, Against, Damage, CriticalChance, CriticalOn, CriticalMultiplier;
        public readonly Use[] Unarmed;
        public readonly string[] AllSlots;

        /// <summary>The paths that resist each damage type.</summary>
        public readonly Dictionary<string, string[]> Resistances;

        /// <summary>The paths that other attributes follow.</summary>
        public readonly HashSet<string> Inputs;

        public Declarations(Content content)
        {
            var table = content.Manifest["game"] as Fields ?? throw new GameException(
                "This build has no [game] table, so it does not say what health is. Add these two lines to " +
                "lootsmith.toml, with the id of your own attribute, and build again:\n[game]\nhealth = \"hp\"");
            string health = table.Text("health") ?? "";
            var entries = Fields.Empty.With(health, Fields.Empty).With(content.Bundle("attributes")).Pairs;
            Attributes = entries
                .Select((it, index) => new AttributeRule(it.Key, (Fields)it.Value, index, it.Key == health))
                .ToArray();
            foreach (var attribute in Attributes) ByPath[attribute.Path] = attribute;
            Health = Attributes[0];
            Pools = Attributes.Where(attribute => attribute.IsPool).ToArray();
            Resistances = Attributes
                .SelectMany(attribute => attribute.Entry.Names("resists").Select(type => (type, attribute.Path)))
                .GroupBy(pair => pair.type.ToLowerInvariant(), pair => pair.Path)
                .ToDictionary(group => group.Key, group => group.ToArray());
            var read = Attributes
                .SelectMany(attribute => new[] { attribute.Formula, Formula.Of(attribute.Entry["regenerates"]) })
                .SelectMany(formula => formula?.Names ?? Array.Empty<string>())
                .Select(name => content.Variables.TryGetValue(name, out object? path) ? path : null);
            Inputs = new HashSet<string>(
                read.Concat(Attributes.Select(attribute => attribute.HighPath)).OfType<string>());

            var attack = table.Record("attack");
            Seconds = Formula.Of(table["seconds"]);
            (Roll, Against, Damage) =
                (Formula.Of(attack["roll"]), Formula.Of(attack["against"]), Formula.Of(attack["damage"]));
            (CriticalChance, CriticalOn) = (Formula.Of(attack["critical_chance"]), Formula.Of(attack["critical_on"]));
            CriticalMultiplier = Formula.Of(attack["critical_multiplier"]);
            Unarmed = attack.List("unarmed")
                .Select(dice => new Use(Fields.Empty.With("id", Use.Unarmed).With("dice", dice), content))
                .ToArray();
            AllSlots = Slots.AllIn(content);
        }

        public AttributeRule? this[string path] => ByPath.TryGetValue(path, out var attribute) ? attribute : null;

        public static string PathTo(string attribute) => $"attributes/{attribute}";
    }

    internal sealed class AttributeRule
    {
        public readonly string Id, Path;
        public readonly Fields Entry;
        public readonly Formula? Formula;
        public readonly Num Low, High;

        /// <summary>Where another attribute is its upper bound.</summary>
        public readonly string? HighPath;

        /// <summary>Its place in a sheet's arrays.</summary>
        public readonly int Index;

        /// <summary>Only damage, healing and costs change a pool. Bonuses and equipment do not.</summary>
        public readonly bool IsPool;

        public AttributeRule(string id, Fields entry, int index, bool isHealth)
        {
            (Id, Path, Entry, Index) = (id, Declarations.PathTo(id), entry, index);
            Formula = Formula.Of(entry["formula"]);
            HighPath = entry.Text("max") is string other ? Declarations.PathTo(other) : null;
            IsPool = HighPath != null || isHealth;
            (Low, High) =
                (entry.Number("min") ?? (IsPool ? 0 : -Numbers.Infinity), entry.Number("max") ?? Numbers.Infinity);
        }
    }
}
