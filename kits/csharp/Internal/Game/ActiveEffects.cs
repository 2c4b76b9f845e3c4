#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace LootsmithKit.Internal
{
    /// <summary>
    /// What is on a creature. It never changes. Stacking decides which of those with one id count, and the others wait.
    /// </summary>
    internal sealed class ActiveEffects
    {
        public static readonly ActiveEffects None = new(Array.Empty<ActiveEffect>());

        /// <summary>Oldest first.</summary>
        public readonly ActiveEffect[] All, Counting;

        /// <summary>Of those that count, by path.</summary>
        public readonly ILookup<string, Change> Changes;

        public ActiveEffects(IEnumerable<ActiveEffect> effects)
        {
            All = effects.ToArray();
            var groups = All.GroupBy(active => (active.Id, active.Weapon));
            var chosen = new HashSet<ActiveEffect>(
                groups.SelectMany(alike => alike.Key.Id == "" ? alike : ThoseThatCount(alike.ToList())));
            Counting = All.Where(chosen.Contains).ToArray();
            Changes = Counting.SelectMany(active => active.Changes).ToLookup(change => change.Path);
        }

        /// <summary>With one more, and without those that it replaces.</summary>
        public ActiveEffects Plus(ActiveEffect added) => new(All.Except(ReplacedBy(added)).Append(added));

        /// <summary>The action is as "blocks" names it.</summary>
        public ActiveEffect? Blocking(string action) =>
            Array.Find(
                Counting, active => active.Weapon == null && Array.IndexOf(active.Use.Effect.Blocks, action) >= 0);

        /// <summary>
        /// Whatever lasts until its item, feat or source is gone is replaced only from that same source.
        /// </summary>
        private IEnumerable<ActiveEffect> ReplacedBy(ActiveEffect added)
        {
            var effect = added.Use.Effect;
            var alike = All.Where(each => added.Id != "" && each.Id == added.Id && each.Weapon == added.Weapon)
                .ToList();
            var loose = alike.Where(
                each => (each.IsLoose && added.IsLoose) || (added.Source != null && each.Source == added.Source));
            if (effect.Stacking == "refresh") return loose;
            return loose.Where((_, index) => effect.Stacking == "stack" && index < alike.Count + 1 - effect.MaxStacks);
        }

        private static IEnumerable<ActiveEffect> ThoseThatCount(List<ActiveEffect> alike)
        {
            var effect = alike.Last().Use.Effect;
            return effect.Stacking switch
            {
                "stack" => alike.Where((_, index) => alike.Count - index <= effect.MaxStacks),
                "strongest" => alike.OrderByDescending(each => (each.Amount ?? 0).Abs()).Take(1),
                _ =>
                    alike.Where(each => each.Holding != null)
                        .Concat(alike.Where(each => each.Holding == null).TakeLast(1)),
            };
        }
    }
}
