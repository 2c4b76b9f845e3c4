// What an effect's own entry says that it does, and how much a use of it rolls.

import type { Content } from "../content/content.js";
import type { EffectEntry, Formula, Use } from "../content/entries.js";
import { equal, max, min, type Num, truncate } from "../core/numbers.js";
import type { Rolled, Scene } from "../rules/formulas.js";
import { pathTo } from "./declarations.js";

export const UNARMED = "unarmed";

/** A feat may give an attribute and a value in place of an effect's id, which is a bonus. */
export function definitionOf({ id, attribute }: Use, content: Content): EffectEntry {
  if (id === undefined) return attribute === undefined ? {} : { type: "bonus", attribute };
  return content.written("effects", id) ?? (id === UNARMED ? { type: "damage" } : {});
}

export function changesHealth({ type }: EffectEntry): boolean {
  return type === "damage" || type === "healing";
}

/** The path that the effect's amount raises or lowers, if it names one. */
export function statOf({ attribute, skill }: EffectEntry): string | undefined {
  return attribute !== undefined ? pathTo(attribute) : skill !== undefined ? `skills/${skill}` : undefined;
}

/** How long it lasts, if time ends it. Only for a condition does 0 mean that it ends at once. */
export function secondsOf({ duration }: Use, effect: EffectEntry): number | undefined {
  return typeof duration === "number" && (duration > 0 || effect.type === "condition") ? duration : undefined;
}

/** Whether it is on its target for a while. Any other does its work at once, and for good. */
export function stays(use: Use, effect: EffectEntry, isHeld: boolean): boolean {
  if (isHeld || secondsOf(use, effect) !== undefined || effect.type === "condition" || effect.blocks?.length)
    return true;
  return use.duration === "permanent" && (effect.every !== undefined || effect.type === "custom");
}

export function ticks(use: Use, effect: EffectEntry, isHeld: boolean): boolean {
  return effect.every !== undefined && changesHealth(effect) && stays(use, effect, isHeld);
}

/** An amount as it is written: nothing, one number or roll, or the two ends of a range in either order. */
export function endsOf({ dice, minValue, maxValue, value }: Use): Formula[] {
  if (dice !== undefined) return [dice];
  const range = [minValue, maxValue].filter((end): end is Formula => end !== undefined);
  return range.length || typeof value !== "number" ? range : [value];
}

/** The amount, if the use has one. A range between whole numbers gives only whole numbers. */
export function rollAmount(use: Use, scene: Scene): Rolled<Num | undefined> {
  const ends = endsOf(use);
  if (use.dice !== undefined || (use.minValue === undefined && use.maxValue === undefined)) {
    return ends.length ? scene.roll(ends[0]!) : { amount: undefined, roll: undefined };
  }
  const totals = ends.map((end) => scene.amount(end));
  const [low, high] = [totals.reduce(min), totals.reduce(max)];
  const isWhole = equal(low, truncate(low)) && equal(high, truncate(high));
  const amount = isWhole ? scene.rng.randint(truncate(low), truncate(high)) : scene.rng.uniform(low, high);
  return { amount, roll: undefined };
}
