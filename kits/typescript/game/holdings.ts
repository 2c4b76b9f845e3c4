// Keeps the effects of worn items, feats and passive skills on a creature for as long as it has them.

import { type Holder, isPassive, type Use } from "../content/entries.js";
import { listOf } from "../core/data.js";
import { orElse } from "../core/errors.js";
import { parse } from "../dice/parser.js";
import { Scene } from "../rules/formulas.js";
import { type Active, ActiveEffects } from "./active.js";
import { endsOf } from "./definitions.js";
import { changesOf, endWhere, land, type Landing, NO_BLOW, rollEffect } from "./landing.js";
import type { Sheet } from "./sheet.js";

/**
 * Ends and starts held effects to match what the creature has, and updates their formulas. True if any did either.
 * Those formulas read stats without any bonus, so that no bonus can feed on itself or on one that has ended.
 */
export function followHoldings(sheet: Sheet): boolean {
  const wanted = heldUses(sheet);
  sheet.hasFollowers = false;
  if (!wanted.size && !sheet.effects.all.length) return false;
  const hasEnded = endWhere(sheet, ({ holding, use }) => holding && wanted.get(holding) !== use);
  const running = new Map(sheet.effects.all.map((active) => [active.holding, active]));
  const scene = new Scene(sheet.content, sheet.rng, sheet, sheet);
  const starting = new Map<string, Landing>();
  const updated = new Map<Active, Active>();
  sheet.bare(() => {
    for (const [holding, use] of wanted) {
      const active = running.get(holding);
      // One that has no answer waits until it has.
      if (!active) orElse(() => starting.set(holding, rollEffect(use, scene, NO_BLOW, true, false)), undefined);
      else if (followsStats(active)) orElse(() => updated.set(active, workedOutAgain(active, scene)), undefined);
    }
  });
  if (updated.size) sheet.effects = new ActiveEffects(sheet.effects.all.map((active) => updated.get(active) ?? active));
  for (const [holding, landing] of starting) land(landing, sheet, undefined, holding);
  sheet.hasFollowers = sheet.effects.all.some(readsStats);
  return hasEnded || starting.size > 0;
}

function heldUses(sheet: Sheet): Map<string, Use> {
  const { content, fields } = sheet;
  const uses = new Map<string, Use>();
  const hold = (name: string, holder: Holder | null | undefined) =>
    holder?.effects?.forEach((use, index) => uses.set(`${name}/${index}`, use));

  for (const [slot, item] of sheet.equipped) hold(`equipped/${slot}`, item);
  const feats = listOf(fields["feats"] as string[]).map((id) => [id, content.written("feats", id)] as const);
  const replaced = new Set(feats.map(([, feat]) => feat?.replaces));
  for (const [id, feat] of feats) {
    if (feat && !replaced.has(id) && !("usesPerDay" in feat)) hold(`feats/${id}`, feat);
  }
  for (const id of sheet.namesOf("skills")) {
    const skill = content.written("skills", id);
    if (skill && isPassive(skill)) hold(`skills/${id}`, skill);
  }
  return uses;
}

function readsStats(active: Active): boolean {
  const isBound = active.changes.some(
    ({ modifier }) => modifier.minProperty || modifier.maxProperty || modifier.operation === "method",
  );
  return isBound || (!!active.holding && followsStats(active));
}

/** Whether it has formulas or conditions, and no dice. Dice are rolled once, when it is put on. */
function followsStats({ use, effect: { modifiers = [] }, ticks }: Active): boolean {
  const ends = endsOf(use);
  const values = [...ends, ...modifiers.map(({ value }) => value)];
  const texts = values.filter((value): value is string => typeof value === "string");
  const isRandom = new Set(ends).size > 1 || texts.some((text) => orElse(() => parse(text, true).hasDice, false));
  return !isRandom && !ticks && (texts.length > 0 || modifiers.some(({ conditions }) => conditions));
}

function workedOutAgain(active: Active, scene: Scene<Sheet>): Active {
  const [formula] = endsOf(active.use);
  const amount = formula === undefined ? undefined : scene.amount(formula);
  return { ...active, amount, changes: changesOf(active.effect, amount, scene) };
}
