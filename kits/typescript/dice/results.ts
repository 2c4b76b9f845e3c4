// A finished roll: its breakdown, in words and as JSON.

import { abs, add, floorDivide, multiply, type Num } from "../core/numbers.js";
import { showNumber } from "../core/text.js";

export const UNTYPED = "untyped";

/** One added or subtracted part of a roll that has dice. `kept[i]` says whether `faces[i]` counts. */
export interface RollTerm<N extends Num = number> {
  readonly text: string;
  readonly faces: readonly N[];
  readonly kept: readonly boolean[];
  readonly total: N;
}

export interface Breakdown {
  readonly total: Num;
  readonly modifier: Num;
  readonly terms: readonly RollTerm<Num>[];
  /** Undefined where no term has a label. */
  readonly byType: ReadonlyMap<string, Num> | undefined;
}

export class Roll {
  readonly text: string;
  /** The terms' totals plus `modifier`. Past 2 ** 53 this is the nearest double, and `exact` has every digit. */
  readonly total: number;
  readonly glitch: boolean;
  readonly criticalGlitch: boolean;
  /** The breakdown with each whole number as a bigint. */
  readonly exact: Breakdown;

  /** @internal */
  constructor(text: string, exact: Breakdown, glitch: boolean, criticalGlitch: boolean) {
    this.text = text;
    this.total = Number(exact.total);
    this.glitch = glitch;
    this.criticalGlitch = criticalGlitch;
    this.exact = exact;
  }

  /** The sum of the parts without dice. */
  get modifier(): number {
    return Number(this.exact.modifier);
  }

  get terms(): RollTerm[] {
    return this.exact.terms.map((term) => ({ ...term, faces: term.faces.map(Number), total: Number(term.total) }));
  }

  /** Every face, in rolled order. */
  get faces(): number[] {
    return this.terms.flatMap((term) => term.faces);
  }

  /** The faces that count, in rolled order. */
  get kept(): number[] {
    return this.terms.flatMap((term) => term.faces.filter((_, index) => term.kept[index]));
  }

  /** The total for each damage type. */
  get byType(): Record<string, number> {
    return Object.fromEntries(this.parts().map(([name, part]) => [name, Number(part)]));
  }

  /** The total once resisted types are halved (rounding down), vulnerable ones doubled and immune ones gone. */
  against(
    resistances: readonly string[] = [],
    vulnerabilities: readonly string[] = [],
    immunities: readonly string[] = [],
  ): number {
    let total: Num = 0n;
    for (const [name, part] of this.parts()) {
      const isIn = (names: readonly string[]) => names.some((each) => each.toLowerCase() === name);
      if (isIn(immunities)) continue;
      const raised = isIn(vulnerabilities) ? multiply(part, 2n) : part;
      const halved = typeof raised === "bigint" ? floorDivide(raised, 2n) : Math.floor(raised / 2);
      total = add(total, isIn(resistances) ? halved : raised);
    }
    return Number(total);
  }

  /** The same data as Python's `to_json`. */
  toJSON() {
    const { text: expression, terms, modifier, total, byType, glitch, criticalGlitch } = this;
    return { expression, terms, modifier, total, byType, glitch, criticalGlitch };
  }

  /** Such as `4d6k3 (2, 5, ~1~, 3) + 2 = 12`. */
  toString(): string {
    const { terms, modifier, total } = this.exact;
    const words = terms.map(({ text, faces, kept }) => {
      const shown = faces.map((face, index) => (kept[index] ? `${face}` : `~${face}~`));
      return `${text.startsWith("-") ? `- ${text.slice(1)}` : `+ ${text}`} (${shown.join(", ")})`;
    });
    if (modifier || !words.length) words.push(`${modifier < 0 ? "-" : "+"} ${showNumber(abs(modifier))}`);
    const parts = this.parts();
    const notes = parts.some(([name]) => name !== UNTYPED) ? parts.map(([name, n]) => `${showNumber(n)} ${name}`) : [];
    if (this.glitch) notes.push(this.criticalGlitch ? "critical glitch" : "glitch");
    const line = `${words.join(" ").replace(/^\+ /, "")} = ${showNumber(total)}`;
    return notes.length ? `${line} (${notes.join(", ")})` : line;
  }

  private parts(): [string, Num][] {
    return this.exact.byType ? [...this.exact.byType] : [[UNTYPED, this.exact.total]];
  }
}
