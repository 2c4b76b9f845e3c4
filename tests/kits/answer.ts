// Answers each request of tests/kit_cases.py with the TypeScript kit, a line of JSON for each.

import * as kit from "./kit/index.js";

declare const process: { argv: string[] };
const { readFileSync, writeFileSync } = await import("node:fs" as string);
const [folder, output] = process.argv.slice(2);

const builds = new Map<string, kit.Content>();
const read = (build: string) => (file: string) => readFileSync(`${folder}/${build}/${file}`, "utf8");
const position = (rng: kit.Random) => [rng.getState()[1], rng.getState()[624]];
const each = (names: string[], value: (name: string) => unknown) => Object.fromEntries(names.map((n) => [n, value(n)]));

function untagged(_: string, value: any): unknown {
  const digits = value?.whole;
  return digits === undefined ? value : digits.startsWith("-") ? -BigInt(digits.slice(1)) : BigInt(digits);
}

function orError(work: () => unknown): any {
  try {
    return work();
  } catch (error) {
    if (error instanceof kit.RefusalError) return [error.code, error.message];
    if (!(error instanceof kit.LootsmithError)) throw error;
    return { error: error.name, message: error.message, noAnswer: error.hasNoAnswer };
  }
}

function random({ seed, highs, state }: any): unknown {
  const rng = new kit.Random(seed);
  const first = [rng.random(), rng.uniform(-1.5, 7), rng.choices([..."abc"], [1, 0.5, 3], 9)];
  const drawn = [...first, highs.map((high: number) => rng.randint(1, high)), position(rng)];
  rng.setState(state);
  return [...drawn, rng.random()];
}

function roll({ text, seed, exact, variables }: any): unknown {
  const rng = new kit.Random(seed);
  const answer = orError(() => {
    const rolled = kit.roll(kit.parse(text, exact), rng, variables);
    return { text: `${rolled}`, against: rolled.against(["fire"], ["Cold", "fire"], ["untyped"]), ...rolled.toJSON() };
  });
  return [answer, position(rng)];
}

function loaded({ build, language }: any): kit.Content {
  const key = `${build} ${language}`;
  if (!builds.has(key))
    builds.set(key, kit.loadSync(read(build), { allowErrors: true, language: language ?? undefined }));
  builds.get(key)!.methods.set("halve", (current, stat) => current / 2 + stat("level"));
  return builds.get(key)!;
}

function unmet(request: any): unknown {
  return kit.unmet(request.wearer, request.needs, loaded(request));
}

function load({ build, language, ids }: any): unknown {
  const answer = orError(() => {
    const content = kit.loadSync(read(build), { language: language ?? undefined });
    return {
      language: content.language ?? null,
      languages: [...content.languages].sort(),
      ids: ids.map((id: string) => content.currentId("items", id)),
      entries: each(["items", "monsters", "skills", "classPaths", "quests"], (kind) => content.all(kind as kit.Kind)),
      unmet: Object.values(content.all("items")).map((item) => kit.unmet({ level: 1 }, item.requirements).length),
    };
  });
  return answer.error ?? answer;
}

function reach(request: any): unknown {
  const { weapon, distance } = request;
  const rng = new kit.Random(0);
  const at = (x: number) => kit.spawn(loaded(request), "hero", rng, { equipment: [weapon], fields: { x, y: 0 } });
  const results = [kit.attack(at(0), at(distance), rng), kit.attack(at(0), at(0), rng, { distance })];
  return results.map(({ refused }) => refused === "range");
}

function play(request: any): unknown {
  const { seed, spawns, steps, stats, items } = request;
  const content = loaded(request);
  const rng = new kit.Random(seed);
  const state = (creature: kit.Creature) => ({
    stats: each(stats, (name) => creature.value(name)),
    bases: each(stats, (name) => (typeof creature.value(name) === "number" ? creature.base(name) : undefined)),
    down: creature.isDown,
    effects: creature.effects
      .filter(({ id }) => id)
      .map((it) => [it.id, it.seconds !== undefined, it.ticks, it.saved, it.source, it.holding, it.weapon]),
    is: [creature.entryId, creature.name, creature.hasEffect("poison"), creature.isBlocked("attacks")],
    equipped: creature.equipped,
    items: items.map((name: string) => creature.count(name)),
  });
  const pair = orError(() => spawns.map((options: any) => kit.spawn(content, options.id, rng, options)));
  if (pair.error) return pair;
  const answers = [pair.map(state)];
  for (const step of steps) {
    answers.push([orError(() => takeStep(step, pair, content, rng)), position(rng), ...pair.map(state)]);
  }
  return answers;
}

function takeStep(step: any, pair: kit.Creature[], content: kit.Content, rng: kit.Random): unknown {
  const [who, other] = [pair[step.who]!, pair[1 - step.who]!];
  const listed = (drops: kit.ItemDrop[]) => drops.map(({ id, quantity }) => [id, quantity]);
  switch (step.do) {
    case "attack": {
      const result = kit.attack(who, other, rng);
      [pair[step.who], pair[1 - step.who]] = [result.user, result.target];
      if (result.refused) return [result.refused, result.reason];
      const outcomes = result.outcomes.map((it) => {
        return [it.id, it.on === "user", it.amount, it.roll?.toString(), it.saved, it.negated, it.critical];
      });
      return [result.hit, result.critical, result.amount, result.roll?.toString(), result.seconds, outcomes];
    }
    case "apply":
      pair[step.who] = kit.apply(who, step.rows, rng, { source: step.source, user: step.byOther && other });
      return null;
    case "effects of":
      pair[step.who] = kit.apply(who, content.get("items", step.id as kit.ItemId).onAttack!, rng);
      return null;
    case "remove":
      pair[step.who] = kit.remove(who, step.name, rng);
      return null;
    case "end newest":
      pair[step.who] = kit.remove(who, who.effects.filter((it) => it.id && !it.holding).pop()!, rng);
      return null;
    case "set":
      pair[step.who] = kit.setBase(who, step.name, step.value, rng);
      return null;
    case "unmet":
      return kit.unmet(who, step.needs, content);
    case "loot":
      return listed(kit.loot(who, rng));
    default:
      return listed(kit.rollTreasure(content, step.id, rng, who));
  }
}

const cases: Record<string, (request: any) => unknown> = { random, roll, unmet, load, reach, play };
const lines: string[] = readFileSync(`${folder}/requests.jsonl`, "utf8").trim().split("\n");
const answers = lines.map((line) => JSON.parse(line, untagged)).map((request) => cases[request.case]!(request));
writeFileSync(output, answers.map((answer) => JSON.stringify(answer) + "\n").join(""));
