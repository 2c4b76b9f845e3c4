// The errors that several parts of the kit throw.

import { quote } from "./text.js";

/** Catch this to catch anything that the rules refuse. */
export class LootsmithError extends Error {
  override readonly name: string = "LootsmithError";
  /** @internal Whether arithmetic has no answer for the stats at hand, as when it divides by one that is 0. */
  readonly hasNoAnswer: boolean;

  constructor(message: string, hasNoAnswer = false) {
    super(message);
    this.hasNoAnswer = hasNoAnswer;
  }
}

/** The build cannot be played as a game, or a call names something that cannot be in one. */
export class GameError extends LootsmithError {
  override readonly name = "GameError";
}

/** A modifier or a condition is malformed, or its arithmetic has no answer. */
export class ModifierError extends LootsmithError {
  override readonly name = "ModifierError";
}

/** A property is missing, cannot be changed or is not a number. */
export class PathError extends LootsmithError {
  override readonly name = "PathError";
  readonly path: string;

  constructor(path: string, problem = "does not exist") {
    super(`The property '${path}' ${problem}.`);
    this.path = path;
  }
}

/** The content has no entry of this kind and id. */
export class UnknownEntryError extends LootsmithError {
  override readonly name = "UnknownEntryError";
  readonly kind: string;
  readonly id: string;

  constructor(kind: string, id: string) {
    super(`The content has nothing in ${kind} with the id ${quote(id)}.`);
    this.kind = kind;
    this.id = id;
  }
}

/** What `work` gives, or the fallback if the rules refuse it. */
export function orElse<T>(work: () => T, fallback: T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof LootsmithError) return fallback;
    throw error;
  }
}

/** What `work` gives, or the fallback if its arithmetic has no answer. */
export function answerOr<T>(work: () => T, fallback: T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof LootsmithError && error.hasNoAnswer) return fallback;
    throw error;
  }
}
