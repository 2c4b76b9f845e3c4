#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace LootsmithKit.Internal
{
    /// <summary>
    /// Makes a creature from its entry: its belongings, the levels that it gains, and last its pools.
    /// </summary>
    internal static class Spawning
    {
        private static readonly string[] CreatureKinds = { "characters", "monsters" };

        public static Sheet Spawn(Content content, string name, Rng rng, int? level, Fields changes)
        {
            var declared = content.Declared;
            var (kind, id) = Locate(content, name);
            if (level < 0) throw new GameException($"A level is a whole number from 0, not {level}.");
            foreach (var row in changes.Rows("equipment")) content.Require("items", $"{row["id"]}");
            var entry = Patched(content.Require(kind, id), changes);
            var start = Entries.StartingClass(entry);
            var slots = new Slots(content, entry.Has("slots") ? entry.Names("slots") : declared.AllSlots);
            var fields = Fields.Empty.With("attributes", Fields.Empty).With("skills", Fields.Empty)
                .With("feats", Array.Empty<object>()).With("spells", Array.Empty<object>())
                .With(WithBelongings(entry, slots, content).Without("equipment", "items", "slots", "formerIds"))
                .With("class", start.Id).With("level", start.Level).With("equipped", null);

            var sheet = new Sheet(content, rng, changes.Text("name") ?? content.Words.Name(kind, id), fields);
            var weapon = slots.Weapon() ?? Fields.Empty;
            sheet.Weapon = (weapon.Text("id"), weapon.Rows("onAttack").Select(row => new Use(row, content)).ToArray());
            var full = declared.Pools.Where(sheet.StartPool).ToList();
            var wanted = level is int given ? given : start.Level;
            sheet.Changing(() =>
            {
                sheet.Fields = sheet.Fields.With("equipped", slots.Equipped);
                if (content.Written("classPaths", start.Id) is { } path) Levels.Gain(sheet, path, start.Level, wanted);
                sheet.SetBase("level", wanted);
            });
            sheet.Changing(() => full.ForEach(pool => sheet.SetBase(pool.Path, sheet.Most(pool), revives: true)));
            return sheet;
        }

        private static (string Kind, string Id) Locate(Content content, string name)
        {
            string[] parts = name.Split(new[] { '/' }, 2);
            if (parts.Length == 2 && CreatureKinds.Contains(parts[0]) && content.Bundle(parts[0]).Has(parts[1]))
            {
                return (parts[0], parts[1]);
            }
            string? kind = CreatureKinds.FirstOrDefault(each => content.Bundle(each).Has(name));
            return (kind ?? throw new UnknownEntryException(string.Join(" or ", CreatureKinds), name), name);
        }

        /// <summary>Nested records merge, and null removes a field.</summary>
        private static Fields Patched(Fields old, Fields patch)
        {
            foreach (var (key, value) in patch.Pairs)
            {
                object merged = value is Fields inner ? Patched(old.Record(key), inner) : value;
                old = old.With(key, value == Values.Null ? null : merged);
            }
            return old;
        }

        /// <summary>Fills the slots. What finds none is carried.</summary>
        private static Fields WithBelongings(Fields entry, Slots slots, Content content)
        {
            var carried = new Dictionary<string, Fields>();
            void Give(string? id, Num quantity, Func<Fields, bool>? wear = null)
            {
                if (id == null || content.Written("items", id) is not { } item) return;
                var one = item.With("id", id).With("quantity", (Num)1).With("identified", true);
                if (wear?.Invoke(one) == true) quantity -= 1;
                if (quantity <= 0) return;
                carried[id] = one.With(
                    "quantity", quantity + (carried.TryGetValue(id, out var stack) ? stack.Number("quantity") : 0));
            }

            foreach (var row in entry.Rows("equipment"))
            {
                Give(row.Text("id"), row.Number("quantity") ?? 1, item => slots.Wear(item, row.Text("slot")));
            }
            foreach (var row in entry.Rows("inventory").Concat(entry.Rows("items")))
            {
                Give(row.Text("id"), row.Number("quantity") ?? 1);
            }
            var money = entry.Number("money") ?? 0;
            var coins = content.Currency != null && money >= 1 ? money.Floor() : 0;
            Give(content.Currency, coins);
            return entry.With("inventory", carried.Values.ToArray<object>()).With("money", money - coins);
        }
    }
}
