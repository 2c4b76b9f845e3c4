// Answers each request of tests/kit_cases.py with the C# kit, a line of JSON for each.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Numerics;
using LootsmithKit;
using LootsmithKit.Internal;

public static class Answer
{
    private static readonly Dictionary<(string?, string?), Content> Builds = new();
    private static string folder = "";

    public static void Main(string[] args)
    {
        if (args.Length == 1)
        {
            Game.Main(args); // The example, which shares this program so that the kit is compiled once.
            return;
        }
        if (args[0] == "native")
        {
            Native.Run(args[1]);
            return;
        }
        // A player's own way of writing numbers must not reach the results.
        var culture = (CultureInfo)CultureInfo.InvariantCulture.Clone();
        (culture.NumberFormat.NumberDecimalSeparator, culture.NumberFormat.NegativeSign) = (",", "\u2212");
        CultureInfo.CurrentCulture = culture;
        folder = args[0];
        var requests = File.ReadLines($"{folder}/requests.jsonl").Select(Fields.Parse);
        File.WriteAllLines(args[1], requests.Select(request => Json.Write(AsData(request.Text("case") switch
        {
            "random" => Draws(request),
            "roll" => Rolled(request),
            "unmet" => Loaded(request).Unmet(request.Record("wearer"), request.Record("needs")),
            "load" => Load(request),
            "reach" => Reach(request),
            _ => OrError(() => Play(request)),
        }))));
    }

    private static object AsData(object? value) => value switch
    {
        null => Values.Null,
        string or bool or Num or Fields => value,
        int or uint or long or double => (Num)Convert.ToDouble(value),
        IDictionary map => new Fields(map.Keys.Cast<string>().ToDictionary(key => key, key => AsData(map[key]))),
        IEnumerable list => list.Cast<object>().Select(AsData).ToArray(),
        _ => new Fields(value.GetType().GetProperties().ToDictionary(it => it.Name, it => AsData(it.GetValue(value)))),
    };

    private static object?[] List(params object?[] members) => members;

    private static object Position(Rng rng) => List(rng.GetState()[1], rng.GetState()[624]);

    private static string Code(Refusal code) =>
        code == Refusal.TargetDown ? "target_down" : $"{code}".ToLowerInvariant();

    private static Num Untagged(object? value)
    {
        if (value is not Fields tag) return (Num)value!;
        string hex = tag.Text("whole")!;
        return BigInteger.Parse("0" + hex.Split('x')[1], NumberStyles.HexNumber) * (hex[0] == '-' ? -1 : 1);
    }

    private static object? OrError(Func<object?> work)
    {
        try
        {
            return work();
        }
        catch (RefusalException refusal)
        {
            return List(Code(refusal.Code), refusal.Message);
        }
        catch (LootsmithException error)
        {
            string name = error.GetType().Name.Replace("Exception", "Error");
            return new { error = name, message = error.Message, noAnswer = error.HasNoAnswer };
        }
    }

    private static object Draws(Fields request)
    {
        var rng = request["seed"] is string text ? new Rng(text) : new Rng((BigInteger)Untagged(request["seed"]));
        return List(
            rng.NextDouble(),
            rng.Uniform(-1.5, 7),
            rng.Choices(new[] { "a", "b", "c" }, new Num[] { 1, 0.5, 3 }, 9),
            request.List("highs").Select(high => rng.Between(1, (Num)high)).ToList(),
            Position(rng),
            DrawFrom(rng, request.List("state")));
    }

    private static double DrawFrom(Rng rng, object[] state)
    {
        rng.SetState(state.Select(word => (uint)(long)(Num)word).ToArray());
        return rng.NextDouble();
    }

    private static object Rolled(Fields request)
    {
        var rng = new Rng((long)request.Number("seed")!);
        var variables = request.Record("variables").Pairs.ToDictionary(it => it.Key, it => Untagged(it.Value));
        object? answer = OrError(() =>
        {
            var roll = Dice.Parse(request.Text("text")!, request.Flag("exact") == true).Roll(rng, variables);
            return new
            {
                text = roll.ToString(),
                against = roll.Against(new[] { "fire" }, new[] { "Cold", "fire" }, new[] { "untyped" }),
                expression = roll.Text,
                terms = roll.Terms.Select(
                    it => new { text = it.Text, faces = it.Faces, kept = it.Kept, total = it.Total }),
                modifier = roll.Modifier,
                total = roll.Total,
                byType = roll.ByType,
                glitch = roll.Glitch,
                criticalGlitch = roll.CriticalGlitch,
            };
        });
        return List(answer, Position(rng));
    }

    private static Content Read(Fields request, bool allowErrors) =>
        Content.Load(
            file => File.ReadAllText($"{folder}/{request["build"]}/{file}"), request.Text("language"), allowErrors);

    private static Content Loaded(Fields request)
    {
        var key = (request.Text("build"), request.Text("language"));
        if (!Builds.ContainsKey(key)) Builds[key] = Read(request, allowErrors: true);
        Builds[key].Methods["halve"] = (current, stat) => (double)current! / 2 + (double)stat("level")!;
        return Builds[key];
    }

    private static object Load(Fields request)
    {
        try
        {
            var content = Read(request, allowErrors: false);
            var entries = new
            {
                items = content.All(Kinds.Items),
                monsters = content.All(Kinds.Monsters),
                skills = content.All(Kinds.Skills),
                classPaths = content.All(Kinds.ClassPaths),
                quests = content.All(Kinds.Quests),
            };
            return new
            {
                language = content.Language,
                languages = content.Languages.OrderBy(tag => tag, StringComparer.Ordinal),
                ids = request.Names("ids").Select(id => content.CurrentId(Kinds.Items, id)),
                entries = Fields.From(entries),
                unmet = entries.items.Values.Select(item => content.Unmet(new { level = 1 }, item.Requirements).Count),
            };
        }
        catch (BundleException)
        {
            return "BundleError";
        }
    }

    private static object Reach(Fields request)
    {
        var (rng, distance) = (new Rng(0), (double)request.Number("distance")!);
        string[] equipment = request.Names("weapon");
        Creature At(double x) => Creature.Spawn(Loaded(request), "hero", rng, null, equipment, new { x, y = 0 });
        var results = new[] { At(0).Attack(At(distance), rng), At(0).Attack(At(0), rng, distance) };
        return results.Select(result => result.Refused == Refusal.Range);
    }

    private static object Play(Fields request)
    {
        var (content, rng) = (Loaded(request), new Rng((long)request.Number("seed")!));
        string[] stats = request.Names("stats");
        object State(Creature creature) => new
        {
            stats = stats.ToDictionary(name => name, creature.Value),
            bases = stats.Where(name => creature.Value(name) is double).ToDictionary(name => name, creature.Base),
            down = creature.IsDown,
            effects = creature.Effects.Where(it => it.Id != "")
                .Select(it => List(it.Id, it.Seconds != null, it.Ticks, it.Saved, it.Source, it.Holding, it.Weapon)),
            @is = List(creature.EntryId, creature.Name, creature.HasEffect("poison"), creature.IsBlocked("attacks")),
            equipped = creature.Equipped,
            items = request.Names("items").Select(creature.Count),
        };
        Creature Spawn(Fields it)
        {
            string[]? equipment = it.Has("equipment") ? it.Names("equipment") : null;
            return Creature.Spawn(content, it.Text("id")!, rng, (int?)it.Number("level"), equipment, it["fields"]);
        }

        var pair = request.Rows("spawns").Select(Spawn).ToArray();
        var answers = new List<object> { pair.Select(State).ToList() };
        foreach (var step in request.Rows("steps"))
        {
            int who = (int)step.Number("who")!;
            object? result = OrError(() => TakeStep(step, ref pair[who], ref pair[1 - who], content, rng));
            answers.Add(List(result, Position(rng), State(pair[0]), State(pair[1])));
        }
        return answers;
    }

    private static object? TakeStep(Fields step, ref Creature who, ref Creature other, Content content, Rng rng)
    {
        switch (step.Text("do"))
        {
            case "attack":
                var result = who.Attack(other, rng);
                (who, other) = (result.User, result.Target);
                if (result.Refused is { } code) return List(Code(code), result.Reason);
                var outcomes = result.Outcomes.Select(
                    it => List(it.Id, it.IsOnUser, it.Amount, it.Roll?.ToString(), it.Saved, it.Negated, it.Critical));
                return List(
                    result.Hit, result.Critical, result.Amount, result.Roll?.ToString(), result.Seconds, outcomes);
            case "apply":
                who = who.Apply(step.List("rows"), rng, step.Text("source"), step.Has("byOther") ? other : null);
                return null;
            case "effects of":
                who = who.Apply(content.Get(Kinds.Items, step.Text("id")!).OnAttack, rng);
                return null;
            case "remove":
                who = who.Remove(step.Text("name")!, rng);
                return null;
            case "end newest":
                var newest = who.Effects.LastOrDefault(it => it.Id != "" && it.Holding == null);
                if (newest != null) who = who.Remove(newest, rng);
                return null;
            case "set":
                who = who.WithBase(step.Text("name")!, (double)step.Number("value")!, rng);
                return null;
            case "unmet":
                return content.Unmet(who, step["needs"]);
            default:
                var drops = step.Text("do") == "loot"
                    ? who.Loot(rng)
                    : content.RollTreasure(step.Text("id")!, rng, who);
                return drops.Select(drop => List(drop.Id, drop.Quantity));
        }
    }
}
