#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace LootsmithKit.Internal
{
    /// <summary>
    /// Keeps the effects of worn items, feats and passive skills on a creature for as long as it has them.
    /// </summary>
    internal static class Holdings
    {
        /// <summary>
        /// Ends and starts held effects to match what the creature has, and updates their formulas. True if any did
        /// either.
        /// Those formulas read stats without any bonus, so that no bonus can feed on itself or on one that has ended.
        /// </summary>
        public static bool Follow(Sheet sheet)
        {
            var wanted = HeldRows(sheet);
            bool hasEnded = sheet.EndWhere(active => active.Holding != null && !wanted.ContainsKey(active.Holding));
            var scene = new Scene(sheet.Content, sheet.Rng, sheet, sheet);
            var starting = new List<(string Holding, Landing Landing)>();
            var updated = new Dictionary<ActiveEffect, ActiveEffect>();
            sheet.Bare(() =>
            {
                foreach (var (holding, row) in wanted)
                {
                    var active = Array.Find(sheet.Effects.All, each => each.Holding == holding);
                    try
                    {
                        if (active == null)
                        {
                            starting.Add(
                                (holding, new Landing(new Use(row, sheet.Content), scene, Blow.None, true, false)));
                        }
                        else if (FollowsStats(active)) updated[active] = WorkedOutAgain(active, scene);
                    }
                    catch (LootsmithException)
                    {
                        // One that has no answer waits until it has.
                    }
                }
            });
            if (updated.Count > 0)
            {
                sheet.Effects = new ActiveEffects(
                    sheet.Effects.All.Select(old => updated.TryGetValue(old, out var now) ? now : old));
            }
            foreach (var (holding, landing) in starting) landing.Land(sheet, holding: holding);
            sheet.HasFollowers = sheet.Effects.All.Any(
                active =>
                    active.Changes.Any(change => change.ReadsStats)
                        || (active.Holding != null && FollowsStats(active)));
            return hasEnded || starting.Count > 0;
        }

        private static Dictionary<string, Fields> HeldRows(Sheet sheet)
        {
            var rows = new Dictionary<string, Fields>();
            void Hold(string name, Fields holder)
            {
                int index = 0;
                foreach (var row in holder.Rows("effects")) rows[$"{name}/{index++}"] = row;
            }

            foreach (var (slot, held) in sheet.Fields.Record("equipped").Pairs)
            {
                if (held is Fields item) Hold($"equipped/{slot}", item);
            }
            var feats = sheet.Fields.Names("feats")
                .Select(id => (Id: id, Entry: sheet.Content.Written("feats", id)))
                .ToList();
            foreach (var (id, feat) in feats)
            {
                bool isReplaced = feats.Any(other => other.Entry?.Text("replaces") == id);
                if (feat != null && !isReplaced && !feat.Has("usesPerDay")) Hold($"feats/{id}", feat);
            }
            foreach (string id in sheet.NamesOf("skills"))
            {
                if (sheet.Content.Written("skills", id) is { } skill && Entries.IsPassive(skill))
                {
                    Hold($"skills/{id}", skill);
                }
            }
            return rows;
        }

        /// <summary>
        /// Whether it has formulas or conditions, and no dice. Dice are rolled once, when it is put on.
        /// </summary>
        private static bool FollowsStats(ActiveEffect active)
        {
            var (ends, modifiers) = (active.Use.Ends.Select(end => end.Written), active.Use.Effect.Modifiers);
            var texts = ends.Concat(modifiers.Select(modifier => modifier["value"])).OfType<string>().ToList();
            bool isRandom = ends.Distinct().Count() > 1
                || texts.Any(text => Formula.TryParse(text, true)?.HasDice == true);
            return !isRandom && !active.Ticks
                && (texts.Count > 0 || modifiers.Any(modifier => modifier.Has("conditions")));
        }

        private static ActiveEffect WorkedOutAgain(ActiveEffect active, Scene scene)
        {
            var amount = active.Use.Ends.Length > 0 ? scene.Amount(active.Use.Ends[0]) : (Num?)null;
            return active.With(amount, Landing.ChangesOf(active.Use.Effect, amount, scene));
        }
    }
}
