// Throws the dice of one pool, with its rerolls, explosions, keeps and drops.

import { ascending } from "../core/numbers.js";
import type { Random } from "../core/random.js";
import { DiceError, MAX_DICE, type Pool, type Suffix, survivors } from "./syntax.js";

const REROLLS_SHOWN = 20;

export interface Die {
  readonly sides: bigint;
  face: bigint;
  isKept: boolean;
}

/** Throws all the pools of one roll, which share a limit. */
export class Thrower {
  allowance = MAX_DICE;
  private readonly rng: Random;
  private readonly text: string;

  constructor(rng: Random, text: string) {
    this.rng = rng;
    this.text = text;
  }

  /** The dice in rolled order. */
  throw(pool: Pool): Die[] {
    const dice: Die[] = [];
    const opensFirst = pool.suffixes[0]?.action === "open"; // Each die is then finished before the next is picked up.
    for (const { count } of pool.groups) this.allowance -= Number(count);
    for (const { count, sides } of pool.groups) {
      for (let left = Number(count); left > 0; left--) {
        const die = add(dice, sides, this.rng.randint(1n, sides));
        if (opensFirst) this.open(die, pool);
      }
    }
    for (const suffix of opensFirst ? pool.suffixes.slice(1) : pool.suffixes) this.apply(suffix, dice, pool);
    return dice;
  }

  private apply(suffix: Suffix, dice: Die[], pool: Pool): void {
    const kept = dice.filter((die) => die.isKept);
    if (suffix.action === "reroll") {
      for (const die of kept) this.reroll(die, dice, suffix.number);
    } else if (suffix.action === "explode") {
      for (let die of kept) {
        while (die.face === die.sides) die = add(dice, die.sides, this.extra(die.sides, pool));
      }
    } else if (suffix.action === "open") {
      for (const die of kept) this.open(die, pool);
    } else {
      const [start, end] = survivors(suffix, BigInt(kept.length));
      kept.sort((a, b) => ascending(a.face, b.face) || ascending(a.sides, b.sides));
      kept.forEach((die, rank) => (die.isKept = rank >= start && rank < end));
    }
  }

  private reroll(die: Die, dice: Die[], lowest: bigint): void {
    for (let tries = 1; die.face < lowest; tries++) {
      die.isKept = false;
      // Drawing among the faces that pass has the same odds, and ends 1d1000000r1000000 at once.
      die = add(dice, die.sides, this.rng.randint(tries <= REROLLS_SHOWN ? 1n : lowest, die.sides));
    }
  }

  private open(die: Die, pool: Pool): void {
    for (let face = die.face; face === die.sides; die.face += face) face = this.extra(die.sides, pool);
  }

  private extra(sides: bigint, pool: Pool): bigint {
    if (--this.allowance < 0) throw new DiceError("The explosions went past 10,000 dice.", this.text, pool.column);
    return this.rng.randint(1n, sides);
  }
}

function add(dice: Die[], sides: bigint, face: bigint): Die {
  const die = { sides, face, isKept: true };
  dice.push(die);
  return die;
}
