// Compares a character's property with a value.

import type { ModifierRow } from "../content/entries.js";
import { same } from "../core/data.js";
import { ModifierError } from "../core/errors.js";
import { isNum, type Num } from "../core/numbers.js";
import { quote } from "../core/text.js";
import { readStat } from "./stats.js";

const ORDERINGS = new Map<string, <T extends Num | string>(left: T, right: T) => boolean>([
  ["lt", (left, right) => left < right],
  ["gt", (left, right) => left > right],
  ["le", (left, right) => left <= right],
  ["ge", (left, right) => left >= right],
]);

/** Values of different types are unequal, and neither is the larger. */
export function compare(left: unknown, comparator: string, right: unknown): boolean {
  if (comparator === "eq" || comparator === "ne") return same(left, right) === (comparator === "eq");
  const ordering = ORDERINGS.get(comparator);
  if (!ordering) throw new ModifierError(`${quote(comparator)} is not a comparator. Use eq, ne, lt, gt, le or ge.`);
  if (isNum(left) && isNum(right)) return ordering(left, right);
  return typeof left === "string" && typeof right === "string" && ordering(left, right);
}

export function conditionsHold({ conditions = [] }: ModifierRow, character: unknown): boolean {
  return conditions.every((each) => compare(readStat(character, each.propertyKey), each.conditional, each.value));
}
