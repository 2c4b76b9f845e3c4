// The rules of a Lootsmith game. The same seed gives the same results as in Python, draw for draw.
// What this file exports is public. `lootsmith kit typescript` wrote this folder, so keep your changes elsewhere.

export * from "./generated/types.js";

export { Content, type ModifierMethod } from "./content/content.js";
export { BundleError, load, loadSync, type LoadOptions } from "./content/loader.js";
export { GameError, LootsmithError, ModifierError, PathError, UnknownEntryError } from "./core/errors.js";
export type { Num } from "./core/numbers.js";
export { Random, type RandomState, type RandomSeed } from "./core/random.js";
export { parse } from "./dice/parser.js";
export { Roll, type RollTerm } from "./dice/results.js";
export { roll } from "./dice/rolling.js";
export { DiceError, type Expression } from "./dice/syntax.js";
export type { ActiveEffect } from "./game/active.js";
export { apply, remove, setBase, type ApplyOptions } from "./game/applying.js";
export { attack, type AttackOptions, type AttackResult, type Outcome } from "./game/attack.js";
export { Creature } from "./game/creature.js";
export { RefusalError, type Refusal } from "./game/refusals.js";
export { spawn, type SpawnOptions } from "./game/spawning.js";
export { met, unmet } from "./rules/requirements.js";
export { loot, rollTreasure, TreasureError, type ItemDrop } from "./rules/treasure.js";
