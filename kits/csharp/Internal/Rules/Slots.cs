#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace LootsmithKit.Internal
{
    /// <summary>
    /// The slots that a creature has, and what is in them. Names are compared without regard to case.
    /// </summary>
    internal sealed class Slots
    {
        public static readonly string[] DefaultHands = { "rightHand", "leftHand" };

        private static readonly Dictionary<string, string[]> ByType = new()
        {
            ["ring"] = new[] { "leftRing", "rightRing" },
            ["helmet"] = new[] { "head" },
            ["hand"] = new[] { "hands" },
            ["foot"] = new[] { "feet" },
            ["amulet"] = new[] { "neck" },
        };

        private readonly Content content;
        private readonly Dictionary<string, object> items = new();

        public Slots(Content content, IEnumerable<string> names)
        {
            this.content = content;
            foreach (string name in names) items[name] = Values.Null;
        }

        /// <summary>Each slot, with its item or JSON's null.</summary>
        public Fields Equipped => new(items);

        private IEnumerable<string> Hands => items.Keys.Where(IsHand);

        /// <summary>Every slot that a game's items use.</summary>
        public static string[] AllIn(Content content)
        {
            var usual = content.Hands.Concat(DefaultHands).Concat(ByType.Values.SelectMany(names => names));
            return content.Bundle("items").Pairs.Values.OfType<Fields>()
                .Where(item => item.Flag("isEquipable") ?? Named(item, content).Length > 0)
                .SelectMany(item => Fitting(item, content))
                .Distinct(StringComparer.OrdinalIgnoreCase)
                .Select(slot => Among(usual, slot) ?? slot)
                .ToArray();
        }

        /// <summary>
        /// Puts on starting equipment, if there is room. It skips requirements, and a slot that is named exists.
        /// </summary>
        public bool Wear(Fields item, string? asked)
        {
            string? slot = asked is { Length: > 0 } && !IsTwoHanded(item)
                ? Among(items.Keys, asked) ?? asked
                : Choose(item);
            if (slot == null) return false;
            items.TryAdd(slot, Values.Null);
            if (IsTaken(slot) || (IsTwoHanded(item) && Hands.Any(IsTaken))) return false;
            items[slot] = item;
            return true;
        }

        /// <summary>What is in the first hand that holds a weapon, or else in any other slot that does.</summary>
        public Fields? Weapon()
        {
            static bool IsWeapon(object held) =>
                held is Fields item && (item.List("onAttack").Length > 0 || item.Text("type") == "weapon");
            var armed = items.Keys.Where(name => IsWeapon(items[name])).ToList();
            string? slot = content.Hands.Select(hand => Among(armed, hand))
                .Concat(armed)
                .FirstOrDefault(name => name != null);
            return slot == null ? null : (Fields)items[slot];
        }

        private string? Choose(Fields item)
        {
            var usable = Fitting(item, content).Select(slot => Among(items.Keys, slot)).OfType<string>().ToList();
            if (!(item.Flag("isEquipable") ?? Named(item, content).Length + usable.Count > 0)) return null;
            if (IsTwoHanded(item)) return usable.Count == content.Hands.Length ? usable[0] : null;
            return usable.Find(slot => !IsTaken(slot)) ?? usable.FirstOrDefault();
        }

        private bool IsHand(string slot) => Among(content.Hands, slot) != null;

        /// <summary>By its own item, or by a two-handed one in the other hand.</summary>
        private bool IsTaken(string slot) =>
            items[slot] is Fields
                || (IsHand(slot) && Hands.Any(hand => items[hand] is Fields item && IsTwoHanded(item)));

        private static bool IsTwoHanded(Fields item) =>
            item.Flag("isTwoHanded") == true || item.Text("handedness") == "twohanded";

        /// <summary>The slots that mark an item as something to wear. A potion has none.</summary>
        private static string[] Named(Fields item, Content content)
        {
            if (IsTwoHanded(item)) return content.Hands;
            if ((item.Text("slot") ?? item.Text("slotName")) is { Length: > 0 } own) return new[] { own };
            if (content.Written("itemTypes", item.Text("type"))?.Names("slots") is { Length: > 0 } ofType)
            {
                return ofType;
            }
            return (item.Text("type") ?? "").ToLowerInvariant() switch
            {
                "weapon" => content.Hands,
                "shield" => new[] { content.Hands.Last() },
                var type => ByType.TryGetValue(type, out string[]? usual) ? usual : Array.Empty<string>(),
            };
        }

        /// <summary>The slots that an item goes in: those named, or else its type's id.</summary>
        private static string[] Fitting(Fields item, Content content) =>
            Named(item, content) is { Length: > 0 } named ? named : item.Names("type");

        /// <summary>The name in the spelling that the others have.</summary>
        private static string? Among(IEnumerable<string> names, string name) =>
            names.FirstOrDefault(known => string.Equals(known, name, StringComparison.OrdinalIgnoreCase));
    }
}
