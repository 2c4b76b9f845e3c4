// Makes a creature from its entry: its belongings, the levels that it gains, and last its pools.

import type { Content } from "../content/content.js";
import { type CreatureEntry, type ItemEntry, type StackRow, startingClass } from "../content/entries.js";
import { defined, type Fields, find, isRecord, own } from "../core/data.js";
import { GameError, UnknownEntryError } from "../core/errors.js";
import { isNum, type Num } from "../core/numbers.js";
import type { Random } from "../core/random.js";
import { showValue } from "../core/text.js";
import { allSlots, type Equipped, wear } from "../rules/slots.js";
import { Creature } from "./creature.js";
import { type Attribute, declarationsOf } from "./declarations.js";
import type { Carried } from "./inventory.js";
import { gainLevels } from "./levels.js";
import { Sheet } from "./sheet.js";

const KINDS = ["characters", "monsters"] as const;
const NOT_COPIED = ["equipment", "items", "slots", "formerIds"];

export interface SpawnOptions {
  /** By default the entry's own. It gains the higher levels of its class path. */
  readonly level?: number | undefined;
  /** What it wears, in place of the entry's `equipment` and whatever it requires. What finds no slot is carried. */
  readonly equipment?: readonly (string | StackRow)[] | undefined;
  /** Laid over the entry, such as `{ attributes: { strength: 14 }, feats: ["brawn"] }`. Records merge. */
  readonly fields?: Fields | undefined;
}

/** A new character or monster. Where both kinds have the id, write `monsters/ID`. Levels and items may roll dice. */
export function spawn(content: Content, entryId: string, rng: Random, options: SpawnOptions = {}): Creature {
  const declared = content.derived(declarationsOf);
  const [kind, id] = locate(content, entryId);
  const entry = withOptions(content.require(kind, id), content, options);
  const start = startingClass(entry);
  const { level = start.level } = options;
  if (!Number.isSafeInteger(level) || level < 0) {
    throw new GameError(`A level is a whole number from 0, not ${showValue(level)}.`);
  }
  const { equipped, ...belongings } = belongingsOf(entry, content);
  const copied = Object.fromEntries(Object.entries(entry).filter(([key]) => !NOT_COPIED.includes(key)));
  const usual = { attributes: {}, skills: {}, feats: [], spells: [] };
  const fields = { ...usual, ...copied, ...belongings, class: start.id, level: start.level };

  const sheet = new Sheet(content, declared, rng, fields, new Map());
  sheet.name = String(options.fields?.["name"] ?? content.words.name(kind, id));
  sheet.stored = [...declared.attributes.values()].map(({ id }) => find(fields, ["attributes", id]) ?? undefined);
  const full = declared.pools.filter((pool) => startPool(sheet, pool));
  sheet.changing(() => {
    sheet.equipped = equipped;
    const path = content.written("classPaths", start.id ?? "");
    if (path) gainLevels(sheet, path, start.level, level);
    sheet.setBase("level", level);
  });
  sheet.changing(() => full.forEach((pool) => sheet.setBase(pool.path, sheet.most(pool), true)));
  return new Creature(sheet);
}

function locate(content: Content, name: string): [kind: (typeof KINDS)[number], id: string] {
  for (const kind of KINDS) {
    const id = name.slice(kind.length + 1);
    if (name === `${kind}/${id}` && content.written(kind, id)) return [kind, id];
  }
  const kind = KINDS.find((each) => content.written(each, name));
  if (!kind) throw new UnknownEntryError(KINDS.join(" or "), name);
  return [kind, name];
}

function withOptions(entry: CreatureEntry, content: Content, { equipment, fields = {} }: SpawnOptions): CreatureEntry {
  for (const row of equipment ?? []) content.require("items", typeof row === "string" ? row : row.id);
  return patched(entry, equipment ? { ...fields, equipment } : fields);
}

/** Nested records merge, and null removes a field. */
function patched(old: Fields, patch: Fields): Fields {
  const merged = new Map(Object.entries(old));
  for (const [key, value] of Object.entries(defined(patch))) {
    const inner = own(old, key);
    if (value === null) merged.delete(key);
    else
      merged.set(
        key,
        isRecord(value) ? patched(isRecord(inner) ? inner : {}, value) : Array.isArray(value) ? [...value] : value,
      );
  }
  return Object.fromEntries(merged);
}

function belongingsOf(
  entry: CreatureEntry,
  content: Content,
): { equipped: Equipped; inventory: Carried[]; money: number } {
  const slots = entry.slots ?? content.derived(allSlots);
  const equipped = new Map<string, ItemEntry | null>(slots.map((slot) => [slot, null]));
  const inventory = new Map<string, Carried>();
  function give(row: string | StackRow, isWorn: boolean): void {
    const { id, quantity = 1, slot }: StackRow = typeof row === "string" ? { id: row } : row;
    const item = content.written("items", id);
    if (!item) return;
    const one = { ...item, id, quantity: 1, identified: true };
    const left = isWorn && wear(equipped, one, content, slot) ? quantity - 1 : quantity;
    if (left > 0) inventory.set(id, { ...one, quantity: left + (inventory.get(id)?.quantity ?? 0) });
  }

  for (const row of entry.equipment ?? []) give(row, true);
  for (const row of [...(entry.inventory ?? []), ...(entry.items ?? [])]) give(row, false);
  let { money = 0 } = entry;
  if (content.currency && money >= 1) {
    give({ id: content.currency, quantity: Math.trunc(money) }, false);
    money %= 1;
  }
  return { equipped, inventory: [...inventory.values()], money };
}

/** Gives a pool a value if it has none. True if it is to be filled, which it is unless it was given less. */
function startPool(sheet: Sheet, pool: Attribute): boolean {
  const { stored } = sheet;
  const isGiven = isNum(stored[pool.index]) || isNum(pool.default) || pool.formula !== undefined;
  if (!isNum(stored[pool.index])) {
    stored[pool.index] = undefined;
    const base = sheet.base(pool.path);
    stored[pool.index] = isNum(base) ? base : 0n;
  }
  const most = sheet.bare(() => sheet.most(pool));
  return most < Infinity && (!isGiven || (stored[pool.index] as Num) >= most);
}
