// What a game's `[game]` table and its attributes declare, in the form that play asks for.

import type { Content } from "../content/content.js";
import type { AttackTable, AttributeEntry, Formula, GameTable } from "../content/entries.js";
import { fromData, listOf } from "../core/data.js";
import { GameError } from "../core/errors.js";
import { type Num, tidy } from "../core/numbers.js";
import { namesIn } from "../rules/formulas.js";

export interface Attribute {
  readonly id: string;
  readonly path: string;
  /** Its place in a sheet's lists. */
  readonly index: number;
  readonly default: unknown;
  readonly formula: Formula | undefined;
  readonly low: Num;
  /** A number, or the path of another attribute. */
  readonly high: Num | string;
  /** Only damage, healing and costs change a pool. Bonuses and equipment do not. */
  readonly isPool: boolean;
}

export interface Declarations {
  readonly table: GameTable;
  readonly attack: AttackTable;
  /** By path. */
  readonly attributes: ReadonlyMap<string, Attribute>;
  readonly health: Attribute;
  readonly pools: readonly Attribute[];
  /** The paths that resist each damage type. */
  readonly resistances: ReadonlyMap<string, readonly string[]>;
  /** The paths that other attributes follow. */
  readonly inputs: ReadonlySet<unknown>;
}

export function pathTo(attribute: string): string {
  return `attributes/${attribute}`;
}

export function declarationsOf(content: Content): Declarations {
  const table = content.game;
  if (!table) {
    throw new GameError(
      "This build has no [game] table, so it does not say what health is. Add these two lines to " +
        'lootsmith.toml, with the id of your own attribute, and build again:\n[game]\nhealth = "hp"',
    );
  }
  const attributes = new Map<string, Attribute>();
  const resistances = new Map<string, string[]>();
  const inputs = new Set<unknown>();
  for (const [id, entry] of new Map<string, AttributeEntry>([
    [table.health, {}],
    ...content.allWritten("attributes"),
  ])) {
    const attribute = attributeOf(id, entry, attributes.size, table.health);
    attributes.set(attribute.path, attribute);
    for (const type of listOf(entry.resists).map((name) => name.toLowerCase())) {
      resistances.set(type, [...(resistances.get(type) ?? []), attribute.path]);
    }
    inputs.add(attribute.high);
    for (const name of [entry.formula, entry.regenerates].flatMap(namesIn)) inputs.add(content.variables.get(name));
  }
  const health = attributes.get(pathTo(table.health))!;
  const pools = [...attributes.values()].filter((attribute) => attribute.isPool);
  return { table, attack: table.attack ?? {}, attributes, health, pools, resistances, inputs };
}

function attributeOf(id: string, entry: AttributeEntry, index: number, health: string): Attribute {
  const isPool = typeof entry.max === "string" || id === health;
  return {
    id,
    path: pathTo(id),
    index,
    default: fromData(entry.default),
    formula: entry.formula,
    low: tidy(entry.min ?? (isPool ? 0 : -Infinity)),
    high: typeof entry.max === "string" ? pathTo(entry.max) : tidy(entry.max ?? Infinity),
    isPool,
  };
}
