// Takes a new creature up its class path.

import type { ClassPathEntry, ModifierRow } from "../content/entries.js";
import { listOf } from "../core/data.js";
import { answerOr, GameError } from "../core/errors.js";
import { Scene } from "../rules/formulas.js";
import { make, planned, workable } from "./changes.js";
import type { Sheet } from "./sheet.js";

const MAX_GENERATED = 1_000;

interface Level {
  readonly number: number;
  readonly modifiers: readonly ModifierRow[];
}

/** An entry's values are those at its own level, so only higher ones are gained. */
export function gainLevels(sheet: Sheet, path: ClassPathEntry, own: number, wanted: number): void {
  const levels = levelsOf(path);
  const start = levels.filter(({ number }) => number <= Math.min(own, wanted)).pop() ?? levels[0]!;
  sheet.classSkills = skillsAt(path, start.number);
  for (const { number, modifiers } of levels) {
    if (number <= start.number || number > wanted) continue;
    sheet.levelling(() => {
      sheet.setBase("level", number); // First, so that LVL is the level reached.
      if (number > own) for (const modifier of modifiers) gain(sheet, modifier);
    });
    sheet.changing(() => (sheet.classSkills = skillsAt(path, number)));
  }
}

/** A level cannot be refused, so a modifier that has no answer is left out. */
function gain(sheet: Sheet, modifier: ModifierRow): void {
  const scene = new Scene(sheet.content, sheet.rng, sheet, sheet);
  const rolled = () => answerOr(() => workable(planned([modifier], scene, false), sheet), []);
  make(sheet.forChangeTo(modifier.propertyKey, rolled), sheet);
}

/** From the lowest. With `autoFillRanges`, each missing level repeats the modifiers of the one below. */
function levelsOf(path: ClassPathEntry): Level[] {
  const written = (path.levels ?? [])
    .map(({ level, key, modifiers = [] }) => ({ number: level ?? key ?? NaN, modifiers }))
    .sort((a, b) => a.number - b.number);
  const missing = (written[written.length - 1]?.number ?? NaN) - (written[0]?.number ?? NaN) + 1 - written.length;
  if (!(missing >= 0) || (path.autoFillRanges && missing > MAX_GENERATED)) {
    throw new GameError(`The levels of the class path '${path.id}' are faulty. 'lootsmith check' says how.`);
  }
  if (!path.autoFillRanges) return written;
  return written.flatMap(({ number, modifiers }, index) => {
    const length = (written[index + 1]?.number ?? number + 1) - number;
    return Array.from({ length }, (_, step) => ({ number: number + step, modifiers }));
  });
}

function skillsAt({ skillsByLevel = {} }: ClassPathEntry, level: number): string[] {
  const reached = Object.entries(skillsByLevel).filter(([number]) => Number(number) <= level);
  return [...new Set(reached.sort(([a], [b]) => Number(a) - Number(b)).flatMap(([, skills]) => listOf(skills)))];
}
