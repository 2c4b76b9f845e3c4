// A character or a monster at one moment.

import { numeric } from "../core/data.js";
import { HasStats, plain, readStat } from "../rules/stats.js";
import { type ActiveEffect, viewOf } from "./active.js";
import { pathTo } from "./declarations.js";
import { count } from "./inventory.js";
import type { Sheet } from "./sheet.js";

/** Made by `spawn`. It never changes: `apply`, `remove`, `setBase` and `attack` give a new one. */
export class Creature extends HasStats {
  /** @internal */
  readonly sheet: Sheet;

  /** @internal */
  constructor(sheet: Sheet) {
    super();
    this.sheet = sheet;
  }

  get entryId(): string {
    return String(this.sheet.fields["id"]);
  }

  get name(): string {
    return this.sheet.name;
  }

  get level(): number {
    return Number(this.sheet.fields["level"]);
  }

  get isDown(): boolean {
    return this.sheet.isDown;
  }

  /** The id of the item in each slot that has one. */
  get equipped(): Record<string, string> {
    return Object.fromEntries([...this.sheet.equipped].flatMap(([slot, item]) => (item ? [[slot, item.id!]] : [])));
  }

  /** What is on it, oldest first. */
  get effects(): readonly ActiveEffect[] {
    return this.sheet.effects.all.map(viewOf);
  }

  /** The value in play of an attribute, or at a path such as `skills/swords`. Throws if that is no number. */
  stat(name: string): number {
    const path = this.pathOf(name);
    return Number(numeric(readStat(this, path), path));
  }

  /** As `stat`, for a value of any type. */
  value(name: string): unknown {
    return plain(readStat(this, this.pathOf(name)));
  }

  /** As `stat`, without equipment or bonuses. */
  base(name: string): number {
    const path = this.pathOf(name);
    return Number(numeric(this.sheet.base(path), path));
  }

  hasEffect(effectId: string): boolean {
    return this.effects.some(({ id }) => id === effectId);
  }

  isBlocked(action: "attacks" | "skills" | "spells" | "items"): boolean {
    return this.sheet.effects.blocking(action) !== undefined;
  }

  /** How many it carries, not counting what it wears. */
  count(itemId: string): number {
    return count(this.sheet, itemId);
  }

  /** For a log or a message. It is not a save. */
  toJSON() {
    const { entryId, name, level, isDown, equipped, effects } = this;
    return { entryId, name, level, isDown, equipped, effects };
  }

  /** @internal */
  valueAt(path: string): unknown {
    return this.sheet.valueAt(path);
  }

  /** @internal */
  pathOf(name: string): string {
    return name.includes("/") || (name === "level" && this.valueAt(pathTo(name)) === undefined) ? name : pathTo(name);
  }
}
