// Why the rules forbid an action.

import type { Content } from "../content/content.js";
import { LootsmithError } from "../core/errors.js";

export type Refusal =
  | "down"
  | "blocked"
  | "target_down"
  | "missing"
  | "range"
  | "ammunition"
  | "unsuitable"
  /** A formula has no answer, as when it divides by a stat that is 0. */
  | "impossible";

/** Its message is fit to show a player. */
export class RefusalError extends LootsmithError {
  override readonly name = "RefusalError";
  readonly code: Refusal;

  constructor(code: Refusal, reason: string) {
    super(reason);
    this.code = code;
  }
}

/** With its reason in the content's language. */
export function refusal(
  content: Content,
  code: Refusal,
  template: string,
  values: Record<string, string>,
): RefusalError {
  return new RefusalError(code, content.words.say(template, values));
}

/** Any error of the rules as a refusal. Throws any other again. */
export function refusalFor(error: unknown): RefusalError {
  if (!(error instanceof LootsmithError)) throw error;
  return error instanceof RefusalError ? error : new RefusalError("impossible", error.message);
}
