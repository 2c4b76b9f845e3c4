// Rolls and makes the changes that modifiers describe.

import type { ModifierRow } from "../content/entries.js";
import { fromData, numeric } from "../core/data.js";
import { ModifierError } from "../core/errors.js";
import { add, divide, isNum, max, min, multiply, type Num, Overflow } from "../core/numbers.js";
import { roundHalfUp, subtract, tidy, toDouble } from "../core/numbers.js";
import { quote, showNumber, showValue } from "../core/text.js";
import { conditionsHold } from "../rules/conditions.js";
import type { Scene } from "../rules/formulas.js";
import { plain, readNumber, readStat } from "../rules/stats.js";
import type { Sheet } from "./sheet.js";

/** A modifier, and its value as rolled. */
export interface Change {
  readonly modifier: ModifierRow;
  readonly value: unknown;
}

const percentOf = (value: Num, percent: Num) => roundHalfUp(divide(multiply(value, percent), 100n));
const ARITHMETIC = new Map<string, (value: Num, operand: Num) => Num>([
  ["inc", add],
  ["dec", subtract],
  ["mul", multiply],
  ["div", divide],
  ["inc_p", (value, operand) => add(value, percentOf(value, operand))],
  ["dec_p", (value, operand) => subtract(value, percentOf(value, operand))],
]);

export function checkShape(modifier: ModifierRow): void {
  const { propertyKey, operation, value } = modifier;
  if (propertyKey === undefined || operation === undefined || value === undefined) {
    throw new ModifierError(`A modifier needs propertyKey, operation and value, but is ${showValue(modifier)}.`);
  }
  if (!ARITHMETIC.has(operation) && operation !== "set" && operation !== "method") {
    throw new ModifierError(`${quote(operation)} is not one of ${[...ARITHMETIC.keys()].join(", ")}, set and method.`);
  }
}

/** Rolls the modifiers whose conditions hold for the scene's target. */
export function planned(modifiers: readonly ModifierRow[], scene: Scene<Sheet>, exact: boolean): Change[] {
  return modifiers.flatMap((modifier) => {
    checkShape(modifier);
    if (!conditionsHold(modifier, scene.target)) return [];
    const { value } = modifier;
    const isRolled = typeof value === "string" && isFormula(modifier, value, scene);
    return { modifier, value: isRolled ? scene.amount(value, exact) : fromData(value) };
  });
}

/** The changes, each tried on its base. One that has no answer throws here, and not each time a stat is read. */
export function workable(changes: readonly Change[], holder: Sheet): readonly Change[] {
  for (const change of changes) applied(change, holder, holder.base(change.modifier.propertyKey));
  return changes;
}

/** Changes the bases in order, all or nothing. */
export function make(changes: readonly Change[], holder: Sheet): void {
  const done: [path: string, before: unknown][] = [];
  holder.changing(() => {
    try {
      for (const change of changes) {
        const path = change.modifier.propertyKey;
        holder.forChangeTo(path, () => {
          const before = holder.base(path);
          holder.setBase(path, applied(change, holder, before));
          done.unshift([path, before]);
        });
      }
    } catch (error) {
      for (const [path, before] of done) holder.forChangeTo(path, () => holder.setBase(path, before));
      throw error;
    }
  });
}

/** What a change makes of a value. */
export function applied({ modifier, value }: Change, holder: Sheet, current: unknown): unknown {
  const { operation, propertyKey } = modifier;
  let result = value;
  if (operation === "method") result = callMethod(value, holder, current);
  else if (operation !== "set") result = calculate(modifier, numeric(current, propertyKey), value);
  return isNum(result) ? clamped(modifier, holder, result) : result;
}

export function clamped(modifier: ModifierRow, holder: Sheet, value: Num): Num {
  if (modifier.minValue !== undefined) value = max(value, tidy(modifier.minValue));
  if (modifier.maxValue !== undefined) value = min(value, tidy(modifier.maxValue));
  if (modifier.minProperty !== undefined) value = max(value, readNumber(holder, modifier.minProperty));
  if (modifier.maxProperty !== undefined) value = min(value, readNumber(holder, modifier.maxProperty));
  return value;
}

/** `set` takes words too, so it rolls only what reads as a formula and replaces a number. */
function isFormula({ operation, propertyKey }: ModifierRow, text: string, scene: Scene<Sheet>): boolean {
  return operation === "set" ? isNum(scene.target.base(propertyKey)) && scene.isFormula(text) : operation !== "method";
}

function calculate({ operation, propertyKey }: ModifierRow, value: Num, operand: unknown): Num {
  function fail(problem: string): never {
    const shown = isNum(operand) ? showNumber(operand) : showValue(operand);
    throw new ModifierError(`Applying ${operation} ${shown} on '${propertyKey}' ${problem}.`, true);
  }
  if (!isNum(operand)) return fail("needs a number");
  if (operation === "div" && !operand) return fail("divides by zero");
  try {
    const result = ARITHMETIC.get(operation)!(value, operand);
    if (Number.isFinite(toDouble(result))) return tidy(result);
  } catch (error) {
    if (!(error instanceof Overflow)) throw error;
  }
  return fail("gives too large a number");
}

function callMethod(name: unknown, holder: Sheet, current: unknown): unknown {
  const method = holder.content.methods.get(String(name));
  if (!method)
    throw new ModifierError(`No method is registered as ${showValue(name)}. Add it to the content's methods.`);
  return fromData(method(plain(current), (path) => plain(readStat(holder, path))));
}
