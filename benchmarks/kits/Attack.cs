// For each round of attacks, prints the microseconds of CPU time that it took and the target's health.
using System;
using System.Diagnostics;
using System.IO;
using LootsmithKit;

static TimeSpan CpuTime() => Process.GetCurrentProcess().TotalProcessorTime;

var content = Content.Load(file => File.ReadAllText(Path.Combine(args[0], file)));
var rng = new Rng(1);
var (hero, target) = (Creature.Spawn(content, "guard", rng), Creature.Spawn(content, "guard", rng));
for (int round = int.Parse(args[1]); round > 0; round--)
{
    var start = CpuTime();
    for (int left = int.Parse(args[2]); left > 0; left--) target = hero.Attack(target, rng).Target;
    Console.WriteLine($"{(CpuTime() - start).Ticks / 10} {target.Stat("hp")}");
}
