// An attack with the weapon in hand, by the project's `[game.attack]`.

import type { Use } from "../content/entries.js";
import { listOf } from "../core/data.js";
import { add, isNum, max, type Num } from "../core/numbers.js";
import type { Random } from "../core/random.js";
import type { Roll } from "../dice/results.js";
import { Scene } from "../rules/formulas.js";
import { weaponSlot } from "../rules/slots.js";
import { Creature } from "./creature.js";
import { definitionOf, UNARMED } from "./definitions.js";
import { HitRolls } from "./hitting.js";
import { count, spendOne } from "./inventory.js";
import { land, type Landing, NO_BLOW, rollEffect } from "./landing.js";
import { type Refusal, refusal, refusalFor } from "./refusals.js";
import type { Sheet } from "./sheet.js";

const REACH = new Map(
  Object.entries({ touch: 1, short: 5, medium: 15, long: 30, extralong: 60, polearm: 2, thrown: 10, missile: 30 }),
);
// These were about putting it on.
const OF_A_COATING = ["target", "range", "group", "percent", "uses"];

export interface AttackOptions {
  /** By default a straight line, where both have an `x` and a `y`. Otherwise everything is in reach. */
  readonly distance?: number | undefined;
}

/** One of the weapon's effects, on the target or on the user. */
export interface Outcome {
  readonly id: string;
  readonly use: Use;
  readonly on: "user" | "target";
  /** Damage is after resistance, and a tick has the middle of its range. */
  readonly amount: number | undefined;
  readonly roll: Roll | undefined;
  readonly saved: boolean;
  readonly negated: boolean;
  readonly critical: boolean;
}

export interface AttackResult {
  /** Set if the rules forbid the attack. Then nothing has changed, not even the dice. A miss is no refusal. */
  readonly refused: Refusal | undefined;
  /** Why it was refused, for the player. */
  readonly reason: string;
  readonly hit: boolean;
  readonly critical: boolean;
  /** The damage dealt at once, or else the healing. */
  readonly amount: number;
  /** The roll to hit. */
  readonly roll: Roll | undefined;
  readonly outcomes: readonly Outcome[];
  /** How long it keeps its user busy. */
  readonly seconds: number;
  /** The ids of the ammunition that it spent. */
  readonly spent: readonly string[];
  /** The two as they are afterwards. */
  readonly user: Creature;
  readonly target: Creature;
}

interface Plan {
  readonly hit: boolean;
  readonly critical: boolean;
  readonly roll: Roll | undefined;
  readonly landings: readonly Landing[];
  readonly seconds: number;
  readonly spent: readonly string[];
}

/**
 * Resolves one attack, from the roll to hit to resistance. It changes nothing but the generator.
 * The user and the target are always two, even where one value stands for both.
 */
export function attack(user: Creature, target: Creature, rng: Random, options: AttackOptions = {}): AttackResult {
  const scene = new Scene(user.sheet.content, rng, user.sheet, target.sheet);
  let plan: Plan;
  try {
    plan = rng.attempt(() => planAttack(scene, options.distance));
  } catch (error) {
    const { code, message } = refusalFor(error);
    const nothing = { hit: false, critical: false, amount: 0, roll: undefined, outcomes: [], seconds: 0, spent: [] };
    return { refused: code, reason: message, ...nothing, user, target };
  }

  const { hit, critical, roll, landings, seconds, spent } = plan;
  const outcomes = landings.map(outcomeOf);
  if (outcomes.some(({ on }) => on === "target")) target = new Creature(target.sheet.draft(rng));
  if (spent.length || outcomes.some(({ on }) => on === "user")) user = new Creature(user.sheet.draft(rng));
  for (const itemId of spent) spendOne(user.sheet, itemId);
  for (const landing of landings) land(landing, fallsOnUser(landing.use) ? user.sheet : target.sheet);
  const amount = Number(totalOf(landings, "damage") ?? totalOf(landings, "healing") ?? 0);
  return { refused: undefined, reason: "", hit, critical, amount, roll, outcomes, seconds, spent, user, target };
}

/** Rolls everything, and changes nothing else. */
function planAttack(scene: Scene<Sheet>, distance: number | undefined): Plan {
  const { content, rng, user, target } = scene;
  const seconds = timeTaken(scene);
  if (target.isDown) throw refusal(content, "target_down", "{who} is down.", { who: target.name });
  const uses = weaponEffects(user);
  const reaches = (use: Use) => isInReach(use, scene, distance);
  const strikes = (use: Use) => !fallsOnUser(use) && reaches(use);
  if (!uses.every(reaches) && !uses.some((use) => canHappen(use) && strikes(use))) {
    throw refusal(content, "range", "{name} is out of range.", { name: target.name });
  }
  ammunition(user, uses.filter(canHappen));

  const drawn = draw(uses, rng);
  const rolls = new HitRolls(scene, drawn);
  const blows = drawn.map((use) => (strikes(use) ? rolls.blow(definitionOf(use, content)) : undefined));
  const struck = drawn.some(strikes) ? blows : [rolls.blow({})];
  const hit = struck.some((blow) => blow);
  const landings: Landing[] = [];
  drawn.forEach((use, index) => {
    const blow = blows[index];
    if (blow) {
      landings.push(rollEffect(use, scene, blow));
    } else if (hit && fallsOnUser(use) && reaches(use)) {
      landings.push(rollEffect(use, new Scene(content, rng, user, user), NO_BLOW));
    }
  });
  const critical = struck.some((blow) => blow?.isCritical);
  return { hit, critical, roll: rolls.roll, landings, seconds, spent: ammunition(user, drawn) };
}

/** Throws if the user cannot act. */
function timeTaken({ content, rng, user }: Scene<Sheet>): number {
  if (user.isDown) throw refusal(content, "down", "{who} is down.", { who: user.name });
  const condition = user.effects.blocking("attacks");
  if (condition) {
    const [name, actions] = [content.words.name("effects", condition.id), content.words.say("attacks")];
    throw refusal(content, "blocked", "{name} stops {who} from using {actions}.", { name, who: user.name, actions });
  }
  const { seconds = 0 } = user.declared.table;
  if (typeof seconds === "number") return seconds;
  return Number(max(0n, new Scene<unknown>(content, rng, user, undefined).amount(seconds, true)));
}

/** The weapon's own, and those that have been put on it. */
function weaponEffects(user: Sheet): readonly Use[] {
  const weapon = user.equipped.get(weaponSlot(user.equipped, user.content) ?? "");
  const { unarmed } = user.declared.attack;
  let uses = weapon?.onAttack?.length ? weapon.onAttack : unarmed === undefined ? [] : [{ id: UNARMED, dice: unarmed }];
  if (!uses.length) throw refusal(user.content, "missing", "{who} holds no weapon.", { who: user.name });
  for (const active of user.effects.counting) {
    if (active.weapon && active.weapon === weapon?.id) {
      uses = [...uses, Object.fromEntries(Object.entries(active.use).filter(([key]) => !OF_A_COATING.includes(key)))];
    }
  }
  return uses;
}

/** Every effect that is certain, and one draw among the others. What their percents leave over is "none". */
function draw(uses: readonly Use[], rng: Random): readonly Use[] {
  if (uses.every(({ percent }) => percent === undefined)) return uses;
  const certain = uses.filter(({ percent = 100 }) => percent >= 100);
  const others = uses.filter(({ percent = 100 }) => percent > 0 && percent < 100);
  if (!others.length) return certain;
  const weights = others.map(({ percent }) => percent!);
  const nothing = Math.max(0, 100 - weights.reduce((total, weight) => total + weight));
  const [drawn] = rng.choices([...others, undefined], [...weights, nothing]);
  return drawn ? [...certain, drawn] : certain;
}

function canHappen({ percent = 100 }: Use): boolean {
  return percent > 0;
}

/** Such an effect needs only that the attack hits. */
function fallsOnUser({ target, range, group }: Use): boolean {
  return target === "weapon" || range === "self" || group === "allies";
}

function isInReach(use: Use, { content, user, target }: Scene<Sheet>, distance: number | undefined): boolean {
  if (use.target === "weapon") return weaponSlot(user.equipped, content) !== undefined;
  const reach = use.range === undefined ? undefined : REACH.get(use.range);
  return reach === undefined || fallsOnUser(use) || (distance ?? straightLine(user, target)) <= reach;
}

function straightLine({ fields: from }: Sheet, { fields: to }: Sheet): number {
  const gap = (axis: string) => (isNum(from[axis]) && isNum(to[axis]) ? Number(from[axis]) - Number(to[axis]) : NaN);
  return Math.sqrt(gap("x") ** 2 + gap("y") ** 2) || 0;
}

/** What these effects spend. Two that name the same thing spend one between them. */
function ammunition(user: Sheet, uses: readonly Use[]): string[] {
  const needed: string[] = [];
  for (const use of uses) {
    const choices = listOf(use.uses);
    if (!choices.length) continue;
    const carried = choices.find((itemId) => count(user, itemId));
    if (carried === undefined) {
      const { words } = user.content;
      const name = words.either(choices.map((id) => words.name("items", id)));
      throw refusal(user.content, "ammunition", "{who} has no {name}.", { who: user.name, name });
    }
    if (!needed.includes(carried)) needed.push(carried);
  }
  return needed;
}

function outcomeOf({ use, amount, roll, saved, negated, critical }: Landing): Outcome {
  const on = fallsOnUser(use) ? "user" : "target";
  const shown = amount === undefined ? undefined : Number(amount);
  return { id: use.id ?? "", use, on, amount: shown, roll, saved, negated, critical };
}

/** Of the effects of one type that do their work at once. Undefined if there are none. */
function totalOf(landings: readonly Landing[], type: string): Num | undefined {
  let total: Num | undefined;
  for (const { effect, weapon, ticks, amount } of landings) {
    if (effect.type === type && !weapon && !ticks) total = add(total ?? 0n, amount ?? 0n);
  }
  return total;
}
