// Tests whether a character meets requirements, and says why not.

import type { Content } from "../content/content.js";
import { Language } from "../content/language.js";
import { entriesOf, type Fields, isRecord, listOf, same } from "../core/data.js";
import { showValue } from "../core/text.js";
import { compare } from "./conditions.js";
import { findStat } from "./stats.js";

const AS_WRITTEN = new Language();
const TRANSLATED_FIELDS = ["level", "class", "race", "skills", "spells", "feats"];

/** Whether every requirement holds. The wearer is a Creature, or any object. */
export function met(wearer: object, requirements: object | null | undefined): boolean {
  return unmet(wearer, requirements).length === 0;
}

/** Why the wearer does not qualify, such as "strength 8, needs at least 10". With `content`, in its language. */
export function unmet(wearer: object, requirements: object | null | undefined, content?: Content): string[] {
  return [...reasons(wearer, [], (requirements ?? {}) as Fields, content?.words ?? AS_WRITTEN)];
}

function* reasons(wearer: object, above: readonly string[], needs: Fields, words: Language): Generator<string> {
  const holdsIds = above.length === 1 && (above[0] === "attributes" || above[0] === "skills");
  for (const [key, need] of entriesOf(needs)) {
    if (need === undefined || (above.length && isTest(key, need))) continue;
    const isId = holdsIds && findStat(wearer, [...above, key]) !== undefined; // An id may hold a dot.
    const steps = [...above, ...(isId ? [key] : key.split("."))];
    const value = findStat(wearer, steps);
    for (const each of wanted(steps[steps.length - 1]!, value, need, words)) {
      yield words.say("{state}, needs {need}", { state: state(steps, value, words), need: each });
    }
    if (isRecord(need)) yield* reasons(wearer, steps, need, words);
  }
}

function isTest(key: string, need: unknown): boolean {
  return (key === "min" || key === "max" || key === "has") && !isRecord(need);
}

/** What the value should have been, if it is not. */
function* wanted(field: string, value: unknown, need: unknown, words: Language): Generator<string> {
  const shown = (values: readonly unknown[]) => values.map((each) => show(field, each, words));
  if (!isRecord(need)) {
    const choices = listOf(need);
    if (choices.some((choice) => same(value, choice))) return;
    yield words.either(shown(choices)) || words.say("something that nobody has");
    return;
  }
  const [low, high, has] = ["min", "max", "has"].map((key) => (isTest(key, need[key]) ? need[key] : null) ?? undefined);
  if ((low !== undefined && !compare(value, "ge", low)) || (high !== undefined && !compare(value, "le", high))) {
    if (high === undefined) yield words.say("at least {value}", { value: asText(low) });
    else if (low === undefined) yield words.say("at most {value}", { value: asText(high) });
    else yield words.say("{low} to {high}", { low: asText(low), high: asText(high) });
  }
  const held = membersOf(value) ?? [];
  const lacking = listOf(has).filter((member) => !held.some((have) => same(have, member)));
  if (lacking.length) yield words.both(shown(lacking));
  if (value === undefined && !Object.keys(need).length) yield words.say("one");
}

/** Undefined for what is no collection. */
function membersOf(value: unknown): readonly unknown[] | undefined {
  if (Array.isArray(value)) return value;
  if (value instanceof Set || value instanceof Map) return [...value.keys()];
  return isRecord(value) ? Object.keys(value) : undefined;
}

function state(steps: readonly string[], value: unknown, words: Language): string {
  const [field, kind] = [steps[steps.length - 1]!, steps[steps.length - 2]];
  const name = kind ? words.mention(kind, field) : TRANSLATED_FIELDS.includes(field) ? words.say(field) : field;
  const members = membersOf(value);
  if (value === undefined || members?.length === 0) return words.say("no {name}", { name });
  return members ? name : words.say("{name} {value}", { name, value: show(field, value, words) });
}

function show(field: string, value: unknown, words: Language): string {
  if (typeof value === "boolean") return words.say(value ? "yes" : "no");
  return value === null ? words.say("none") : words.mention(field === "class" ? "classPaths" : field, asText(value));
}

function asText(value: unknown): string {
  return typeof value === "string" ? value : showValue(value);
}
