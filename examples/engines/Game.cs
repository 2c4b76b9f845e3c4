// A fight in the sample game, in C#. In the repository's folder:
//
//   lootsmith build && dotnet new console -o fight && lootsmith kit csharp -o fight/Kit
//   cp examples/engines/Game.cs fight/Program.cs && dotnet run --project fight build/data
using System;
using System.IO;
using Lootsmith;
using LootsmithKit;

public static class Game
{
    public static void Main(string[] args)
    {
        var content = Content.Load(file => File.ReadAllText(Path.Combine(args[0], file)));
        var rng = new Rng(7);
        Console.WriteLine(Dice.Roll("4d6k3 + 2", rng));

        var hero = Creature.Spawn(content, CharacterIds.Guard, rng, level: 3);
        var troll = Creature.Spawn(content, MonsterIds.Fentroll, rng);
        var blessing = new { propertyKey = "attributes/strength", operation = "inc", value = 4 };
        hero = hero.Apply(new[] { blessing }, rng, source: "blessing");
        while (!troll.IsDown)
        {
            var result = hero.Attack(troll, rng);
            if (result.Refused != null) throw new InvalidOperationException(result.Reason);
            (hero, troll) = (result.User, result.Target);
            string outcome = result.Hit ? $"{result.Amount} damage" : "a miss";
            Console.WriteLine($"{result.Roll}: {outcome}. {troll.Name} has {troll.Stat("hp")}.");
        }
        foreach (var drop in troll.Loot(rng))
        {
            Console.WriteLine($"It drops {drop.Quantity} {content.Get(Kinds.Items, drop.Id).Name}.");
        }

        var sword = content.Get(Kinds.Items, ItemIds.Emberbrand);
        var reasons = content.Unmet(hero, sword.Requirements);
        Console.WriteLine($"{sword.Name}: {(reasons.Count > 0 ? string.Join("; ", reasons) : "ready to wield")}.");
        Console.WriteLine($"The shortsword of an old save is now the {content.CurrentId(Kinds.Items, "shortsword")}.");
    }
}
