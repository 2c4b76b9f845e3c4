#nullable enable
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using System.Text.RegularExpressions;

namespace LootsmithKit.Internal
{
    /// <summary>Effects and modifiers that a game's own code puts on a creature.</summary>
    internal static class Applying
    {
        private static readonly Regex Time = new(@"^(?=\.?[0-9])([0-9]{0,15})(?:\.([0-9]{1,15}))? *(ms|s|m)$");

        /// <summary>
        /// Each effect falls on the scene's target, whatever its range and group. Gives that as it is afterwards.
        /// </summary>
        public static Sheet Apply(IEnumerable<object> given, Scene scene, string? source)
        {
            var rows = given.Select(row => Checked(Json.From(row), scene)).ToLookup(row => row.Has("propertyKey"));
            var mark = scene.Rng.Mark;
            Landing[] landings;
            ILookup<double?, Change> byDuration;
            bool IsForGood(double? seconds) => seconds == null && source == null;
            try
            {
                landings = rows[false].Select(row => new Use(row, scene.Content))
                    .Where(use => scene.Rng.Happens(use.Percent))
                    .Select(use => new Landing(use, scene, Blow.None, isHeld: source != null))
                    .ToArray();
                byDuration = Change.Workable(Change.Planned(rows[true], scene, exact: true), scene.Target)
                    .ToLookup(change => change.Modifier["duration"] is Num time && time > 0 ? (double?)time : null);
                var held = landings.Where(landing => landing.Use.Stays(source != null))
                    .SelectMany(landing => landing.Changes);
                var lasting = byDuration.Where(group => !IsForGood(group.Key)).SelectMany(group => group);
                RefusePools(lasting.Concat(held), scene.Target);
            }
            catch (LootsmithException error)
            {
                scene.Rng.Mark = mark;
                throw error as RefusalException ?? new RefusalException(Refusal.Impossible, error.Message);
            }

            var sheet = scene.Target.Draft(scene.Rng);
            sheet.Changing(() =>
            {
                if (source == null) Change.Make(byDuration[null], sheet);
                foreach (var group in byDuration.Where(group => !IsForGood(group.Key)))
                {
                    var alone = new Use(Fields.Empty, scene.Content);
                    sheet.Start(new ActiveEffect(alone, group.ToArray()) { Seconds = group.Key, Source = source });
                }
            });
            foreach (var landing in landings) landing.Land(sheet, source);
            return sheet;
        }

        private static void RefusePools(IEnumerable<Change> lasting, Sheet target)
        {
            var attributes = lasting.Select(change => target.Declared[change.Path]);
            if (attributes.FirstOrDefault(attribute => attribute?.IsPool == true) is { } pool)
            {
                throw new RefusalException(
                    Refusal.Unsuitable, $"{pool.Id} is a pool, so it cannot be changed for a time.");
            }
        }

        /// <summary>A row as content would hold it. A mistake in one is no refusal.</summary>
        private static Fields Checked(object given, Scene scene)
        {
            if (given is not Fields row || !(row.Has("id") || row.Has("propertyKey")))
            {
                throw new GameException(
                    "Expected an effect such as {'id': 'might', 'value': 2}, or a modifier, " +
                    $"not {Texts.Show(given)}.");
            }
            if (row.Has("propertyKey"))
            {
                Change.CheckShape(row);
                scene.Target.Base(row.Text("propertyKey")!);
            }
            else
            {
                scene.Content.Require("effects", $"{row["id"]}");
                if (row["value"] is string text && scene.IsFormula(text)) row = row.With("dice", text);
            }
            return row["duration"] is { } duration and not "permanent"
                ? row.With("duration", SecondsIn(duration))
                : row;
        }

        private static Num SecondsIn(object duration)
        {
            var seconds = duration as Num?;
            if (duration is string text && Time.Match(text.Trim().ToLowerInvariant()) is { Success: true } time)
            {
                string fraction = time.Groups[2].Value;
                int milliseconds = time.Groups[3].Value switch { "ms" => 1, "s" => 1_000, _ => 60_000 };
                var scale = BigInteger.Pow(10, fraction.Length + 3);
                seconds = Decimals.Parse(time.Groups[1].Value + fraction) * milliseconds / scale;
            }
            return seconds is Num found && found >= 0 && found < 1e15
                ? found
                : throw new GameException(
                    $"A duration is a number of seconds, or a time such as '8s', not {Texts.Show(duration)}.");
        }
    }
}
