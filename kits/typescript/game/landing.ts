// Plays one effect on one target, in two steps: all that is rolled, and then all that changes.
// Rolling can fail, as by dividing by a stat that is 0. So an action rolls everything first, and can still refuse.

import type { EffectEntry, Formula, Use } from "../content/entries.js";
import { answerOr } from "../core/errors.js";
import { add, divide, isNum, max, min, multiply, type Num, truncate } from "../core/numbers.js";
import type { Roll } from "../dice/results.js";
import { TARGET } from "../dice/syntax.js";
import { AMOUNT, namesIn, type Scene } from "../rules/formulas.js";
import { weaponSlot } from "../rules/slots.js";
import { type Active, ActiveEffects, isCurable } from "./active.js";
import { type Change, make, planned, workable } from "./changes.js";
import { afterResistance, byFormula, type Damage, sharesOf } from "./damage.js";
import { pathTo } from "./declarations.js";
import { changesHealth, definitionOf, endsOf, rollAmount, secondsOf, statOf, stays, ticks } from "./definitions.js";
import type { Sheet } from "./sheet.js";

/** What an attack adds to the damage that its effects deal at once. */
export interface Blow {
  readonly formula: Formula | undefined;
  readonly multiplier: Num;
  readonly isCritical: boolean;
}

export const NO_BLOW: Blow = { formula: undefined, multiplier: 1n, isCritical: false };

/** An effect with all of its dice rolled. Damage has its final amount. */
export interface Landing {
  readonly use: Use;
  readonly effect: EffectEntry;
  /** For an effect put on a weapon, the slot that the user holds it in. */
  readonly weapon: string | undefined;
  amount: Num | undefined;
  roll: Roll | undefined;
  saved: boolean;
  negated: boolean;
  critical: boolean;
  ticks: boolean;
  changes: readonly Change[];
}

/** From the effect's amount on: a critical, the `damage` formula, a saving throw and resistance. */
export function rollEffect(use: Use, scene: Scene<Sheet>, blow = NO_BLOW, isHeld = false, maySave = true): Landing {
  const { content, user, target } = scene;
  const { amount, roll } = rollAmount(use, scene);
  const effect = definitionOf(use, content);
  const weapon = use.target === "weapon" ? weaponSlot(user.equipped, content) : undefined;
  const landing: Landing = {
    use,
    effect,
    weapon,
    amount,
    roll,
    saved: false,
    negated: false,
    critical: false,
    ticks: false,
    changes: [],
  };
  if (weapon && effect.type !== "bonus") return landing;

  const doesTick = ticks(use, effect, isHeld);
  let damage: Damage | undefined;
  if (effect.type === "damage" && !doesTick) {
    const raised = { amount: multiply(amount ?? 0n, blow.multiplier), shares: sharesOf(roll, effect.damageType) };
    damage = byFormula(raised, effect.damage ?? blow.formula, scene);
  }
  const save = maySave ? thrownSave(use, scene) : undefined;
  landing.saved = save !== undefined;
  if (save === "negate") return { ...landing, amount: damage || amount !== undefined ? 0n : undefined, negated: true };

  if (damage) {
    landing.amount = afterResistance(target, save ? { ...damage, amount: divide(damage.amount, 2n) } : damage, use);
    landing.critical = blow.isCritical;
  } else if (doesTick) {
    const usual = usualAmount(use, scene);
    landing.amount = save ? divide(usual, 2n) : usual;
    landing.roll = undefined;
    landing.ticks = true;
  } else if (save && amount !== undefined) {
    landing.amount = typeof amount === "bigint" ? truncate(divide(amount, 2n)) : amount / 2;
  }
  landing.changes = changesOf(effect, damage || doesTick ? amount : landing.amount, scene);
  if (doesTick) demandStatsForTicks(use, effect, scene);
  return landing;
}

/** An effect's bonus and its modifiers. */
export function changesOf(effect: EffectEntry, amount: Num | undefined, scene: Scene<Sheet>): readonly Change[] {
  const propertyKey = effect.type === "bonus" ? statOf(effect) : undefined;
  const changes: Change[] = [];
  if (propertyKey && amount !== undefined) {
    changes.push({ modifier: { propertyKey, operation: "inc", value: amount }, value: amount });
  }
  if (effect.modifiers) changes.push(...planned(effect.modifiers, scene.giving(AMOUNT, amount || 0n), true));
  return workable(changes, scene.target);
}

/** `target` is the draft to change. `source` is the game's name for it, and `holding` what it lasts with. */
export function land(landing: Landing, target: Sheet, source?: string, holding?: string): void {
  const { use, effect, amount, changes, saved, ticks } = landing;
  const isHeld = source !== undefined || holding !== undefined;
  if (landing.negated || (target.isDown && !isHeld && !effect.revives && effect.type !== "custom")) return;
  const seconds = holding ? undefined : secondsOf(use, effect);
  const active = { id: use.id ?? "", use, effect, amount, changes, saved, ticks, seconds, source, holding };
  if (landing.weapon && effect.type !== "bonus") {
    return start(target, { ...active, weapon: target.equipped.get(landing.weapon)?.id ?? "" });
  }
  const { removes } = effect;
  if (removes) endWhere(target, (each) => removes.includes(each.id) && isCurable(each));
  if (changesHealth(effect) && !ticks && !holding) changeHealth(effect, amount ?? 0n, target);
  if (effect.revives && !holding && target.isDown) target.add(target.declared.health.path, 1n);
  const isDone = changesHealth(effect) && !(ticks || changes.length || holding || effect.blocks);
  if (!isDone && stays(use, effect, isHeld)) start(target, active);
  else if (changes.length) answerOr(() => make(changes, target), undefined); // Together they may overflow.
}

export function start(target: Sheet, active: Active): void {
  target.changing(() => (target.effects = target.effects.plus(active)));
}

/** False if nothing ended. */
export function endWhere(target: Sheet, test: (active: Active) => unknown): boolean {
  if (!target.effects.all.some(test)) return false;
  target.changing(() => (target.effects = new ActiveEffects(target.effects.all.filter((active) => !test(active)))));
  return true;
}

/** Or the attribute that the effect names in its place. */
function changeHealth(effect: EffectEntry, amount: Num, target: Sheet): void {
  const health = target.declared.health.path;
  const path = statOf(effect) ?? health;
  if (effect.type !== "damage") {
    if (effect.revives || !target.isDown) target.add(path, max(0n, amount));
  } else if (!target.isDown) {
    target.add(path, -amount);
    if (amount > 0 && path === health) endWhere(target, (active) => active.effect.endsOnDamage && isCurable(active));
  }
}

/** Makes the target's saving throw: d20 plus its attribute. Gives the `saveEffect` if it passes. */
function thrownSave({ savingThrows: save, target }: Use, scene: Scene<Sheet>): string | undefined {
  if (save?.value === undefined || save.allowed === false || target === "weapon") return undefined;
  const needed = scene.amount(save.value);
  const die = scene.rng.randint(1n, 20n);
  const rating = scene.target.valueAt(pathTo(save.attribute ?? ""));
  return add(die, isNum(rating) ? rating : 0n) >= needed ? (save.saveEffect ?? "negate") : undefined;
}

/** What `strongest` compares ticks by, so that a lucky roll cannot put a weak poison over a strong one. */
function usualAmount(use: Use, scene: Scene): Num {
  const ends = endsOf(use).flatMap((formula) => scene.foresee(formula) ?? []);
  return ends.length ? divide(add(ends.reduce(min), ends.reduce(max)), 2n) : 0n;
}

/** A tick reads its user's stats as they were when it began, so it cannot begin without them. */
function demandStatsForTicks(use: Use, effect: EffectEntry, scene: Scene): void {
  for (const name of [...endsOf(use), effect.damage].flatMap(namesIn).sort()) {
    if (name !== AMOUNT && !name.startsWith(TARGET)) scene.value(name);
  }
}
