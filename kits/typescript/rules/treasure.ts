// Rolls a treasure table for the items that it drops.

import type { Content, IdOf } from "../content/content.js";
import type { Formula, TreasureEntry, TreasureRow } from "../content/entries.js";
import { answerOr, LootsmithError } from "../core/errors.js";
import { max, type Num, truncate } from "../core/numbers.js";
import type { Random } from "../core/random.js";
import type { Creature } from "../game/creature.js";
import type { Kind } from "../generated/types.js";
import { Scene } from "./formulas.js";

const MAX_DRAWS = 100_000n;

/** The tables keep rolling each other, or ask for too many draws. */
export class TreasureError extends LootsmithError {
  override readonly name = "TreasureError";
}

export interface ItemDrop {
  readonly id: IdOf<Kind & "items">;
  readonly quantity: number;
}

/** One stack for each item that drops. Formulas read the `finder`, which is a Creature or any object. */
export function rollTreasure(content: Content, treasureId: string, rng: Random, finder?: object): ItemDrop[] {
  const scene = new Scene<unknown>(content, rng, finder, undefined);
  const found = new Map<string, bigint>();
  draw(content.require("treasures", treasureId), scene, (formula) => scene.amount(formula), found);
  return stacks(content, found);
}

/** A creature's treasure. A formula with no answer counts as 0, and tables that run away stop at the limit. */
export function loot(creature: Creature, rng: Random, finder: Creature = creature): ItemDrop[] {
  const { content, fields } = creature.sheet;
  const table = content.written("treasures", String(fields["treasure"] ?? ""));
  const scene = new Scene<unknown>(content, rng, finder, undefined);
  const found = new Map<string, bigint>();
  try {
    if (table) draw(table, scene, (formula) => answerOr(() => scene.amount(formula), 0n), found);
  } catch (error) {
    if (!(error instanceof TreasureError)) throw error;
  }
  return stacks(content, found);
}

/** Adds the items that drop to `found`. */
function draw(first: TreasureEntry, scene: Scene, amount: (formula: Formula) => Num, found: Map<string, bigint>): void {
  let allowance = MAX_DRAWS;
  const count = (formula: Formula = 1) => max(0n, truncate(amount(formula)));
  function draws(formula: Formula | undefined): number {
    const number = count(formula);
    allowance -= number;
    if (allowance >= 0n) return Number(number);
    const name = scene.content.words.name("treasures", first.id ?? "");
    throw new TreasureError(`The treasure ${name} takes more than 100,000 draws.`);
  }

  const waiting = [first]; // A queue, not recursion, because a table may say "roll again".
  for (const table of waiting) {
    const certain = rowsOf(table.always).filter((row) => scene.rng.happens(row.percent ?? 100));
    const entries = rowsOf(table.entries);
    const weights = entries.map((row) => row.weight ?? 1);
    const drawn = entries.length ? scene.rng.choices(entries, weights, draws(table.rolls)) : [];
    for (const row of certain.concat(drawn)) {
      if (row.treasure !== undefined) {
        const times = draws(row.quantity);
        const inner = scene.content.require("treasures", row.treasure);
        for (let time = 0; time < times; time++) waiting.push(inner);
      } else {
        const [id, quantity] = [row.item ?? row.id, count(row.quantity)];
        if (id) found.set(id, (found.get(id) ?? 0n) + quantity);
      }
    }
  }
}

function rowsOf(rows: readonly (string | TreasureRow)[] = []): TreasureRow[] {
  return rows.map((row) => (typeof row === "string" ? { item: row } : row));
}

function stacks(content: Content, found: ReadonlyMap<string, bigint>): ItemDrop[] {
  const dropped = [...found].filter(([, quantity]) => quantity > 0n);
  for (const [id] of dropped) content.require("items", id);
  return dropped.map(([id, quantity]) => ({ id: id as ItemDrop["id"], quantity: Number(quantity) }));
}
