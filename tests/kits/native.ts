// Gives the kit what a JavaScript game would, and prints what comes of it for test_native_values.py.

import { apply, attack, loadSync, met, Random, remove, spawn } from "./kit/index.js";

declare const process: { argv: string[] };
const { readFileSync } = await import("node:fs" as string);
const read = (file: string): string => readFileSync(`${process.argv[2]}/${file}`, "utf8");
const say = (name: string, value: unknown) => console.log(`${name}: ${value}`);

const content = loadSync(read);
let rng = new Random(1);
const spawned = (fields = {}) => spawn(content, "hero", rng, { fields });

const row = { id: "might", value: 7, propertyKey: undefined, duration: undefined };
say("row", apply(spawned(), [row], rng).stat("strength"));
say("left out", spawned({ attributes: { strength: undefined } }).stat("strength"));
say("equipment", Object.values(spawned({ equipment: undefined }).equipped));
say("met", met({ level: 3 }, { level: { min: 1, max: undefined }, race: undefined } as {}));

const hero = spawned({ bag: { sizes: [1, 2] } });
(hero.value("bag/sizes") as number[])[0] = 9;
say("copy", hero.value("bag/sizes"));

rng = new Random(1);
let victim = attack(hero, spawned(), rng).target;
const poison = victim.effects[0]!;
say("result", JSON.stringify(attack(hero, hero, new Random(1))).includes('"dice":"1d6"'));
say("no effect", remove(victim, victim.effects[5]!, rng).effects.length);
victim = apply(victim, [{ id: poison.id, dice: poison.use.dice }], rng, { user: hero });
say("tick", `${victim.stat("hp")} ${poison.seconds} ${remove(victim, poison, rng).effects.length}`);

const texts = { nothing: null, empty: "", page: "\n<!doctype html>", bytes: [123], promise: Promise.resolve("{}") };
for (const [name, text] of Object.entries(texts)) {
  try {
    loadSync((file) => (file === "items.json" ? (text as string) : read(file)));
  } catch (error) {
    say(name, (error as Error).message);
  }
}
