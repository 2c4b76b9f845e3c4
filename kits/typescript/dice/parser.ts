// Parses dice notation into an Expression. A mistake throws a DiceError that has its column.

import { min } from "../core/numbers.js";
import { quote, showValue, SPACES, trim } from "../core/text.js";
import { bounds, diceNeeded } from "./bounds.js";
import type { Action, Addend, Call, Expression, Factor, FunctionName, Group } from "./syntax.js";
import type { Node, Pool, Suffix, Sum } from "./syntax.js";
import { chooses, DiceError, explodes, FUNCTIONS, MAX_DEPTH, MAX_DICE, MAX_LENGTH } from "./syntax.js";
import { MAX_SUFFIXES, TARGET, TOO_MANY_DICE } from "./syntax.js";

const GAP = `[${SPACES}]*`;
const LETTER = "[\\p{L}\\p{Nl}\\p{No}_]";
const LETTER_OR_DIGIT = "\\p{L}\\p{N}_";
const pattern = (source: string) => new RegExp(source, "yu");

const SPACE = pattern(GAP);
const SIGN = /[+-]/y;
const TIMES = /[*/]/y;
const NUMBER = /[0-9]*\.[0-9]+|[0-9]+/y;
const CALL = /(min|max|abs|round|floor|ceil)[ \t-\r]*\(/iy;
const SUFFIX = /-[ \t-\r]*([hl])(?![a-z0-9_])|([eo!])|(k[hl]?|d[hl]?|[hlrsg])[ \t-\r]*([0-9]*)/iy;
const VARIABLE = pattern(`(?:target\\.)?[A-Z]_?[A-Z][A-Z0-9_]*(?![${LETTER_OR_DIGIT}])`);
const WORD = pattern(`(?![dD](?!${LETTER}{2}))${LETTER}[${LETTER_OR_DIGIT}]*`); // Unless it opens as a die does.
const DICE = pattern(`([0-9]*)${GAP}[dD]${GAP}([0-9]+|%)?`);
const COUNTED_DICE = pattern(`()[dD]${GAP}([0-9]+|%)?`);
const POOL_DICE = pattern(`([0-9]*)[dD]([0-9]+|%)?${GAP},?`); // In a pool, a space ends the die.
const LABEL = pattern(`\\[${GAP}${LETTER}[${LETTER_OR_DIGIT} \\-]*\\]`);

const KEEPS: Readonly<Record<string, Action>> = {
  h: "highest",
  k: "highest",
  kh: "highest",
  l: "lowest",
  kl: "lowest",
  d: "dropLowest",
  dl: "dropLowest",
  dh: "dropHighest",
};

const CACHE_SIZE = 4096;
const exactCache = new Map<string, Expression>();
const roundingCache = new Map<string, Expression>();

/** Parses dice notation, refusing whatever can be seen not to roll. With `exact`, a division keeps its fraction. */
export function parse(text: string, exact = false): Expression {
  const cache = exact ? exactCache : roundingCache;
  let expression = cache.get(text);
  if (!expression) {
    if (typeof text !== "string") throw new DiceError("A roll is written as text, such as 2d6+1.", showValue(text));
    expression = new Parser(text, exact).expression();
    if (cache.size >= CACHE_SIZE) cache.clear();
    cache.set(text, expression);
  }
  return expression;
}

class Parser {
  private readonly text: string;
  private readonly letters: string[];
  /** The text with a stand-in for each surrogate pair, so that an index in it is a column. */
  private readonly flat: string;
  private readonly variables = new Set<string>();
  private exact: boolean;
  private at = 0;
  private dice = 0;
  private hasDice = false;

  constructor(text: string, exact: boolean) {
    this.text = text;
    this.exact = exact;
    this.letters = [...text.slice(0, 2 * MAX_LENGTH + 1)];
    this.flat = this.letters.map((letter) => (letter.length === 1 ? letter : standIn(letter))).join("");
  }

  expression(): Expression {
    if (this.flat.length > MAX_LENGTH) this.fail("A roll may be at most 1,000 characters long.", MAX_LENGTH + 1);
    const root = this.sum(0);
    if (this.peek() === ",") this.fail("A comma has no meaning here. Write a decimal with a point, as in 1.5.");
    if (this.peek()) this.fail(`Expected + - * / or the end of the roll, but found ${quote(this.peek())}.`);
    const expression = { text: this.text, variables: [...this.variables].sort(), hasDice: this.hasDice, root };
    bounds(expression);
    return expression;
  }

  /** Skips spaces, and gives the column of what comes next. */
  private column(): number {
    SPACE.lastIndex = this.at;
    this.at += SPACE.exec(this.flat)![0].length;
    return this.at + 1;
  }

  private peek(): string {
    return this.letters[this.column() - 1] ?? "";
  }

  private take(wanted: RegExp): RegExpExecArray | null {
    wanted.lastIndex = this.column() - 1;
    const match = wanted.exec(this.flat);
    if (match) this.at = wanted.lastIndex;
    return match;
  }

  private since(start: number): string {
    return trim(this.letters.slice(start, this.at).join(""));
  }

  private fail(reason: string, column = this.column()): never {
    throw new DiceError(reason, this.text, column);
  }

  private sign(): bigint {
    return this.take(SIGN)?.[0] === "-" ? -1n : 1n;
  }

  private sum(depth: number): Sum {
    const addends: Addend[] = [];
    do {
      const sign = this.sign() * (addends.length ? this.sign() : 1n); // A program may well write "1d6 + -2".
      const start = this.at;
      const node = this.product(depth);
      addends.push({ sign, node, text: this.since(start) });
    } while (this.peek() === "+" || this.peek() === "-");
    return { type: "sum", addends };
  }

  private product(depth: number): Node {
    const first = this.labelled(depth);
    const factors: Factor[] = [];
    for (let operator; (operator = this.take(TIMES));) {
      const sign = this.sign();
      const node = this.labelled(depth);
      const signed: Node = sign > 0n ? node : { type: "sum", addends: [{ sign, node, text: "" }] };
      factors.push({ divides: operator[0] === "/", node: signed, column: operator.index + 1, exact: this.exact });
    }
    return factors.length ? { type: "product", first, factors } : first;
  }

  private labelled(depth: number): Node {
    const node = this.atom(depth);
    if (this.peek() !== "[") return node;
    const label = this.take(LABEL) ?? this.fail("A damage type is a word in square brackets, as in 2d6[fire].");
    return { type: "labelled", node, label: trim(this.since(label.index).slice(1, -1)).toLowerCase() };
  }

  private atom(depth: number): Node {
    const column = this.column();
    const first = this.peek();
    const call = this.take(CALL);
    const opens = first === "(" || first === "[";
    if ((call || opens) && depth >= MAX_DEPTH) this.fail(`Brackets may be at most ${MAX_DEPTH} levels deep.`);
    if (call) return this.call(call[1]!.toLowerCase() as FunctionName, depth + 1, column);
    if (opens) {
      this.at++;
      return first === "(" ? this.bracketed(depth + 1, column) : this.mixedPool(column);
    }
    const name = this.take(VARIABLE)?.[0];
    if (name) {
      this.variables.add(name);
      return { type: "variable", name, column };
    }
    this.refuseWord(column);
    const dice = this.take(DICE);
    if (dice) return this.pool([this.group(dice)], column);
    const number = this.take(NUMBER)?.[0];
    if (number) return { type: "constant", value: number.includes(".") ? Number(number) : BigInt(number) };
    const found = first ? `found ${quote(first)}` : "the roll ends here";
    return this.fail(`Expected a number, dice such as 2d6, or a variable, but ${found}.`);
  }

  private refuseWord(column: number): void {
    if (this.flat.slice(this.at, this.at + TARGET.length).toLowerCase() === TARGET) {
      this.fail("A target's stat is 'target.' and a variable in capitals, such as target.LVL.", column);
    }
    if (!this.take(WORD)) return;
    const word = quote(this.since(column - 1));
    if (this.peek() === "(") {
      this.fail(`${word} is not a function. Those are ${Object.keys(FUNCTIONS).join(", ")}.`, column);
    }
    this.fail(`${word} is not a roll. A variable is two or more capitals, such as LVL.`, column);
  }

  private bracketed(depth: number, column: number): Node {
    const inner = this.sum(depth);
    this.close(column);
    const dice = this.take(COUNTED_DICE);
    return dice ? { type: "counted", count: inner, one: this.pool([this.group(dice)], column) } : inner;
  }

  private call(name: FunctionName, depth: number, column: number): Call {
    // To round a quotient that has been rounded down already is never what `ceil(LVL/2)` means.
    const outer = this.exact;
    this.exact ||= name === "round" || name === "floor" || name === "ceil";
    const operands = [this.sum(depth)];
    while (this.peek() === ",") {
      this.at++;
      operands.push(this.sum(depth));
    }
    this.exact = outer;
    this.close(column);
    if (operands.length > 1 !== chooses(name)) {
      const takes = chooses(name) ? `two or more numbers, as in ${name}(1, LVL)` : "one number";
      this.fail(`${name} takes ${takes}.`, column);
    }
    return { type: "call", name, operands };
  }

  private close(column: number): void {
    if (this.peek() !== ")") this.fail(`Expected ')' to close the bracket at column ${column}.`);
    this.at++;
  }

  private mixedPool(column: number): Pool {
    const groups: Group[] = [];
    for (let dice; (dice = this.take(POOL_DICE));) groups.push(this.group(dice));
    if (!groups.length || this.peek() !== "]") {
      this.fail("A pool is plain dice in square brackets, as in [1d12 2d8]k2.");
    }
    this.at++;
    return this.pool(groups, column);
  }

  private group(match: RegExpExecArray): Group {
    const [whole, count = "", written = "6"] = match;
    const sides = written === "%" ? 100n : BigInt(written);
    if (sides === 0n) this.fail("A die needs at least 1 side.", match.index + whole.indexOf(written, count.length) + 1);
    return { count: BigInt(count || 1), sides };
  }

  private pool(groups: readonly Group[], column: number): Pool {
    const suffixes: Suffix[] = [];
    const counts = new Map<string, bigint>();
    const sides = groups.map((group) => group.sides).reduce(min);
    for (let match; (match = this.take(SUFFIX));) {
      const letters = (match[1] ?? match[2] ?? match[3]!).toLowerCase();
      const where = match.index + 1;
      if ((letters === "r" || letters === "s") && !match[4]) {
        this.fail(`'${letters}' needs a number after it, as in 5d6${letters}3.`, where);
      }
      const number = BigInt(match[4] || 1);
      if ((letters === "s" || letters === "g") && !counts.has(letters)) {
        counts.set(letters, number);
        continue;
      }
      if (counts.size) this.fail("Counting with 's' or 'g' comes last, and each only once.", where);
      if (suffixes.length >= MAX_SUFFIXES) this.fail(`Dice may have at most ${MAX_SUFFIXES} suffixes.`, where);
      suffixes.push(...this.suffixes(letters, number, sides, suffixes, where));
    }
    const pool: Pool = { type: "pool", groups, suffixes, success: counts.get("s"), glitch: counts.get("g"), column };
    this.hasDice = true;
    this.dice += diceNeeded(pool);
    if (this.dice > MAX_DICE) this.fail(TOO_MANY_DICE, column);
    return pool;
  }

  private suffixes(letters: string, number: bigint, sides: bigint, earlier: Suffix[], column: number): Suffix[] {
    const keep = KEEPS[letters];
    if (keep) return [{ action: keep, number }];
    if (letters === "r") {
      if (number > sides) this.fail(`This roll cannot end: a d${sides} is always lower than ${number}.`, column);
      return [{ action: "reroll", number }];
    }
    if (sides === 1n) this.fail("This roll cannot end: a die with 1 side explodes every time.", column);
    if (earlier.some(explodes)) this.fail("These dice explode already. Use only one of 'e', '!' and 'o'.", column);
    const actions: Action[] = letters === "o" ? ["open", "highest"] : ["explode"];
    return actions.map((action) => ({ action, number: 1n }));
  }
}

/** One code unit that the patterns treat as they would this pair. */
function standIn(letter: string): string {
  return /\p{Nd}/u.test(letter) ? "\u0660" : /[\p{L}\p{N}]/u.test(letter) ? "\u00e9" : "?";
}
