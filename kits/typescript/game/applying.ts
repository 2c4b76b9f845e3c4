// What a game's own code does to a creature: bonuses and conditions, their ends, and new base values.

import type { ModifierRow, Use } from "../content/entries.js";
import { defined, fromData, isRecord } from "../core/data.js";
import { GameError } from "../core/errors.js";
import { divide } from "../core/numbers.js";
import type { Random } from "../core/random.js";
import { showValue } from "../core/text.js";
import { Scene } from "../rules/formulas.js";
import { type ActiveEffect, viewOf } from "./active.js";
import { type Change, checkShape, make, planned, workable } from "./changes.js";
import { Creature } from "./creature.js";
import { stays } from "./definitions.js";
import { endWhere, land, type Landing, NO_BLOW, rollEffect, start } from "./landing.js";
import { RefusalError, refusalFor } from "./refusals.js";
import type { Sheet } from "./sheet.js";

const TIME = /^(?=\.?\d)(\d{0,15})(?:\.(\d{1,15}))? *(ms|s|m)$/;
const MILLISECONDS: Readonly<Record<string, bigint>> = { ms: 1n, s: 1_000n, m: 60_000n };

type Row = Use | ModifierRow;

export interface ApplyOptions {
  /** A name for `remove`. With neither this nor a duration, a bonus is for good. */
  readonly source?: string | undefined;
  /** Whose stats the formulas read. By default the creature's own. */
  readonly user?: Creature | undefined;
}

/** The creature with these effects or modifiers. Throws a RefusalError, having drawn nothing, if they cannot land. */
export function apply(creature: Creature, rows: readonly Row[], rng: Random, options: ApplyOptions = {}): Creature {
  const { source, user = creature } = options;
  const scene = new Scene(creature.sheet.content, rng, user.sheet, creature.sheet);
  const checked = rows.map((row) => readRow(row, scene));
  const { landings, forGood, lasting } = rng.attempt(() => {
    try {
      return plan(checked, scene, source !== undefined);
    } catch (error) {
      throw refusalFor(error);
    }
  });
  const sheet = creature.sheet.draft(rng);
  sheet.changing(() => {
    make(forGood, sheet);
    for (const [seconds, changes] of lasting) start(sheet, { id: "", use: {}, effect: {}, changes, seconds, source });
  });
  for (const landing of landings) land(landing, sheet, source);
  return new Creature(sheet);
}

/** Ends one of its `effects`, or all that has this source, or else each effect with this id that nothing holds. */
export function remove(creature: Creature, what: string | ActiveEffect, rng: Random): Creature {
  const sheet = creature.sheet.draft(rng);
  if (typeof what !== "string") {
    endWhere(sheet, (active) => viewOf(active) === what && !active.holding);
  } else if (!endWhere(sheet, (active) => active.source === what)) {
    endWhere(sheet, (active) => active.id === what && !active.holding);
  }
  return new Creature(sheet);
}

/** The creature with another base value, within its bounds. */
export function setBase(creature: Creature, name: string, value: number | string | boolean, rng: Random): Creature {
  const sheet = creature.sheet.draft(rng);
  const path = creature.pathOf(name);
  sheet.base(path); // So that a misspelt name throws, and does not become a new attribute.
  if (path === "level" && sheet.content.written("classPaths", String(sheet.fields["class"]))) {
    throw new GameError("A class path keeps this creature's level. Spawn it at the level that you want.");
  }
  sheet.changing(() => sheet.forChangeTo(path, () => sheet.setBase(path, fromData(value), true)));
  return new Creature(sheet);
}

function isModifier(row: Row): row is ModifierRow {
  return "propertyKey" in row;
}

/** A row as content would hold it. */
function readRow(given: Row, scene: Scene<Sheet>): Row {
  const row = isRecord(given as unknown) ? defined(given) : given;
  if (!isRecord(row as unknown) || !("id" in row || "propertyKey" in row)) {
    throw new GameError(
      `Expected an effect such as {'id': 'might', 'value': 2}, or a modifier, not ${showValue(row)}.`,
    );
  }
  const copy: Row = row.duration === undefined ? row : { ...row, duration: readDuration(row.duration) };
  if (isModifier(copy)) {
    checkShape(copy);
    scene.target.base(copy.propertyKey);
    return copy;
  }
  scene.content.require("effects", String(copy.id));
  return typeof copy.value === "string" && scene.isFormula(copy.value) ? { ...copy, dice: copy.value } : copy;
}

function readDuration(duration: number | string): number | string {
  if (duration === "permanent") return duration;
  const [, whole, fraction = "", unit] = TIME.exec(String(duration).trim().toLowerCase()) ?? [];
  const scale = 1_000n * 10n ** BigInt(fraction.length);
  const seconds = unit ? divide(BigInt(whole + fraction) * MILLISECONDS[unit]!, scale) : duration;
  if (typeof seconds === "number" && seconds >= 0 && seconds < 1e15) return seconds;
  throw new GameError(`A duration is a number of seconds, or a time such as '8s', not ${showValue(duration)}.`);
}

/** Rolls everything, and changes nothing. Each effect falls on the scene's target, whatever its range and group. */
function plan(rows: readonly Row[], scene: Scene<Sheet>, hasSource: boolean) {
  const landings: Landing[] = [];
  for (const row of rows) {
    if (!isModifier(row) && scene.rng.happens(row.percent ?? 100)) {
      landings.push(rollEffect(row, scene, NO_BLOW, hasSource));
    }
  }
  const forGood: Change[] = [];
  const lasting = new Map<number | undefined, Change[]>(); // By duration.
  for (const change of workable(planned(rows.filter(isModifier), scene, true), scene.target)) {
    const { duration } = change.modifier;
    const seconds = typeof duration === "number" && duration > 0 ? duration : undefined;
    if (seconds === undefined && !hasSource) forGood.push(change);
    else lasting.set(seconds, [...(lasting.get(seconds) ?? []), change]);
  }
  const held = landings.filter(({ use, effect }) => stays(use, effect, hasSource)).map(({ changes }) => changes);
  for (const { modifier } of [...lasting.values(), ...held].flat()) {
    const attribute = scene.target.declared.attributes.get(modifier.propertyKey);
    if (attribute?.isPool) {
      throw new RefusalError("unsuitable", `${attribute.id} is a pool, so it cannot be changed for a time.`);
    }
  }
  return { landings, forGood, lasting };
}
