// Loads bundles in C#. Compile it with Content.cs, the output of `lootsmith types csharp`.
using System;
using System.Collections.Generic;
using System.IO;
using Lootsmith;

public static class Game
{
    static T Parse<T>(string json)
    {
#if UNITY_5_3_OR_NEWER || LOOTSMITH_NEWTONSOFT
        return Newtonsoft.Json.JsonConvert.DeserializeObject<T>(json);
#else
        return System.Text.Json.JsonSerializer.Deserialize<T>(json);
#endif
    }

    public static void Main(string[] args)
    {
        Func<string, string> read = file => File.ReadAllText(Path.Combine(args[0], file));
        var manifest = Parse<Manifest>(read("manifest.json"));
        if (manifest.FormatVersion > 1 || manifest.Errors > 0) throw new Exception("This build cannot be played.");
        var items = Parse<Dictionary<string, Item>>(read(manifest.Kinds["items"].File));
        var quests = Parse<Dictionary<string, Quest>>(read(manifest.Kinds["quests"].File));

        var sword = items[ItemIds.Armingsword];
        Console.WriteLine($"{sword.Name} costs {sword.Cost ?? 0}.");
        foreach (var part in sword.Crafting.ItemsRequired)
        {
            Console.WriteLine($"It takes {part.Quantity} {items[part.Id].Name}.");
        }
        Console.WriteLine($"A quest gives {items[quests[QuestIds.Thefallenstar].Rewards[0].Item].Name}.");

        var saved = "shortsword"; // From an old save.
        Console.WriteLine($"The {saved} is now the {manifest.FormerIds["items"][saved]}.");
    }
}
