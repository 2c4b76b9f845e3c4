// Gives the kit what a C# game would, and prints what comes of it for test_native_values.py.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using LootsmithKit;
#if UNITY_5_3_OR_NEWER
using static Newtonsoft.Json.JsonConvert;
#else
using static System.Text.Json.JsonSerializer;
#endif

public static class Native
{
    private enum Mood { calm, cross }

    public static void Run(string folder)
    {
        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        var content = Content.Load(file => File.ReadAllText($"{folder}/{file}"));
        var rng = new Rng(1);
        Creature Hero(object? fields = null) => Creature.Spawn(content, "hero", rng, fields: fields);
        Num seven = Dice.Roll("7", rng).Total;

        Say("row", Hero().Apply(new[] { new { id = "might", value = seven } }, rng).Stat("strength"));
        Say("field", Hero(new { attributes = new Dictionary<string, Num> { ["strength"] = seven } }).Stat("strength"));
        Say("nested", Hero(new { attributes = Fields.Parse("{\"strength\": 18}") }).Stat("strength"));
        Say("left out", Hero(new { attributes = new { strength = (Num?)null } }).Stat("strength"));
        Say("unmet", content.Unmet(new { level = seven }, new { level = new { min = seven + 1 } }).Single());
        Say("enum", content.Met(new { mood = Mood.cross }, new { mood = "cross" }));
        Say("format", $"{seven:F1} {seven * 1000:N0} {seven / 2:F2} {seven / 2}");
        Say("written", Write(Dice.Roll("2d1 + 0.5", rng).Terms) + Write(new[] { seven / 2, seven * long.MaxValue }));
        Say("read", string.Join(" ", Read<Num[]>("[7, 3.5]")) + Read<Fields[]>("[{\"a\": [1]}]")[0]);

        var hero = Hero(new { bag = new { sizes = new[] { 1, 2 } } });
        ((object[])hero.Value("bag/sizes")!)[0] = 9;
        Say("copy", string.Join(",", (object[])hero.Value("bag/sizes")!));

        rng = new Rng(1);
        var victim = hero.Attack(Hero(), rng).Target;
        var poison = victim.Effects.Single();
        Say("keys", string.Join(" ", poison.Row.Keys));
        Say("result", Write(hero.Attack(hero, new Rng(1))).Contains("\"dice\":\"1d6\""));
        victim = victim.Apply(new[] { new { id = poison.Id, dice = poison.Row.Value("dice") } }, rng, user: hero);
        Say("tick", $"{victim.Stat("hp")} {poison.Seconds} {victim.Remove(poison, rng).Effects.Count}");

        foreach (var (name, text) in new[] { ("nothing", null!), ("empty", ""), ("page", "\n<!doctype html>") })
        {
            try
            {
                Content.Load(file => file == "items.json" ? text : File.ReadAllText($"{folder}/{file}"));
            }
            catch (BundleException error)
            {
                Say(name, error.Message);
            }
        }
    }

    private static void Say(string name, object value) => Console.WriteLine($"{name}: {value}");

#if UNITY_5_3_OR_NEWER
    private static string Write(object? value) => SerializeObject(value);

    private static T Read<T>(string text) => DeserializeObject<T>(text)!;
#else
    private static string Write(object? value) => Serialize(value);

    private static T Read<T>(string text) => Deserialize<T>(text)!;
#endif
}
