// Which slots an item goes in. Names are compared without regard to case.

import { type Content, DEFAULT_HANDS } from "../content/content.js";
import type { ItemEntry } from "../content/entries.js";

/** Each slot that a creature has, with its item or null. */
export type Equipped = ReadonlyMap<string, ItemEntry | null>;

const BY_TYPE = new Map([
  ["ring", ["leftRing", "rightRing"]],
  ["helmet", ["head"]],
  ["hand", ["hands"]],
  ["foot", ["feet"]],
  ["amulet", ["neck"]],
]);
const USUAL = [...DEFAULT_HANDS, ...[...BY_TYPE.values()].flat()];

/** Every slot that a game's items use. */
export function allSlots(content: Content): string[] {
  const found = new Map<string, string>();
  for (const [, item] of content.allWritten("items")) {
    if (!(item.isEquipable ?? named(item, content).length)) continue;
    for (const slot of fitting(item, content)) {
      if (!found.has(slot.toLowerCase()))
        found.set(slot.toLowerCase(), match([...content.hands, ...USUAL], slot) ?? slot);
    }
  }
  return [...found.values()];
}

/** Puts on starting equipment, if there is room for it. It skips requirements, and a slot that is named exists. */
export function wear(
  equipped: Map<string, ItemEntry | null>,
  item: ItemEntry,
  content: Content,
  asked?: string,
): boolean {
  const slot = asked && !isTwoHanded(item) ? (match(equipped.keys(), asked) ?? asked) : choose(equipped, item, content);
  if (slot === undefined) return false;
  if (!equipped.has(slot)) equipped.set(slot, null);
  const hands = isTwoHanded(item) ? [...equipped.keys()].filter((each) => match(content.hands, each)) : [];
  if ([slot, ...hands].some((needed) => isTaken(equipped, needed, content))) return false;
  equipped.set(slot, item);
  return true;
}

/** The first hand that holds a weapon, or else any other slot that does. */
export function weaponSlot(equipped: Equipped, content: Content): string | undefined {
  const armed: string[] = [];
  equipped.forEach((item, slot) => (item?.onAttack?.length || item?.type === "weapon") && armed.push(slot));
  return armed.length < 2 ? armed[0] : (content.hands.map((hand) => match(armed, hand)).find(Boolean) ?? armed[0]);
}

function choose(equipped: Equipped, item: ItemEntry, content: Content): string | undefined {
  const usable = fitting(item, content).flatMap((slot) => match(equipped.keys(), slot) ?? []);
  if (!(item.isEquipable ?? (named(item, content).length || usable.length))) return undefined;
  if (isTwoHanded(item)) return usable.length === content.hands.length ? usable[0] : undefined;
  return usable.find((slot) => !isTaken(equipped, slot, content)) ?? usable[0];
}

/** By its own item, or by a two-handed one in the other hand. */
function isTaken(equipped: Equipped, slot: string, content: Content): boolean {
  if (equipped.get(slot)) return true;
  const isHand = (name: string) => match(content.hands, name) !== undefined;
  return isHand(slot) && [...equipped].some(([other, item]) => item && isTwoHanded(item) && isHand(other));
}

function isTwoHanded(item: ItemEntry): boolean {
  return !!item.isTwoHanded || item.handedness === "twohanded";
}

/** The slots that mark an item as something to wear. A potion has none. */
function named(item: ItemEntry, content: Content): readonly string[] {
  if (isTwoHanded(item)) return content.hands;
  const own = item.slot || item.slotName;
  if (own) return [own];
  const ofType = content.written("itemTypes", item.type ?? "")?.slots;
  if (ofType?.length) return ofType;
  const type = item.type?.toLowerCase() ?? "";
  return type === "weapon" ? content.hands : type === "shield" ? content.hands.slice(-1) : (BY_TYPE.get(type) ?? []);
}

/** The slots that an item goes in: those named, or else its type's id. */
function fitting(item: ItemEntry, content: Content): readonly string[] {
  const slots = named(item, content);
  return slots.length || !item.type ? slots : [item.type];
}

/** The one of `names` that is `name`, in their spelling. */
function match(names: Iterable<string>, name: string): string | undefined {
  return [...names].find((known) => known.toLowerCase() === name.toLowerCase());
}
