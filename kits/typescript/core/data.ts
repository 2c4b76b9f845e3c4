// Reads JSON data by key or by path. What is missing is undefined.

import { PathError } from "./errors.js";
import { equal, isNum, type Num, tidy } from "./numbers.js";
import { showValue } from "./text.js";

export type Fields = Readonly<Record<string, unknown>>;

export function isRecord(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Only a record's own keys count, since an id may well be `constructor`. */
export function own<T>(record: Readonly<Record<string, T>> | undefined, key: string): T | undefined {
  return record && Object.prototype.hasOwnProperty.call(record, key) ? record[key] : undefined;
}

/** In the order of the bundle, whose keys are sorted. JavaScript moves those that are numbers to the front. */
export function entriesOf<T>(record: Readonly<Record<string, T>> = {}): [string, T][] {
  const entries = Object.entries(record);
  return /^\d+$/.test(entries[0]?.[0] ?? "") ? entries.sort(([a], [b]) => (a < b ? -1 : 1)) : entries;
}

export function listOf<T>(value: T | readonly T[] | undefined): readonly T[] {
  return value === undefined ? [] : Array.isArray(value) ? value : [value as T];
}

/** A copy without the fields that are undefined, which a game's code means as left out. */
export function defined<T extends object>(record: T): T {
  return Object.fromEntries(Object.entries(record).filter(([, value]) => value !== undefined)) as T;
}

/** A value of content as the rules hold it, which is to say with a whole number as a bigint. */
export function fromData(value: unknown): unknown {
  return typeof value === "number" ? tidy(value) : value;
}

/** The value at the end of the steps. A step that is a number indexes a list. */
export function find(holder: unknown, steps: readonly string[]): unknown {
  for (const step of steps) holder = member(holder, step);
  return fromData(holder);
}

function member(holder: unknown, step: string): unknown {
  if (Array.isArray(holder)) return /^\d+$/.test(step) ? holder[Number(step)] : undefined;
  if (holder instanceof Map) return holder.get(step);
  return isRecord(holder) && (!(step in Object.prototype) || own(holder, step) !== undefined)
    ? holder[step]
    : undefined;
}

/** A copy of the fields with another value at a path. It shares all that has not changed. */
export function replaced(fields: Fields, path: string, value: unknown): Fields {
  function rewrite(holder: unknown, [step, ...rest]: string[]): unknown {
    if (step === undefined) return value;
    const inner = rewrite(member(present(holder, path), step), rest);
    if (isRecord(holder)) return { ...holder, [step]: inner };
    if (!Array.isArray(holder) || member(holder, step) === undefined) throw new PathError(path, "cannot be changed");
    return holder.map((old, index) => (index === Number(step) ? inner : old));
  }
  return rewrite(fields, path.split("/")) as Fields;
}

export function present(value: unknown, path: string): unknown {
  if (value === undefined) throw new PathError(path);
  return value;
}

export function numeric(value: unknown, path: string): Num {
  if (!isNum(value)) throw new PathError(path, `is ${showValue(present(value, path))}, not a number`);
  return value;
}

/** Values of different types are unequal: true is not 1, and nor is "1". */
export function same(a: unknown, b: unknown): boolean {
  if (isNum(a) && isNum(b)) return equal(a, b);
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((each, i) => same(each, b[i]));
  if (!isRecord(a) || !isRecord(b)) return a === b;
  const keys = Object.keys(defined(a));
  return keys.length === Object.keys(defined(b)).length && keys.every((key) => same(a[key], own(b, key)));
}

/** Makes JSON data read-only, all the way down. */
export function freeze<T>(value: T): T {
  if (typeof value === "object" && value !== null && !Object.isFrozen(value)) {
    Object.values(Object.freeze(value)).forEach(freeze);
  }
  return value;
}
