// Format 1 kept the whole bestiary in one setting.
import { defineMigration } from "../../../core/consequences/migrations";
import { enqueue } from "../../../core/requests";
import { isCreature } from "../../../dnd5e/documents";
import { featuresOf, statBlockSchema, type StatBlock } from "../../../dnd5e/stat-block";
import { read } from "../../../foundry/lookup";
import { showFailure } from "../../../foundry/notify";
import * as s from "../../../foundry/schema";
import { WorldSetting } from "../../../foundry/settings";
import { addEntries, bestiaryEntries, entrySchema, type BestiaryEntry } from "./bestiary";

/** A macro may still write entries here, for example to restore a backup. */
const wholeBestiary = new WorldSetting("bestiary", s.list(s.anything()), [], {
  onChange() {
    if (game.ready && game.user.isActiveGM) enqueue(splitBestiary).catch(showFailure);
  },
});

type OldEntry = BestiaryEntry & { stats: StatBlock };

const isOldEntry = (value: unknown): value is OldEntry =>
  entrySchema.isValid(value) && statBlockSchema.isValid(read(value, "stats"));

/** Format 1 stored features with their secret sections, so they are read again if the actor still exists. */
async function withoutSecrets({ stats, ...entry }: OldEntry): Promise<{ entry: BestiaryEntry; stats: StatBlock }> {
  const actor = game.actors.get(entry.actor);
  const fresh = isCreature(actor) ? await featuresOf(actor) : [];
  const features = stats.features.map((old) => fresh.find(({ name }) => name === old.name) ?? old);
  return { entry, stats: { ...stats, features } };
}

async function splitBestiary(): Promise<void> {
  const readable = wholeBestiary.value.filter(isOldEntry);
  if (!readable.length) return;
  const moved = new Set(bestiaryEntries().map(({ id }) => id));
  const left = readable.filter(({ id }) => !moved.has(id));
  await addEntries(await Promise.all(left.map(withoutSecrets)));
  // Invalid entries stay in the old setting.
  await wholeBestiary.set(wholeBestiary.value.filter((value) => !isOldEntry(value)));
}

defineMigration({ number: 2, run: splitBestiary });
