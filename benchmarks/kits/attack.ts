// For each round of attacks, prints the microseconds of CPU time that it took and the target's health.

import { attack, loadSync, Random, spawn } from "./kit/index.js";

declare const process: { argv: string[]; cpuUsage(since?: object): { user: number; system: number } };
const { readFileSync } = await import("node:fs" as string);
const [data, rounds, attacks] = process.argv.slice(2);

const content = loadSync((file) => readFileSync(`${data}/${file}`, "utf8"));
const rng = new Random(1);
const hero = spawn(content, "guard", rng);
let target = spawn(content, "guard", rng);
for (let round = Number(rounds); round > 0; round--) {
  const start = process.cpuUsage();
  for (let left = Number(attacks); left > 0; left--) target = attack(hero, target, rng).target;
  const { user, system } = process.cpuUsage(start);
  console.log(user + system, target.stat("hp"));
}
