// Works out damage, from its amount to what is left after resistance.

import type { Formula, Use } from "../content/entries.js";
import { add, divide, max, multiply, type Num, roundDown, subtract, sum } from "../core/numbers.js";
import { type Roll, UNTYPED } from "../dice/results.js";
import { addPart, type Parts } from "../dice/rolling.js";
import { AMOUNT, type Scene } from "../rules/formulas.js";
import { readNumber } from "../rules/stats.js";
import type { Sheet } from "./sheet.js";

/** Of each damage type. They add up to 1. */
export type Shares = readonly (readonly [type: string, share: Num])[];

export interface Damage {
  readonly amount: Num;
  readonly shares: Shares;
}

/** A term with no label takes the effect's type, or else the roll's only label. */
export function sharesOf(roll: Roll | undefined, damageType: string | undefined): Shares {
  const split = labelled(roll);
  if (!split) return [[damageType?.toLowerCase() || UNTYPED, 1n]];
  const { parts, plain } = split;
  const usual = damageType?.toLowerCase() || (parts.size === 1 ? [...parts.keys()][0]! : UNTYPED);
  return normalised(addPart(parts, usual, plain)) ?? [[usual, 1n]];
}

/** Puts the amount through a `damage` formula. A term that has a label there is damage of that type. */
export function byFormula(damage: Damage, formula: Formula | undefined, scene: Scene): Damage {
  if (formula === undefined) return damage;
  const { amount, roll } = scene.giving(AMOUNT, damage.amount).roll(formula, true);
  const split = labelled(roll);
  if (!split) return { amount, shares: damage.shares };
  for (const [type, share] of damage.shares) addPart(split.parts, type, multiply(split.plain, share));
  return { amount, shares: normalised(split.parts) ?? damage.shares };
}

/** The last steps: each type meets its own resistance, and the sum rounds down. Damage never heals. */
export function afterResistance(target: Sheet, { amount, shares }: Damage, use: Use): bigint {
  let left = max(0n, amount);
  if (use.canBeResisted ?? true) {
    let percent: Num = 0n;
    for (const [type, share] of shares) {
      percent = add(percent, multiply(share, max(0n, subtract(100n, resistance(target, type)))));
    }
    left = multiply(left, divide(percent, 100n));
  }
  return max(0n, roundDown(left));
}

/** The percent that the target takes off damage of a type. */
function resistance(target: Sheet, type: string): Num {
  return sum((target.declared.resistances.get(type) ?? []).map((path) => readNumber(target, path)));
}

/** The parts of a roll that have a label, and the rest. Undefined if none has. */
function labelled(roll: Roll | undefined): { parts: Parts; plain: Num } | undefined {
  if (!roll?.exact.byType) return undefined;
  const parts = new Map(roll.exact.byType);
  const plain = parts.get(UNTYPED) ?? 0n;
  parts.delete(UNTYPED);
  return parts.size ? { parts, plain } : undefined;
}

function normalised(parts: Parts): Shares | undefined {
  const positive = [...parts].filter(([, part]) => part > 0);
  const whole = sum(positive.map(([, part]) => part));
  return positive.length ? positive.map(([type, part]) => [type, divide(part, whole)]) : undefined;
}
