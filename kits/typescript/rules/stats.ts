// Reads the stats of a creature, or of a plain object. There a stat is a base value plus what equipment adds.

import { find, isRecord, numeric, present } from "../core/data.js";
import { add, isNum, type Num } from "../core/numbers.js";

/** Works out its own stats, with bounds, pools and bonuses. */
export abstract class HasStats {
  /** @internal The value in play at a path such as `attributes/strength`, or undefined. */
  abstract valueAt(path: string): unknown;
}

/** Whether the steps lead to an attribute or a skill. */
export function isRated(steps: readonly string[]): boolean {
  return steps.length === 2 && (steps[0] === "attributes" || steps[0] === "skills");
}

export function findStat(character: unknown, steps: readonly string[]): unknown {
  if (character instanceof HasStats) return character.valueAt(steps.join("/"));
  const value = find(character, steps);
  if (!isRated(steps)) return value;
  const equipped = find(character, ["equipped"]);
  const items = equipped instanceof Map ? equipped.values() : isRecord(equipped) ? Object.values(equipped) : [];
  return withEquipment(value, items, steps);
}

/** An attribute or a skill, plus what the worn items add. A bonus to one that is missing counts from 0. */
export function withEquipment(value: unknown, items: Iterable<unknown>, steps: readonly string[]): unknown {
  if (value !== undefined && !isNum(value)) return value;
  let total = value;
  for (const item of items) {
    const bonus = find(item, steps);
    if (isNum(bonus)) total = total === undefined ? bonus : add(total, bonus);
  }
  return total;
}

/** Throws if it is missing, but a skill that a creature lacks is 0. */
export function readStat(character: unknown, path: string): unknown {
  if (!(character instanceof HasStats)) return present(findStat(character, path.split("/")), path);
  const value = character.valueAt(path);
  return value === undefined && path.startsWith("skills/") ? 0n : present(value, path);
}

export function readNumber(character: unknown, path: string): Num {
  return numeric(readStat(character, path), path);
}

/** A value for a game's own code, where a number is a number and a list or a record is a copy. */
export function plain(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(plain);
  if (value instanceof Map) return plain(Object.fromEntries(value));
  if (isRecord(value)) return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, plain(inner)]));
  return typeof value === "bigint" ? Number(value) : value;
}
