// The fields that the rules read, as the bundles have them. The generated types describe one game, and these any.

import type { Fields } from "../core/data.js";

/** A number, or dice notation. */
export type Formula = number | string;

export interface Entry extends Fields {
  readonly id?: string;
  readonly name?: string;
  readonly formerIds?: readonly string[];
}

export interface AttributeEntry extends Entry {
  readonly default?: unknown;
  readonly formula?: Formula;
  readonly min?: number;
  readonly max?: number | string;
  readonly regenerates?: Formula;
  readonly resists?: string | readonly string[];
}

export interface ModifierRow {
  readonly propertyKey: string;
  readonly operation: string;
  readonly value: number | bigint | string | boolean;
  readonly minValue?: number;
  readonly maxValue?: number;
  readonly minProperty?: string;
  readonly maxProperty?: string;
  readonly conditions?: readonly { propertyKey: string; conditional: string; value: unknown }[];
  readonly duration?: number | string;
}

export interface EffectEntry extends Entry {
  readonly type?: string;
  readonly attribute?: string;
  readonly skill?: string;
  readonly damageType?: string;
  readonly damage?: Formula;
  readonly roll?: Formula;
  readonly against?: Formula;
  readonly every?: number;
  readonly stacking?: string;
  readonly maxStacks?: number;
  readonly modifiers?: readonly ModifierRow[];
  readonly blocks?: readonly string[];
  readonly removes?: readonly string[];
  readonly endsOnDamage?: boolean;
  readonly revives?: boolean;
}

/** An effect where it is used: on a weapon, an item, a spell, a skill or a feat. */
export interface Use {
  readonly id?: string;
  readonly attribute?: string;
  readonly percent?: number;
  readonly dice?: Formula;
  readonly value?: number | string;
  readonly minValue?: Formula;
  readonly maxValue?: Formula;
  readonly duration?: number | string;
  readonly group?: string;
  readonly range?: string;
  readonly target?: string;
  readonly canBeResisted?: boolean;
  readonly savingThrows?: { allowed?: boolean; attribute?: string; value?: Formula; saveEffect?: string };
  readonly toHit?: Readonly<Partial<Record<string, number>>>;
  readonly uses?: string | readonly string[];
}

/** An item, a feat or a skill. */
export interface Holder extends Entry {
  readonly type?: string;
  readonly effects?: readonly Use[];
  readonly replaces?: string;
}

export interface ItemEntry extends Holder {
  readonly slot?: string;
  readonly slotName?: string;
  readonly isEquipable?: boolean;
  readonly isTwoHanded?: boolean;
  readonly handedness?: string;
  readonly onAttack?: readonly Use[];
}

export interface StackRow {
  readonly id: string;
  readonly quantity?: number;
  readonly slot?: string;
}

export interface CreatureEntry extends Entry {
  readonly level?: number;
  readonly class?: string;
  readonly classes?: readonly (string | { id?: string; level?: number; isCurrent?: boolean })[];
  readonly slots?: readonly string[];
  readonly equipment?: readonly (string | StackRow)[];
  readonly inventory?: readonly (string | StackRow)[];
  readonly items?: readonly (string | StackRow)[];
  readonly money?: number;
}

export interface ClassPathEntry extends Entry {
  readonly levels?: readonly { level?: number; key?: number; modifiers?: readonly ModifierRow[] }[];
  readonly autoFillRanges?: boolean;
  readonly skillsByLevel?: Readonly<Record<string, string | readonly string[]>>;
}

export interface TreasureRow {
  readonly id?: string;
  readonly item?: string;
  readonly treasure?: string;
  readonly quantity?: Formula;
  readonly weight?: number;
  readonly percent?: number;
}

export interface TreasureEntry extends Entry {
  readonly rolls?: Formula;
  readonly always?: readonly (string | TreasureRow)[];
  readonly entries?: readonly (string | TreasureRow)[];
}

export interface EntryOf {
  attributes: AttributeEntry;
  characters: CreatureEntry;
  classPaths: ClassPathEntry;
  effects: EffectEntry;
  feats: Holder;
  items: ItemEntry;
  itemTypes: Entry & { readonly slots?: readonly string[] };
  monsters: CreatureEntry;
  skills: Holder;
  treasures: TreasureEntry;
}

/** The project file's `[game.attack]`. */
export interface AttackTable {
  readonly roll?: Formula;
  readonly against?: Formula;
  readonly damage?: Formula;
  readonly critical_chance?: Formula;
  readonly critical_on?: Formula;
  readonly critical_multiplier?: Formula;
  readonly unarmed?: Formula;
}

/** The project file's `[game]`. */
export interface GameTable {
  readonly health: string;
  readonly seconds?: Formula;
  readonly initiative?: Formula;
  readonly attack?: AttackTable;
}

export interface Listed {
  readonly file: string;
  readonly sha256: string;
}

export interface BuildManifest {
  readonly formatVersion: number;
  readonly errors: number;
  readonly kinds: Readonly<Record<string, Listed>>;
  readonly languages?: Readonly<Record<string, Listed>>;
  readonly currency?: string | null;
  readonly variables?: Readonly<Record<string, string>>;
  readonly constants?: Readonly<Record<string, number>>;
  readonly hands?: readonly string[];
  readonly game?: GameTable;
}

/** The class and the level that a character or a monster starts with. */
export function startingClass(creature: CreatureEntry): { id: string | undefined; level: number } {
  const classes = (creature.classes ?? []).map((each) => (typeof each === "string" ? { id: each } : each));
  const current = classes.find((each) => each.isCurrent) ?? classes[0];
  return { id: creature.class ?? current?.id, level: creature.level ?? current?.level ?? 1 };
}

/** A skill that has effects or a cost, and no type, is one to use. */
export function isPassive(skill: Holder): boolean {
  return "type" in skill ? skill.type === "passive" : !("effects" in skill || "cost" in skill);
}
