// What is active on a creature: bonuses, ticks and conditions, and how they stack.

import type { EffectEntry, Use } from "../content/entries.js";
import { abs, type Num } from "../core/numbers.js";
import type { Change } from "./changes.js";

/** One effect on a creature. No time passes in the kit, so it is the game that ticks it and ends it. */
export interface ActiveEffect {
  /** Empty for modifiers that were applied alone. */
  readonly id: string;
  /** The row that named it, with its dice. */
  readonly use: Use;
  /** Its entry, as written. */
  readonly effect: EffectEntry;
  /** How long it lasts from when it landed, if time ends it. */
  readonly seconds?: number | undefined;
  /** Whether it deals its amount each time that its entry's `every` has passed. */
  readonly ticks?: boolean;
  /** Whether a saving throw halved it. */
  readonly saved?: boolean;
  /** What the game's code called it. */
  readonly source?: string | undefined;
  /** The worn item, feat or skill that it lasts with. */
  readonly holding?: string | undefined;
  /** The id of the item that it is on. */
  readonly weapon?: string | undefined;
}

export interface Active extends ActiveEffect {
  /** For a tick, the middle of its range. */
  readonly amount?: Num | undefined;
  readonly changes: readonly Change[];
}

const views = new WeakMap<Active, ActiveEffect>();

/** What a game sees of it. That is always the same object, so a game can keep its timers by it. */
export function viewOf(active: Active): ActiveEffect {
  if (!views.has(active)) {
    const { id, use, effect, seconds, ticks = false, saved = false, source, holding, weapon } = active;
    views.set(active, { id, use, effect, seconds, ticks, saved, source, holding, weapon });
  }
  return views.get(active)!;
}

/** Never changes. Stacking decides which of those with one id are `counting`, and the others wait. */
export class ActiveEffects {
  static readonly NONE = new ActiveEffects([]);

  /** Oldest first. */
  readonly all: readonly Active[];
  readonly counting: readonly Active[];
  /** Of those that count, by path. */
  readonly changes = new Map<string, Change[]>();

  constructor(all: readonly Active[]) {
    const groups = new Map<string, Active[]>();
    for (const active of all) append(groups, keyOf(active), active);
    const chosen = new Set([...groups.values()].flatMap((alike) => (alike[0]!.id ? thoseThatCount(alike) : alike)));
    this.all = all;
    this.counting = all.filter((active) => chosen.has(active));
    for (const change of this.counting.flatMap((active) => active.changes)) {
      append(this.changes, change.modifier.propertyKey, change);
    }
  }

  /** With one more, and without those that it replaces. */
  plus(added: Active): ActiveEffects {
    const replaced = new Set(this.replacedBy(added));
    return new ActiveEffects([...this.all.filter((active) => !replaced.has(active)), added]);
  }

  /** `action` is as `blocks` names it. */
  blocking(action: string): Active | undefined {
    return this.counting.find(({ effect, weapon }) => effect.blocks?.includes(action) && !weapon);
  }

  /** Whatever lasts until its item, feat or source is gone is replaced only from that same source. */
  private replacedBy(added: Active): readonly Active[] {
    const alike = this.all.filter((each) => added.id && keyOf(each) === keyOf(added));
    const loose = alike.filter(
      (each) => (isLoose(each) && isLoose(added)) || (added.source && each.source === added.source),
    );
    const { stacking = "refresh", maxStacks } = added.effect;
    if (stacking === "refresh") return loose;
    return stacking === "stack" && maxStacks ? loose.slice(0, Math.max(0, alike.length + 1 - maxStacks)) : [];
  }
}

/** Whether damage or another effect may end it. */
export function isCurable({ holding, weapon }: Active): boolean {
  return holding === undefined && weapon === undefined;
}

/** Whether neither a holding nor a source alone decides when it ends. */
function isLoose({ holding, source, seconds }: Active): boolean {
  return holding === undefined && (source === undefined || seconds !== undefined);
}

function keyOf({ id, weapon = "" }: Active): string {
  return `${id}\n${weapon}`;
}

function thoseThatCount(alike: readonly Active[]): readonly Active[] {
  const { stacking, maxStacks = 0 } = alike[alike.length - 1]!.effect;
  const strength = (active: Active) => abs(active.amount ?? 0n);
  if (stacking === "stack") return alike.slice(-maxStacks);
  if (stacking === "strongest") return [alike.reduce((best, each) => (strength(each) > strength(best) ? each : best))];
  return [...alike.filter((each) => each.holding), ...alike.filter((each) => !each.holding).slice(-1)];
}

function append<T>(lists: Map<string, T[]>, key: string, member: T): void {
  const list = lists.get(key);
  if (list) list.push(member);
  else lists.set(key, [member]);
}
