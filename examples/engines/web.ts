// A fight in the sample game, in a browser. In the repository's folder:
//
//   lootsmith build && lootsmith kit typescript -o examples/engines/kit
//   tsc --strict --target es2022 --module es2022 examples/engines/web.ts
//   python -m http.server --bind 127.0.0.1    # Then open http://127.0.0.1:8000/examples/engines/
import { apply, attack, load, loot, Random, roll, spawn, unmet } from "./kit/index.js";

function say(line: string): void {
  document.querySelector("ol")!.appendChild(document.createElement("li")).textContent = line;
}

async function read(file: string): Promise<string> {
  const response = await fetch(`../../build/data/${file}`);
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);
  return response.text();
}

const content = await load(read, { language: navigator.language });
const rng = new Random(7);
say(`${roll("4d6k3 + 2", rng)}`);

let hero = spawn(content, "guard", rng, { level: 3 });
let troll = spawn(content, "fentroll", rng);
hero = apply(hero, [{ propertyKey: "attributes/strength", operation: "inc", value: 4 }], rng, { source: "blessing" });
while (!troll.isDown) {
  const result = attack(hero, troll, rng);
  if (result.refused) throw new Error(result.reason);
  [hero, troll] = [result.user, result.target];
  say(`${result.roll}: ${result.hit ? `${result.amount} damage` : "a miss"}. ${troll.name} has ${troll.stat("hp")}.`);
}
for (const { id, quantity } of loot(troll, rng)) say(`It drops ${quantity} ${content.get("items", id).name}.`);

const sword = content.get("items", "emberbrand");
say(`${sword.name}: ${unmet(hero, sword.requirements, content).join("; ") || "ready to wield"}.`);
say(`The shortsword of an old save is now the ${content.currentId("items", "shortsword")}.`);
