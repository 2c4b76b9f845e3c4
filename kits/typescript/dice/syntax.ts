// The tree that dice notation parses to, and its limits.

import { LootsmithError } from "../core/errors.js";
import { abs, divide, floorDivide, max, min, multiply, type Num, Overflow } from "../core/numbers.js";
import { roundDown, roundHalfUp, roundUp, snap } from "../core/numbers.js";
import { quote } from "../core/text.js";

export const MAX_DICE = 10_000;
export const MAX_LENGTH = 1_000;
export const MAX_DEPTH = 50;
export const MAX_SUFFIXES = 10;
export const TOO_MANY_DICE = "A roll may throw at most 10,000 dice, explosions included.";
/** Before a variable that is read from the target. */
export const TARGET = "target.";

// Any total must fit a double, since damage is worked out in doubles.
const MAX_NUMBER = 1e300;
const [LOWEST_WHOLE, HIGHEST_WHOLE] = [BigInt(-MAX_NUMBER), BigInt(MAX_NUMBER)];

/** Text that cannot be rolled. `reason` says why, and `column` (from 1) says where in `text`. */
export class DiceError extends LootsmithError {
  override readonly name = "DiceError";
  readonly reason: string;
  readonly text: string;
  readonly column: number;

  constructor(reason: string, text: string, column = 1, hasNoAnswer = false) {
    const letters = [...text];
    const shown = letters.length <= 60 ? text : `${letters.slice(0, 57).join("")}...`;
    super(`${reason} (column ${column} of ${quote(shown)})`, hasNoAnswer);
    this.reason = reason;
    this.text = text;
    this.column = column;
  }
}

export type Bounds = readonly [low: Num, high: Num];
export type Action = "highest" | "lowest" | "dropHighest" | "dropLowest" | "reroll" | "explode" | "open";
export type FunctionName = "min" | "max" | "abs" | "round" | "floor" | "ceil";

export interface Suffix {
  readonly action: Action;
  readonly number: bigint;
}

export interface Group {
  readonly count: bigint;
  readonly sides: bigint;
}

/** Dice rolled together. Their total is a sum, unless a threshold makes it a count. */
export interface Pool {
  readonly type: "pool";
  readonly groups: readonly Group[];
  readonly suffixes: readonly Suffix[];
  readonly success: bigint | undefined;
  readonly glitch: bigint | undefined;
  readonly column: number;
}

export interface Factor {
  readonly divides: boolean;
  readonly node: Node;
  readonly column: number;
  /** Whether a division keeps its fraction. */
  readonly exact: boolean;
}

export interface Addend {
  readonly sign: bigint;
  readonly node: Node;
  readonly text: string;
}

export type Sum = { readonly type: "sum"; readonly addends: readonly Addend[] };
export type Product = { readonly type: "product"; readonly first: Node; readonly factors: readonly Factor[] };
export type Call = { readonly type: "call"; readonly name: FunctionName; readonly operands: readonly Sum[] };
export type Variable = { readonly type: "variable"; readonly name: string; readonly column: number };
/** Dice whose number is a formula, as in `(LVL/2)d6`. */
export type Counted = { readonly type: "counted"; readonly count: Node; readonly one: Pool };
export type Labelled = { readonly type: "labelled"; readonly node: Node; readonly label: string };
export type Constant = { readonly type: "constant"; readonly value: Num };
export type Node = Pool | Sum | Product | Call | Variable | Counted | Labelled | Constant;

/** Parsed notation. */
export interface Expression {
  readonly text: string;
  /** The names in it, sorted. */
  readonly variables: readonly string[];
  readonly hasDice: boolean;
  /** @internal */
  readonly root: Sum;
}

export const FUNCTIONS: Readonly<Record<FunctionName, (values: readonly Num[]) => Num>> = {
  min: (values) => values.reduce(min),
  max: (values) => values.reduce(max),
  abs: ([value]) => abs(value!),
  round: ([value]) => roundHalfUp(snap(value!)),
  floor: ([value]) => roundDown(value!),
  ceil: ([value]) => roundUp(value!),
};

/** Whether a function picks among several numbers. Any other takes one. */
export function chooses(name: FunctionName): boolean {
  return name === "min" || name === "max";
}

export function isUsable(value: Num): boolean {
  return typeof value === "bigint" ? LOWEST_WHOLE < value && value < HIGHEST_WHOLE : Math.abs(value) < MAX_NUMBER;
}

export function limited(value: Num): Num {
  if (!isUsable(value)) throw new Overflow();
  return value;
}

export function applyFactor(factor: Factor, left: Num, right: Num): Num {
  if (!factor.divides) return multiply(left, right);
  return factor.exact ? snap(divide(left, right)) : floorDivide(left, right);
}

export function explodes({ action }: Suffix): boolean {
  return action === "explode" || action === "open";
}

/** Which of `count` dice, sorted from low to high, a keep or a drop leaves. */
export function survivors(suffix: Suffix, count: bigint): [start: bigint, end: bigint] {
  const number = min(suffix.number, count);
  if (suffix.action === "highest") return [count - number, count];
  if (suffix.action === "lowest") return [0n, number];
  return suffix.action === "dropLowest" ? [number, count] : [0n, count - number];
}

/** What one kept die adds to the total. */
export function score(pool: Pool, face: bigint): bigint {
  if (pool.success !== undefined) return face >= pool.success ? 1n : 0n;
  return pool.glitch === undefined ? face : face <= pool.glitch ? 1n : 0n;
}

export function poolOf({ one }: Counted, count: Num): Pool {
  return { ...one, groups: [{ count: max(0n, roundDown(count)), sides: one.groups[0]!.sides }] };
}
