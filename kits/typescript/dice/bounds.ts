// Works out the lowest and highest total of a roll without rolling it.

import { add, ascending, equal, max, min, multiply, type Num, Overflow } from "../core/numbers.js";
import type { Bounds, Call, Counted, Expression, Node, Pool, Product, Sum } from "./syntax.js";
import { applyFactor, DiceError, explodes, FUNCTIONS, limited, MAX_DICE } from "./syntax.js";
import { poolOf, score, survivors, TOO_MANY_DICE } from "./syntax.js";

/** A range that holds every total, or undefined if an unknown variable decides it. Refuses a divisor that spans 0. */
export function bounds({ root, text }: Expression, known?: ReadonlyMap<string, Num>): Bounds | undefined {
  try {
    return new Estimate(text, known).of(root);
  } catch (error) {
    throw error instanceof Overflow ? new DiceError("The total would be too large a number.", text, 1, true) : error;
  }
}

/** The dice that a pool may throw. Explosions count ten standard deviations above their mean. */
export function diceNeeded(pool: Pool): number {
  const count = Number(countOf(pool));
  if (count > MAX_DICE || !pool.suffixes.some(explodes)) return count;
  const extra = pool.groups.reduce((total, group) => total + Number(group.count) / Number(group.sides - 1n), 0);
  return count + extra + 10 * Math.sqrt(2 * extra);
}

export function demandDice(pool: Pool, allowance: number, text: string): void {
  if (diceNeeded(pool) > allowance) throw new DiceError(TOO_MANY_DICE, text, pool.column, true);
}

class Estimate {
  private readonly text: string;
  private readonly known: ReadonlyMap<string, Num> | undefined;

  constructor(text: string, known: ReadonlyMap<string, Num> | undefined) {
    this.text = text;
    this.known = known;
  }

  of(node: Node): Bounds | undefined {
    const found = this.unlimited(node);
    found?.forEach(limited);
    return found;
  }

  private unlimited(node: Node): Bounds | undefined {
    switch (node.type) {
      case "constant":
        return [node.value, node.value];
      case "variable": {
        const value = this.known?.get(node.name);
        return value === undefined ? undefined : [value, value];
      }
      case "pool":
        return poolBounds(node);
      case "labelled":
        return this.of(node.node);
      case "sum":
        return this.sum(node);
      case "product":
        return this.product(node);
      case "call":
        return this.call(node);
      case "counted":
        return this.counted(node);
    }
  }

  private sum({ addends }: Sum): Bounds | undefined {
    let total: Bounds | undefined = [0n, 0n];
    for (const { sign, node } of addends) {
      const part = this.of(node);
      const ends = part && sorted(multiply(sign, part[0]), multiply(sign, part[1]));
      total = total && ends && [add(total[0], ends[0]), add(total[1], ends[1])];
    }
    return total;
  }

  private product({ first, factors }: Product): Bounds | undefined {
    let left = this.of(first);
    for (const factor of factors) {
      const right = this.of(factor.node);
      if (factor.divides && right && right[0] <= 0 && right[1] >= 0) {
        const reason = equal(...right) ? "This divides by zero." : "This divides by a roll that can reach zero.";
        throw new DiceError(reason, this.text, factor.column, true);
      }
      const corners = right && left?.flatMap((a) => right.map((b) => applyFactor(factor, a, b)));
      left = corners && [limited(corners.reduce(min)), limited(corners.reduce(max))];
    }
    return left;
  }

  private call({ name, operands }: Call): Bounds | undefined {
    const known = operands.map((operand) => this.of(operand)).filter((each): each is Bounds => each !== undefined);
    if (known.length < operands.length) return undefined;
    const [lows, highs] = [known.map(([low]) => low), known.map(([, high]) => high)];
    const [low, high] = sorted(FUNCTIONS[name](lows), FUNCTIONS[name](highs));
    return [name === "abs" && lows[0]! < 0 && highs[0]! > 0 ? 0n : low, high];
  }

  private counted(node: Counted): Bounds | undefined {
    const counts = this.of(node.count);
    if (!counts) return undefined;
    const fewest = poolOf(node, counts[0]);
    demandDice(fewest, MAX_DICE, this.text);
    return [poolBounds(fewest)[0], poolBounds(poolOf(node, counts[1]))[1]];
  }
}

function sorted(a: Num, b: Num): Bounds {
  return ascending(a, b) > 0 ? [b, a] : [a, b];
}

function countOf(pool: Pool): bigint {
  return pool.groups.reduce((total, group) => total + group.count, 0n);
}

function poolBounds(pool: Pool): Bounds {
  let [fewest, most] = [countOf(pool), countOf(pool)];
  let [low, high] = [1n, pool.groups.map((group) => group.sides).reduce(max)];
  for (const suffix of pool.suffixes) {
    if (suffix.action === "reroll") {
      low = max(low, suffix.number);
    } else if (suffix.action === "explode") {
      [most, low] = [BigInt(MAX_DICE), 1n];
    } else if (suffix.action === "open") {
      high *= BigInt(MAX_DICE);
    } else {
      const left = (count: bigint) => survivors(suffix, count).reduce((start, end) => end - start);
      [fewest, most] = [left(fewest), left(most)];
    }
  }
  const scores = [score(pool, low), score(pool, high)];
  return [fewest * scores.reduce(min), most * scores.reduce(max)];
}
