// Arithmetic as the rules define it. Whole numbers are exact at any size, and a decimal makes a result a double.

/** A whole number is a bigint, and a decimal is a number. JavaScript compares the two exactly. */
export type Num = bigint | number;

/** A result is too large for a double. */
export class Overflow extends RangeError {}

const HAIR = 1e-9;

export function isNum(value: unknown): value is Num {
  return typeof value === "bigint" || typeof value === "number";
}

/** A number with no fraction as a whole number. */
export function tidy(value: Num): Num {
  return typeof value === "number" && Number.isSafeInteger(value) ? BigInt(value) : value;
}

export function toDouble(value: Num): number {
  if (typeof value === "number") return value;
  const double = Number(value);
  if (!Number.isFinite(double)) throw new Overflow();
  return double;
}

export function add(a: Num, b: Num): Num {
  return typeof a === "bigint" && typeof b === "bigint" ? a + b : toDouble(a) + toDouble(b);
}

export function subtract(a: Num, b: Num): Num {
  return typeof a === "bigint" && typeof b === "bigint" ? a - b : toDouble(a) - toDouble(b);
}

export function multiply(a: Num, b: Num): Num {
  return typeof a === "bigint" && typeof b === "bigint" ? a * b : toDouble(a) * toDouble(b);
}

/** The double that is nearest to the quotient. */
export function divide(a: Num, b: Num): number {
  if (typeof a === "number" || typeof b === "number") return toDouble(a) / toDouble(b);
  const [top, bottom] = [Number(a), Number(b)];
  if (Number.isSafeInteger(top) && Number.isSafeInteger(bottom)) return top / bottom;
  const size = divideLarge(a < 0n ? -a : a, b < 0n ? -b : b);
  return a < 0n === b < 0n ? size : -size;
}

/** Rounding each side first would round twice. So this keeps 64 bits, and a last one for any remainder. */
function divideLarge(a: bigint, b: bigint): number {
  const shift = 64 - bitLength(a) + bitLength(b);
  const [top, bottom] = shift > 0 ? [a << BigInt(shift), b] : [a, b << BigInt(-shift)];
  const half = shift >> 1; // In two steps, as 2 ** shift may be past a double's range.
  const quotient = Number((top / bottom) | (top % bottom ? 1n : 0n)) / 2 ** half / 2 ** (shift - half);
  if (!Number.isFinite(quotient)) throw new Overflow();
  return quotient;
}

/** With decimals it divides first, so that 1 / 0.1 is 10. */
export function floorDivide(a: Num, b: Num): bigint {
  if (typeof a === "number" || typeof b === "number") return floor(divide(a, b));
  return a / b - (a % b !== 0n && a < 0n !== b < 0n ? 1n : 0n);
}

export function bitLength(value: bigint): number {
  return value.toString(2).length;
}

export function abs(value: Num): Num {
  return typeof value === "number" ? Math.abs(value) : value < 0n ? -value : value;
}

export function min<T extends Num>(a: T, b: T): T {
  return b < a ? b : a;
}

export function max<T extends Num>(a: T, b: T): T {
  return b > a ? b : a;
}

export function clamp(value: Num, low: Num, high: Num): Num {
  return min(max(value, low), high);
}

export function ascending(a: Num, b: Num): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

export function equal(a: Num, b: Num): boolean {
  return a <= b && a >= b;
}

export function sum(values: Iterable<Num>): Num {
  let total: Num = 0n;
  for (const value of values) total = add(total, value);
  return total;
}

/** The sum with one rounding, so that the order does not matter. This is Shewchuk's algorithm. */
export function preciseSum(values: readonly Num[]): number {
  let partials: number[] = [];
  for (const value of values) {
    let running = toDouble(value);
    const errors: number[] = [];
    for (const partial of partials) {
      const [large, small] = Math.abs(running) < Math.abs(partial) ? [partial, running] : [running, partial];
      running = large + small;
      const error = small - (running - large);
      if (error) errors.push(error);
    }
    partials = [...errors, running];
  }
  let total = partials.pop() ?? 0;
  let error = 0;
  while (!error && partials.length) {
    const [large, small] = [total, partials.pop()!];
    total = large + small;
    error = small - (total - large);
  }
  const breaksTie = error !== 0 && Math.sign(error) === Math.sign(partials.pop() ?? 0);
  return breaksTie && total + error * 2 - total === error * 2 ? total + error * 2 : total;
}

/** The short decimal that a result is within a hair of, if there is one: 10 * 1.1 is 11. */
export function snap(value: Num): Num {
  if (typeof value === "bigint") return value;
  const short = Math.round(value * 1e6) / 1e6;
  return tidy(Math.abs(short - value) < HAIR ? short : value);
}

function floor(value: Num): bigint {
  if (typeof value === "bigint") return value;
  if (!Number.isFinite(value)) throw new Overflow();
  return BigInt(Math.floor(value));
}

export function truncate(value: Num): bigint {
  return value < 0 ? -floor(-value) : floor(value);
}

export function roundDown(value: Num): bigint {
  return floor(snap(value));
}

export function roundUp(value: Num): bigint {
  return -floor(-snap(value));
}

/** Ties go toward +infinity. */
export function roundHalfUp(value: Num): bigint {
  const whole = floor(value);
  return subtract(value, whole) >= 0.5 ? whole + 1n : whole;
}
