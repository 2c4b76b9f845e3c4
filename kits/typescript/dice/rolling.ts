// Rolls a parsed expression.

import { fromData, own } from "../core/data.js";
import { add, divide, equal, isNum, multiply, type Num, Overflow, subtract, sum } from "../core/numbers.js";
import type { Random } from "../core/random.js";
import { showValue } from "../core/text.js";
import { demandDice } from "./bounds.js";
import { parse } from "./parser.js";
import { type Die, Thrower } from "./pools.js";
import { Roll, type RollTerm, UNTYPED } from "./results.js";
import type { Call, Expression, Factor, Node, Pool, Product, Sum, Variable } from "./syntax.js";
import { applyFactor, chooses, DiceError, FUNCTIONS, isUsable, limited, poolOf, score } from "./syntax.js";

export type Parts = Map<string, Num>;

/** A number, and the parts of it that have a damage type. What those leave over is untyped. */
interface Value {
  readonly total: Num;
  readonly typed: Parts | undefined;
}

/** Rolls dice notation. `variables` gives the value of each name in it. */
export function roll(text: string | Expression, rng: Random, variables: Readonly<Record<string, Num>> = {}): Roll {
  const expression = typeof text === "object" && text !== null ? text : parse(text);
  const values = expression.variables.map((name) => fromData(own(variables, name)));
  return rollWith(expression, rng, values);
}

/** `values` are in the order of the expression's variables. */
export function rollWith(expression: Expression, rng: Random, values: readonly unknown[]): Roll {
  try {
    return new Roller(expression, rng, values).run();
  } catch (error) {
    if (error instanceof Overflow) throw new DiceError("The total is too large a number.", expression.text, 1, true);
    throw error;
  }
}

export function addPart(parts: Parts, name: string, part: Num): Parts {
  return parts.set(name, add(parts.get(name) ?? 0n, part));
}

class Roller {
  private readonly expression: Expression;
  private readonly values: readonly unknown[];
  private readonly thrower: Thrower;
  /** Those of the term that is being rolled. */
  private dice: Die[] = [];
  private glitch = false;
  private criticalGlitch = false;

  constructor(expression: Expression, rng: Random, values: readonly unknown[]) {
    this.expression = expression;
    this.values = values;
    this.thrower = new Thrower(rng, expression.text);
  }

  run(): Roll {
    const terms: RollTerm<Num>[] = [];
    let total: Num = 0n;
    let modifier: Num = 0n;
    let byType: Parts | undefined;
    for (const { sign, node, text } of this.expression.root.addends) {
      const value = this.evaluate(node);
      const signed = sign > 0n ? value.total : -value.total;
      total = add(total, signed);
      byType = merged(byType, value.typed, sign);
      if (this.dice.length) {
        const faces = this.dice.map((die) => die.face);
        const kept = this.dice.map((die) => die.isKept);
        terms.push({ text: sign > 0n ? text : `-${text}`, faces, kept, total: signed });
        this.dice = [];
      } else {
        modifier = add(modifier, signed);
      }
    }
    limited(total);
    const rest = byType && subtract(total, sum(byType.values()));
    if (byType && rest) addPart(byType, UNTYPED, rest);
    return new Roll(this.expression.text, { total, modifier, terms, byType }, this.glitch, this.criticalGlitch);
  }

  private evaluate(node: Node): Value {
    switch (node.type) {
      case "constant":
        return untyped(node.value);
      case "variable":
        return untyped(this.variable(node));
      case "pool":
        return untyped(this.pool(node));
      case "counted": {
        const pool = poolOf(node, this.evaluate(node.count).total);
        demandDice(pool, this.thrower.allowance, this.expression.text);
        return untyped(this.pool(pool));
      }
      case "labelled": {
        const { total, typed = new Map() } = this.evaluate(node.node);
        return { total, typed: addPart(typed, node.label, subtract(total, sum(typed.values()))) };
      }
      case "sum":
        return this.sum(node);
      case "product":
        return this.product(node);
      case "call":
        return this.call(node);
    }
  }

  private variable({ name, column }: Variable): Num {
    const value = this.values[this.expression.variables.indexOf(name)];
    if (isNum(value) && isUsable(value)) return value;
    const problem = value === undefined ? "has no value" : `is ${showValue(value)}, not a usable number`;
    throw new DiceError(`The variable ${name} ${problem}.`, this.expression.text, column);
  }

  private pool(pool: Pool): bigint {
    let total = 0n;
    let counted = 0;
    let glitches = 0;
    for (const die of this.thrower.throw(pool)) {
      this.dice.push(die);
      if (!die.isKept) continue;
      total += score(pool, die.face);
      counted++;
      if (pool.glitch !== undefined && die.face <= pool.glitch) glitches++;
    }
    this.glitch ||= glitches > 0;
    this.criticalGlitch ||= glitches * 2 > counted;
    return total;
  }

  private sum({ addends }: Sum): Value {
    let total: Num = 0n;
    let typed: Parts | undefined;
    for (const { sign, node } of addends) {
      const value = this.evaluate(node);
      total = sign > 0n ? add(total, value.total) : add(total, -value.total);
      typed = merged(typed, value.typed, sign);
    }
    return { total, typed };
  }

  private product({ first, factors }: Product): Value {
    let { total, typed } = this.evaluate(first);
    for (const factor of factors) {
      const other = this.evaluate(factor.node);
      if (!factor.divides) {
        const by = typed ? other.total : total;
        typed = mapped(typed ?? other.typed, (part) => multiply(part, by));
      } else if (other.total) {
        typed = typed && divided(typed, factor, other.total);
      } else {
        throw new DiceError("This divides by zero.", this.expression.text, factor.column, true);
      }
      total = limited(applyFactor(factor, total, other.total));
    }
    return { total, typed };
  }

  private call({ name, operands }: Call): Value {
    const ends = [this.dice.length];
    const values = operands.map((operand) => {
      const value = this.sum(operand);
      ends.push(this.dice.length);
      return value;
    });
    const result = FUNCTIONS[name](values.map((value) => value.total));
    if (!chooses(name)) {
      const { total, typed } = values[0]!;
      return {
        total: result,
        typed: total ? mapped(typed, (part) => divide(multiply(part, result), total)) : undefined,
      };
    }
    const chosen = values.findIndex((value) => equal(value.total, result));
    for (let index = ends[0]!; index < this.dice.length; index++) {
      if (index < ends[chosen]! || index >= ends[chosen + 1]!) this.dice[index]!.isKept = false;
    }
    return values[chosen]!;
  }
}

function untyped(total: Num): Value {
  return { total, typed: undefined };
}

function merged(into: Parts | undefined, parts: Parts | undefined, sign: bigint): Parts | undefined {
  if (!parts) return into;
  into ??= new Map();
  for (const [name, part] of parts) addPart(into, name, multiply(sign, part));
  return into;
}

function mapped(parts: Parts | undefined, change: (part: Num) => Num): Parts | undefined {
  return parts && new Map([...parts].map(([name, part]) => [name, change(part)]));
}

/** Rounds the running sum, not each part, so that the parts still add up to the rounded whole. */
function divided(parts: Parts, factor: Factor, divisor: Num): Parts {
  const quotients: Parts = new Map();
  let running: Num = 0n;
  for (const [name, part] of parts) {
    running = add(running, part);
    quotients.set(name, subtract(applyFactor(factor, running, divisor), sum(quotients.values())));
  }
  return quotients;
}
