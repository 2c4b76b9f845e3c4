// Counts and spends what a creature carries.

import type { ItemEntry } from "../content/entries.js";
import type { Sheet } from "./sheet.js";

export interface Carried extends ItemEntry {
  readonly id: string;
  readonly quantity: number;
}

export function carried(sheet: Sheet): readonly Carried[] {
  return sheet.fields["inventory"] as Carried[];
}

export function count(sheet: Sheet, itemId: string): number {
  return carried(sheet).find(({ id }) => id === itemId)?.quantity ?? 0;
}

export function spendOne(sheet: Sheet, itemId: string): void {
  const stacks = carried(sheet).map((each) => (each.id === itemId ? { ...each, quantity: each.quantity - 1 } : each));
  sheet.fields = { ...sheet.fields, inventory: stacks.filter(({ quantity }) => quantity > 0) };
}
