// One creature's stats. Only base values are stored, and each value in play is worked out from what is active.

import type { Content } from "../content/content.js";
import type { Formula } from "../content/entries.js";
import { entriesOf, type Fields, find, isRecord, numeric, present, replaced } from "../core/data.js";
import { orElse } from "../core/errors.js";
import { add, clamp, isNum, max, min, type Num, snap, subtract, truncate } from "../core/numbers.js";
import type { Random } from "../core/random.js";
import { Scene } from "../rules/formulas.js";
import type { Equipped } from "../rules/slots.js";
import { HasStats, isRated, withEquipment } from "../rules/stats.js";
import { ActiveEffects } from "./active.js";
import { combined } from "./bonuses.js";
import type { Attribute, Declarations } from "./declarations.js";
import { followHoldings } from "./holdings.js";

/** A sheet changes only while one call is making it. After that it is a Creature's, and changes go to a `draft`. */
export class Sheet extends HasStats {
  readonly content: Content;
  readonly declared: Declarations;
  /** For what a change sets off, such as the dice of a passive skill that it teaches. */
  readonly rng: Random;
  /** In the content's language. */
  name = "";
  /** The creature as plain data. Each change replaces it, so that drafts can share it. */
  fields: Fields;
  equipped: Equipped;
  effects = ActiveEffects.NONE;
  classSkills: readonly string[] = [];
  /** The base that it has of its own, for each declared attribute. */
  stored: unknown[] = [];
  /** Whether anything that is active reads other stats. */
  hasFollowers = false;
  /** Whether it was down when the last change ended. */
  wasDown = false;

  /** What has been added to each base that is a default or a formula. */
  private gains: readonly (Num | undefined)[] = [];
  /** The attributes' values in play, until something changes. */
  private values: unknown[] = [];
  /** The other paths whose values are being worked out. */
  private reading: readonly string[] = [];
  private depth = 0;
  private isBare = false;
  private isLevelling = false;

  constructor(content: Content, declared: Declarations, rng: Random, fields: Fields, equipped: Equipped) {
    super();
    this.content = content;
    this.declared = declared;
    this.rng = rng;
    this.fields = fields;
    this.equipped = equipped;
  }

  get isDown(): boolean {
    return !((this.stored[this.declared.health.index] as Num) > 0n);
  }

  /** A copy to change. */
  draft(rng: Random): Sheet {
    const copy = new Sheet(this.content, this.declared, rng, this.fields, this.equipped);
    copy.name = this.name;
    copy.effects = this.effects;
    copy.classSkills = this.classSkills;
    copy.stored = this.stored.slice();
    copy.hasFollowers = this.hasFollowers;
    copy.wasDown = this.wasDown;
    copy.gains = this.gains;
    copy.values = this.values.slice();
    return copy;
  }

  /** While a stat is being worked out it reads as 0, in case modifiers bound two by each other. */
  valueAt(path: string): unknown {
    const attribute = this.declared.attributes.get(path);
    if (!attribute) return this.undeclaredValue(path);
    let value = this.values[attribute.index];
    if (value === undefined) {
      this.values[attribute.index] = 0n;
      try {
        value = this.attributeValue(attribute);
      } finally {
        this.values[attribute.index] = value;
      }
    }
    return value;
  }

  /** The value without equipment or bonuses. */
  base(path: string): unknown {
    const attribute = this.declared.attributes.get(path);
    const value = attribute ? this.attributeBase(attribute) : this.undeclaredBase(path.split("/"));
    return value === undefined && path.startsWith("skills/") ? 0n : present(value, path);
  }

  /** Bounds hold here too, but a base that is past them already may stay there. */
  setBase(path: string, value: unknown, revives = false): void {
    const attribute = this.declared.attributes.get(path);
    if (attribute === this.declared.health && this.wasDown && !revives) return;
    this.changing(() => {
      if (attribute) this.store(attribute, value);
      else
        this.fields = replaced(this.fields, path, path === "level" ? max(0n, truncate(numeric(value, path))) : value);
    });
  }

  /** Raises or lowers a base, as damage and healing do. */
  add(path: string, amount: Num): void {
    const attribute = this.declared.attributes.get(path);
    if (attribute?.isPool && !this.depth && !this.hasFollowers && !this.declared.inputs.has(path)) {
      // No other stat follows this one, so the rest of `changing` can be spared.
      const value = clamp(snap(add(this.stored[attribute.index] as Num, amount)), attribute.low, this.most(attribute));
      this.stored[attribute.index] = this.values[attribute.index] = value;
    } else {
      this.changing(() => this.setBase(path, snap(add(numeric(this.base(path), path), amount)), true));
      this.valueAt(path); // As Python does. Where two stats bound each other, it matters which is read first.
    }
    this.wasDown = this.isDown;
  }

  /** An attribute's upper bound. */
  most({ low, high }: Attribute): Num {
    const most = typeof high === "string" ? this.valueAt(high) : high;
    return max(low, isNum(most) ? most : 0n);
  }

  /** Surrounds every change. Pools are clamped only at the end of the outermost, so a swap loses nothing. */
  changing(change: () => void): void {
    this.depth++;
    try {
      change();
    } finally {
      this.values = [];
      if (this.depth === 1) this.followChanges();
      this.depth--;
    }
    if (!this.depth) this.wasDown = this.isDown;
  }

  /** A level may raise a pool before its maximum. */
  levelling(change: () => void): void {
    this.isLevelling = true;
    try {
      this.changing(change);
    } finally {
      this.isLevelling = false;
    }
  }

  /** Meanwhile, a stat is only its base and the equipment's own attributes. */
  bare<T>(work: () => T): T {
    const outer = this.isBare;
    this.isBare = true;
    this.values = [];
    try {
      return work();
    } finally {
      this.isBare = outer;
      this.values = [];
    }
  }

  /** Hides bonuses from a lasting change. A change to a pool is damage or healing, and so does see them. */
  forChangeTo<T>(path: string, work: () => T): T {
    return this.declared.attributes.get(path)?.isPool ? work() : this.bare(work);
  }

  /** The ids of its attributes or of its skills. */
  namesOf(section: "attributes" | "skills"): string[] {
    const written = this.fields[section];
    const others = section === "skills" ? this.classSkills : [...this.declared.attributes.values()].map(({ id }) => id);
    return [...new Set([...entriesOf(isRecord(written) ? written : {}).map(([id]) => id), ...others])];
  }

  /** Brings held effects and pools into line with the bases. */
  private followChanges(): void {
    while (followHoldings(this)) this.values = [];
    this.values = [];
    for (const pool of this.declared.pools) {
      const value = this.stored[pool.index] as Num;
      const most = this.most(pool);
      if (value < pool.low || value > most) {
        this.stored[pool.index] = clamp(value, pool.low, most);
        this.values = [];
      }
    }
    this.values = [];
  }

  private attributeValue(attribute: Attribute): unknown {
    const base = this.attributeBase(attribute);
    if (attribute.isPool) return base;
    const value = this.withBonuses(base, attribute.path, attribute.path.split("/"));
    return isNum(value) ? clamp(snap(value), attribute.low, this.most(attribute)) : value;
  }

  private undeclaredValue(path: string): unknown {
    const outer = this.reading;
    if (outer.includes(path)) return 0n;
    this.reading = [...outer, path];
    try {
      const steps = path.split("/");
      return this.withBonuses(this.undeclaredBase(steps), path, steps);
    } finally {
      this.reading = outer;
    }
  }

  private withBonuses(base: unknown, path: string, steps: readonly string[]): unknown {
    const value = isRated(steps) ? withEquipment(base, this.equipped.values(), steps) : base;
    const active = this.isBare ? undefined : this.effects.changes.get(path);
    return active ? combined(value, active, this) : value;
  }

  private attributeBase(attribute: Attribute): unknown {
    const stored = this.stored[attribute.index];
    if (stored !== undefined) return stored;
    const value = attribute.formula === undefined ? attribute.default || 0n : this.formula(attribute.formula);
    return isNum(value) ? snap(add(value, this.gains[attribute.index] ?? 0n)) : value;
  }

  private undeclaredBase(steps: readonly string[]): unknown {
    const [first] = steps;
    if (steps.length === 1 && (first === "attributes" || first === "skills")) return this.namesOf(first);
    const value = first === "equipped" ? find(this.equipped, steps.slice(1)) : find(this.fields, steps);
    const isTaught = value === undefined && first === "skills" && this.classSkills.includes(steps[steps.length - 1]!);
    return isTaught ? 1n : value;
  }

  private store(attribute: Attribute, value: unknown): void {
    const { index, isPool } = attribute;
    const old = this.attributeBase(attribute);
    if (isPool) numeric(value, attribute.path);
    if (!isNum(value) || !isNum(old)) {
      this.stored[index] = value;
      return;
    }
    let [low, high] = [attribute.low, this.most(attribute)];
    if (this.isLevelling && isPool) [low, high] = [attribute === this.declared.health ? min(old, 1n) : low, Infinity];
    const bounded = clamp(value, min(low, old), max(high, old));
    if (this.stored[index] === undefined) {
      const gains = this.gains.slice();
      gains[index] = snap(subtract(add(gains[index] ?? 0n, bounded), old));
      this.gains = gains;
    } else {
      this.stored[index] = bounded;
    }
  }

  /** A stat always has a value, so one whose formula has no answer is 0. */
  private formula(formula: Formula): Num {
    return orElse(() => new Scene<unknown>(this.content, this.rng, this, undefined).amount(formula, true), 0n);
  }
}
