// Python's generator: MT19937, with its seeding and its ways of drawing.

import { add, bitLength, type Num, subtract, tidy, toDouble } from "./numbers.js";
import { sha512 } from "./sha.js";
import { encode } from "./text.js";

/** A whole number, whose sign is ignored, or text. The text "7" is not the number 7. */
export type RandomSeed = number | bigint | string;

/** 624 words and then a position, as in Python's `rng.getstate()[1]`. */
export type RandomState = readonly number[];

const SIZE = 624;

export class Random {
  // Replaced and never changed, so that `attempt` need not copy it.
  private words: Uint32Array;
  private position = SIZE;

  /** Without a seed, each generator is different. */
  constructor(seed: RandomSeed = Math.floor(Math.random() * 2 ** 53)) {
    this.words = seeded(keyOf(seed));
  }

  getState(): RandomState {
    return [...this.words, this.position];
  }

  setState(state: RandomState): void {
    const isWord = (word: number) => word === word >>> 0;
    if (state.length !== SIZE + 1 || !state.every(isWord) || state[SIZE]! > SIZE) {
      throw new RangeError("A state is 624 words of 32 bits, and then a position from 0 to 624.");
    }
    this.words = Uint32Array.from(state.slice(0, SIZE));
    this.position = state[SIZE]!;
  }

  /** From 0 up to but excluding 1. */
  random(): number {
    return ((this.next() >>> 5) * 2 ** 26 + (this.next() >>> 6)) / 2 ** 53;
  }

  /** A whole number from `low` to `high`, both included. */
  randint(low: number, high: number): number;
  randint(low: bigint, high: bigint): bigint;
  randint(low: Num, high: Num): Num {
    const first = BigInt(low);
    const count = BigInt(high) - first + 1n;
    if (count < 1n) throw new RangeError(`There is no whole number from ${low} to ${high}.`);
    const drawn = first + this.below(count);
    return typeof low === "bigint" ? drawn : Number(drawn);
  }

  uniform(low: Num, high: Num): number {
    return toDouble(low) + toDouble(subtract(high, low)) * this.random();
  }

  /** Draws `count` members by their weights, putting each back. */
  choices<T>(members: readonly T[], weights: readonly Num[], count = 1): T[] {
    let running: Num = 0n;
    const ends = weights.map((weight) => (running = add(running, tidy(weight))));
    const total = toDouble(running);
    if (weights.length !== members.length || !(total > 0 && total < Infinity)) {
      throw new RangeError("Each member needs a weight, and their total must be above 0.");
    }
    return Array.from({ length: count }, () => {
      const point = this.random() * total;
      let [low, high] = [0, ends.length - 1];
      while (low < high) {
        const middle = (low + high) >> 1;
        if (point < ends[middle]!) high = middle;
        else low = middle + 1;
      }
      return members[low]!;
    });
  }

  /** @internal Whether something with this chance in percent happens. A certainty either way draws nothing. */
  happens(percent: Num): boolean {
    return percent >= 100 || (percent > 0 && this.random() * 100 < percent);
  }

  /** @internal Runs `work`. If that throws, its draws are put back. */
  attempt<T>(work: () => T): T {
    const { words, position } = this;
    try {
      return work();
    } catch (error) {
      this.words = words;
      this.position = position;
      throw error;
    }
  }

  /** Draws as many bits as the limit has, until they make a number below it. */
  private below(limit: bigint): bigint {
    if (limit <= 0xffffffffn) {
      const small = Number(limit);
      for (;;) {
        const drawn = this.next() >>> Math.clz32(small);
        if (drawn < small) return BigInt(drawn);
      }
    }
    for (const bits = bitLength(limit); ;) {
      let drawn = 0n;
      for (let at = 0; at < bits; at += 32) drawn |= BigInt(this.next() >>> Math.max(0, at + 32 - bits)) << BigInt(at);
      if (drawn < limit) return drawn;
    }
  }

  private next(): number {
    if (this.position === SIZE) {
      this.words = twisted(this.words);
      this.position = 0;
    }
    let word = this.words[this.position++]!;
    word ^= word >>> 11;
    word ^= (word << 7) & 0x9d2c5680;
    word ^= (word << 15) & 0xefc60000;
    return (word ^ (word >>> 18)) >>> 0;
  }
}

/** The seed in words of 32 bits, lowest first. */
function keyOf(seed: RandomSeed): number[] {
  if (typeof seed === "number" && !Number.isSafeInteger(seed)) {
    throw new RangeError(`A seed is a whole number or text, not ${seed}. Past 2 ** 53, pass a bigint.`);
  }
  const digits = (typeof seed === "string" ? numberOf(seed) : BigInt(seed)).toString(16).replace("-", "");
  const key = [];
  for (let end = digits.length; end > 0; end -= 8) key.push(parseInt(digits.slice(Math.max(0, end - 8), end), 16));
  return key;
}

/** Its bytes and then their digest. */
function numberOf(text: string): bigint {
  const bytes = encode(text);
  const digits = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return (BigInt(`0x0${digits}`) << 512n) | sha512(bytes);
}

function seeded(key: readonly number[]): Uint32Array {
  const words = new Uint32Array(SIZE);
  const spread = (at: number, by: number) => Math.imul(words[at - 1]! ^ (words[at - 1]! >>> 30), by);
  words[0] = 19650218;
  for (let i = 1; i < SIZE; i++) words[i] = spread(i, 1812433253) + i;

  let at = 1;
  const mix = (by: number, plus: number) => {
    words[at] = (words[at]! ^ spread(at, by)) + plus;
    if (++at === SIZE) {
      words[0] = words[SIZE - 1]!;
      at = 1;
    }
  };
  for (let i = 0; i < Math.max(SIZE, key.length); i++) mix(1664525, key[i % key.length]! + (i % key.length));
  for (let i = 1; i < SIZE; i++) mix(1566083941, -at);
  words[0] = 0x80000000;
  return words;
}

function twisted(old: Uint32Array): Uint32Array {
  const words = old.slice();
  for (let i = 0; i < SIZE; i++) {
    const joined = (words[i]! & 0x80000000) | (words[(i + 1) % SIZE]! & 0x7fffffff);
    words[i] = words[(i + 397) % SIZE]! ^ (joined >>> 1) ^ (joined & 1 ? 0x9908b0df : 0);
  }
  return words;
}
