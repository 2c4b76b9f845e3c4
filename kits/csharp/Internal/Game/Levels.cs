#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace LootsmithKit.Internal
{
    /// <summary>Takes a new creature up its class path.</summary>
    internal static class Levels
    {
        private const int MaxGenerated = 1_000;

        /// <summary>An entry's values are those at its own level, so only higher ones are gained.</summary>
        public static void Gain(Sheet sheet, Fields path, Num own, Num wanted)
        {
            var levels = LevelsOf(path);
            var start =
                levels[Math.Max(0, levels.FindLastIndex(level => level.Number <= Numbers.Min(own, wanted)))].Number;
            sheet.ClassSkills = SkillsAt(path, start);
            foreach (var (number, row) in levels.Where(level => level.Number > start && level.Number <= wanted))
            {
                sheet.Levelling(() =>
                {
                    sheet.SetBase("level", number); // First, so that LVL is the level reached.
                    foreach (var modifier in row.Rows("modifiers").Where(_ => number > own))
                    {
                        GainModifier(sheet, modifier);
                    }
                });
                sheet.Changing(() => sheet.ClassSkills = SkillsAt(path, number));
            }
        }

        private static void GainModifier(Sheet sheet, Fields modifier)
        {
            var planned = Change.Planned(
                new[] { modifier }, new Scene(sheet.Content, sheet.Rng, sheet, sheet), exact: false);
            try
            {
                sheet.ForChangeTo(modifier.Text("propertyKey") ?? "", () => planned = Change.Workable(planned, sheet));
            }
            catch (LootsmithException error) when (error.HasNoAnswer)
            {
                return; // A level cannot be refused, so the modifier is left out.
            }
            Change.Make(planned, sheet);
        }

        /// <summary>
        /// From the lowest. With autoFillRanges, each missing level repeats the modifiers of the one below.
        /// </summary>
        private static List<(Num Number, Fields Row)> LevelsOf(Fields path)
        {
            var levels = path.Rows("levels")
                .Select(row => (Number: row.Number("level") ?? row.Number("key") ?? -1, Row: row))
                .OrderBy(level => level.Number)
                .ToList();
            bool fills = path.Flag("autoFillRanges") == true;
            var missing = levels.Count == 0 || levels[0].Number < 0
                ? -1
                : levels.Last().Number - levels[0].Number + 1 - levels.Count;
            if (missing < 0 || (fills && missing > MaxGenerated))
            {
                throw new GameException(
                    $"The levels of the class path '{path["id"]}' are faulty. 'lootsmith check' says how.");
            }
            for (int i = 1; fills && i < levels.Count; i++)
            {
                var (below, row) = levels[i - 1];
                if (levels[i].Number > below + 1) levels.Insert(i, (below + 1, row));
            }
            return levels;
        }

        private static string[] SkillsAt(Fields path, Num level)
        {
            var byLevel = path.Record("skillsByLevel");
            var reached = byLevel.Pairs.Keys.Where(key => Decimals.Parse(key) <= level).OrderBy(Decimals.Parse);
            return reached.SelectMany(byLevel.Names).Distinct().ToArray();
        }
    }
}
