// Rolls the formulas in content, filling in each variable from the stats of the user or the target.

import type { Content } from "../content/content.js";
import { orElse, PathError } from "../core/errors.js";
import { type Num, tidy } from "../core/numbers.js";
import type { Random } from "../core/random.js";
import { trim } from "../core/text.js";
import { bounds } from "../dice/bounds.js";
import { parse } from "../dice/parser.js";
import type { Roll } from "../dice/results.js";
import { rollWith } from "../dice/rolling.js";
import { type Bounds, DiceError, TARGET } from "../dice/syntax.js";
import { readNumber } from "./stats.js";

/** In an effect's own formulas, the amount that it is used with. */
export const AMOUNT = "AMOUNT";

export interface Rolled<T = Num> {
  readonly amount: T;
  /** Undefined for a plain number. */
  readonly roll: Roll | undefined;
}

type Given = { readonly name: string; readonly value: Num; readonly outer: Given | undefined };

/** Whose stats a formula reads, and the dice that it rolls. With `exact`, a division keeps its fraction. */
export class Scene<Who = unknown> {
  readonly content: Content;
  readonly rng: Random;
  readonly user: Who;
  readonly target: Who;
  private readonly given: Given | undefined;

  constructor(content: Content, rng: Random, user: Who, target: Who, given?: Given) {
    this.content = content;
    this.rng = rng;
    this.user = user;
    this.target = target;
    this.given = given;
  }

  /** The same scene, with a value that takes the place of looking a name up. */
  giving(name: string, value: Num): Scene<Who> {
    return new Scene(this.content, this.rng, this.user, this.target, { name, value, outer: this.given });
  }

  roll(formula: Num | string, exact = false): Rolled {
    if (typeof formula !== "string") return { amount: tidy(formula), roll: undefined };
    const expression = parse(formula, exact);
    const values = expression.variables.map((name) => this.value(name, formula));
    const roll = rollWith(expression, this.rng, values);
    return { amount: roll.exact.total, roll };
  }

  amount(formula: Num | string, exact = false): Num {
    return this.roll(formula, exact).amount;
  }

  /** The range of a formula, with no dice thrown. */
  foresee(formula: Num | string): Bounds | undefined {
    if (typeof formula !== "string") return [tidy(formula), tidy(formula)];
    const expression = parse(formula);
    const names = expression.variables.filter((name) => name !== AMOUNT || this.content.variables.has(name));
    return bounds(expression, new Map(names.map((name) => [name, this.value(name, formula)])));
  }

  /** What one name stands for. `formula` is for the error. */
  value(name: string, formula = ""): Num {
    const given = this.givenAs(name);
    if (given !== undefined) return given;
    const isTargets = name.startsWith(TARGET);
    const meaning = this.content.variables.get(isTargets ? name.slice(TARGET.length) : name);
    if (meaning === undefined) {
      throw new DiceError(`The variable ${name} has no path.`, formula, formula.indexOf(name) + 1);
    }
    if (isTargets && this.target === undefined) throw new PathError(name, "needs a target");
    return typeof meaning === "string" ? readNumber(isTargets ? this.target : this.user, meaning) : meaning;
  }

  /** For a field that also takes a word. `2d6` and `LVL` are formulas, but `frozen`, `DEAD` and `d` are words. */
  isFormula(text: string): boolean {
    const names = orElse(() => parse(text).variables, undefined);
    const word = trim(text);
    const name = word.startsWith(TARGET) ? word.slice(TARGET.length) : word;
    const isKnown = this.content.variables.has(name) || this.givenAs(name) !== undefined;
    return names !== undefined && (isKnown || !(/^\p{L}+$/u.test(word) || names.includes(word)));
  }

  private givenAs(name: string): Num | undefined {
    let given = this.given;
    while (given && given.name !== name) given = given.outer;
    return given?.value;
  }
}

export function namesIn(formula: Num | string | undefined): readonly string[] {
  return typeof formula === "string" ? parse(formula, true).variables : [];
}
