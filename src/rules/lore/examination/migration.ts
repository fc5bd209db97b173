// Format 1 kept the whole bestiary in one setting.
import { isCreature } from "../../../dnd5e/documents";
import { featuresOf, statBlockSchema, type StatBlock } from "../../../dnd5e/stat-block";
import { read } from "../../../foundry/lookup";
import * as s from "../../../foundry/schema";
import { WorldSetting } from "../../../foundry/settings";
import { defineMigration } from "../../../play/consequences/migrations";
import { entries, entrySchema, put, type Entry } from "./bestiary";

const wholeBestiary = new WorldSetting("bestiary", s.list(s.anything()), []);

const isOldEntry = (value: unknown): value is Entry & { stats: StatBlock } =>
  entrySchema.fits(value) && statBlockSchema.fits(read(value, "stats"));

/** Its features were stored with their Secret blocks, so they are read again where the actor remains. */
async function withoutSecrets(stats: StatBlock, actorId: string): Promise<StatBlock> {
  const actor = game.actors.get(actorId);
  const fresh = isCreature(actor) ? await featuresOf(actor) : [];
  return { ...stats, features: stats.features.map((old) => fresh.find(({ name }) => name === old.name) ?? old) };
}

async function splitBestiary(): Promise<void> {
  const readable = wholeBestiary.value.filter(isOldEntry);
  if (!readable.length) return;
  const moved = new Set(entries().map(({ id }) => id));
  for (const { stats, ...entry } of readable)
    if (!moved.has(entry.id)) await put(entry, await withoutSecrets(stats, entry.actor));
  // What cannot be read stays where it is.
  await wholeBestiary.set(wholeBestiary.value.filter((value) => !isOldEntry(value)));
}

defineMigration({ number: 2, run: splitBestiary });
