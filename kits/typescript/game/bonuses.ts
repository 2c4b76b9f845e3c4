// Combines the changes that are active on a stat, so that the order in which they began does not matter.

import { ascending, clamp, divide, isNum, max, min, multiply, type Num } from "../core/numbers.js";
import { preciseSum, snap, toDouble } from "../core/numbers.js";
import { applied, type Change, clamped } from "./changes.js";
import type { Sheet } from "./sheet.js";

/** (value + flat bonuses) x (1 + the percentages) x the multipliers, then the newest `set`, then the clamps. */
export function combined(base: unknown, active: readonly Change[], holder: Sheet): unknown {
  const having = (operation: string) => active.filter(({ modifier }) => modifier.operation === operation);
  const operands = (operation: string) => having(operation).map(({ value }) => value as Num);
  const total = (up: string, down: string) => preciseSum([...operands(up), ...operands(down).map((each) => -each)]);
  const product = (operation: string) => operands(operation).sort(ascending).reduce(multiply, 1n);

  let value: unknown = base === undefined ? 0n : base;
  if (isNum(value)) {
    const raised = (toDouble(value) + total("inc", "dec")) * (1 + total("inc_p", "dec_p") / 100);
    value = snap(divide(multiply(raised, product("mul")), product("div")));
  }
  for (const change of having("method")) value = applied(change, holder, value);
  for (const change of having("set")) value = change.value;
  if (!isNum(value)) return value;
  const low = active.map(({ modifier }) => clamped(modifier, holder, -Infinity)).reduce(max);
  const high = active.map(({ modifier }) => clamped(modifier, holder, Infinity)).reduce(min);
  return clamp(value, low, high);
}
