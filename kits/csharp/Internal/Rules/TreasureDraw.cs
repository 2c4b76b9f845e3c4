#nullable enable
using System.Collections.Generic;
using System.Linq;

namespace LootsmithKit.Internal
{
    /// <summary>Rolls a treasure table once, for the items that it drops.</summary>
    internal sealed class TreasureDraw
    {
        private readonly Scene scene;
        private readonly bool isLoot;
        private readonly Dictionary<string, Num> found = new();
        private Num allowance = 100_000;

        /// <summary>
        /// Loot cannot be refused. So a formula with no answer counts as 0, and tables that run away stop at the limit.
        /// </summary>
        public TreasureDraw(Content content, Rng rng, IHasStats finder, bool isLoot) =>
            (scene, this.isLoot) = (new Scene(content, rng, finder), isLoot);

        public ItemDrop[] Roll(Fields table)
        {
            if (!Draw(table) && !isLoot)
            {
                string name = scene.Content.Words.Name("treasures", table.Text("id") ?? "");
                throw new TreasureException($"The treasure {name} takes more than 100,000 draws.");
            }
            var drops = found.Where(pair => pair.Value > 0)
                .Select(pair => new ItemDrop(pair.Key, pair.Value))
                .ToArray();
            foreach (var drop in drops) scene.Content.Require("items", drop.Id);
            return drops;
        }

        /// <summary>False if it stopped at the limit.</summary>
        private bool Draw(Fields first)
        {
            var waiting = new Queue<Fields>(new[] { first }); // Not recursion, because a table may say "roll again".
            while (waiting.Count > 0)
            {
                var table = waiting.Dequeue();
                var rows = table.Rows("always").Where(row => scene.Rng.Happens(row.Number("percent") ?? 100)).ToList();
                var entries = table.Rows("entries").ToList();
                if (entries.Count > 0)
                {
                    if (Draws(table["rolls"]) is not int rolls) return false;
                    rows.AddRange(scene.Rng.Choices(entries, entries.Select(row => row.Number("weight") ?? 1), rolls));
                }
                foreach (var row in rows)
                {
                    if (row.Text("treasure") is string inner)
                    {
                        if (Draws(row["quantity"]) is not int times) return false;
                        foreach (var each in Enumerable.Repeat(scene.Content.Require("treasures", inner), times))
                        {
                            waiting.Enqueue(each);
                        }
                        continue;
                    }
                    var quantity = Count(row["quantity"]);
                    if ((row.Text("item") ?? row.Text("id")) is string id)
                    {
                        found[id] = (found.TryGetValue(id, out var sum) ? sum : 0) + quantity;
                    }
                }
            }
            return true;
        }

        private int? Draws(object? written)
        {
            var count = Count(written);
            return (allowance -= count) < 0 ? null : (int)count;
        }

        private Num Count(object? written)
        {
            try
            {
                return Formula.Of(written) is { } formula ? Numbers.Max(0, scene.Amount(formula).Truncate()) : 1;
            }
            catch (LootsmithException error) when (isLoot && error.HasNoAnswer)
            {
                return 0;
            }
        }
    }
}
