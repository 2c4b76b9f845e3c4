// Rolls to hit, and for a critical.

import type { AttackTable, EffectEntry, Formula, Use } from "../content/entries.js";
import { add, type Num, sum, tidy } from "../core/numbers.js";
import type { Roll } from "../dice/results.js";
import type { Rolled, Scene } from "../rules/formulas.js";
import { pathTo } from "./declarations.js";
import type { Blow } from "./landing.js";
import type { Sheet } from "./sheet.js";

interface Test {
  readonly formula: Formula | undefined;
  readonly against: Formula | undefined;
  readonly rolled: Rolled | undefined;
  readonly blow: Blow | undefined;
}

/** One attack's rolls. Effects share a roll, unless one has a `roll` or an `against` of its own. */
export class HitRolls {
  /** The first that was made. */
  roll: Roll | undefined;
  private readonly scene: Scene<Sheet>;
  private readonly table: AttackTable;
  private readonly uses: readonly Use[];
  private readonly tests: Test[] = [];
  private isLucky: boolean | undefined;

  constructor(scene: Scene<Sheet>, uses: readonly Use[]) {
    this.scene = scene;
    this.table = scene.user.declared.attack;
    this.uses = uses;
  }

  /** Undefined for a miss. */
  blow({ roll: formula = this.table.roll, against = this.table.against }: EffectEntry): Blow | undefined {
    const made = this.tests.find((test) => test.formula === formula && test.against === against);
    if (made) return made.blow;
    let rolled = this.tests.find((test) => test.formula === formula)?.rolled;
    if (formula !== undefined) rolled ??= this.withToHit().roll(formula, true);
    this.roll ??= rolled?.roll;
    const blow = this.test(rolled, against);
    this.tests.push({ formula, against, rolled, blow });
    return blow;
  }

  private test(rolled: Rolled | undefined, against: Formula | undefined): Blow | undefined {
    const { scene, table } = this;
    let isCritical = false;
    if (rolled?.roll && table.critical_on !== undefined) {
      isCritical = natural(rolled.roll) >= scene.amount(table.critical_on, true);
    }
    if (rolled && !isCritical && against !== undefined && rolled.amount < scene.amount(against, true)) return undefined;
    if (!isCritical && table.critical_chance !== undefined) {
      isCritical = this.isLucky ??= scene.rng.happens(scene.amount(table.critical_chance, true));
    }
    const multiplier = isCritical ? scene.amount(table.critical_multiplier ?? 2, true) : 1n;
    return { formula: table.damage, multiplier, isCritical };
  }

  /** `toHit` raises the user's attributes for this roll. Of two effects that name one, the first counts. */
  private withToHit(): Scene<Sheet> {
    let { scene } = this;
    if (!this.uses.some((use) => use.toHit)) return scene;
    const bonuses = this.uses.flatMap((use) => Object.entries(use.toHit ?? {}));
    for (const [name, path] of scene.content.variables) {
      const bonus = bonuses.find(([attribute]) => pathTo(attribute) === path)?.[1];
      if (bonus !== undefined) scene = scene.giving(name, add(this.scene.value(name), tidy(bonus)));
    }
    return scene;
  }
}

/** What the dice of the roll's first term show. */
function natural(roll: Roll): Num {
  const first = roll.exact.terms[0];
  return first ? sum(first.faces.filter((_, index) => first.kept[index])) : 0n;
}
