// Loads bundles in a browser, or in Node 18 or later. content.ts is the output of `lootsmith types typescript`.
import type { Bundles, ItemId, Kind, Manifest } from "./content";

async function fetchJson<T>(address: string): Promise<T> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address}: ${response.status}`);
  return response.json();
}

export async function main(data: string): Promise<void> {
  const manifest = await fetchJson<Manifest>(`${data}/manifest.json`);
  if (manifest.formatVersion > 1 || manifest.errors > 0) throw new Error("This build cannot be played.");
  const load = <K extends Kind>(kind: K) => fetchJson<Bundles[K]>(`${data}/${manifest.kinds[kind].file}`);
  const [items, quests] = await Promise.all([load("items"), load("quests")]);

  const starter: ItemId = "armingsword";
  const sword = items[starter];
  console.log(`${sword.name} costs ${sword.cost ?? 0}.`);
  for (const part of sword.crafting?.itemsRequired ?? []) {
    console.log(`It takes ${part.quantity ?? 1} ${items[part.id].name}.`);
  }
  console.log(`A quest gives ${items[quests.thefallenstar.rewards[0].item].name}.`);

  const saved = "shortsword"; // From an old save.
  console.log(`The ${saved} is now the ${manifest.formerIds.items?.[saved] ?? saved}.`);
}
