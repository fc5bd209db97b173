// Format 1 kept the whole bestiary in one setting.
import { defineMigration } from "../../../core/consequences/migrations";
import { enqueue } from "../../../core/requests";
import { isCreature } from "../../../dnd5e/documents";
import { featuresOf, statBlockSchema, type StatBlock } from "../../../dnd5e/stat-block";
import { read } from "../../../foundry/lookup";
import { showFailure } from "../../../foundry/notify";
import * as s from "../../../foundry/schema";
import { WorldSetting } from "../../../foundry/settings";
import { addAll, entries, entrySchema, type Entry } from "./bestiary";

/** A macro may still write entries here, as to restore a copy. */
const wholeBestiary = new WorldSetting("bestiary", s.list(s.anything()), [], {
  onChange() {
    if (game.ready && game.user.isActiveGM) enqueue(splitBestiary).catch(showFailure);
  },
});

type OldEntry = Entry & { stats: StatBlock };

const isOldEntry = (value: unknown): value is OldEntry =>
  entrySchema.isValid(value) && statBlockSchema.isValid(read(value, "stats"));

/** Its features were stored with their Secret blocks, so they are read again where the actor remains. */
async function withoutSecrets({ stats, ...entry }: OldEntry): Promise<{ entry: Entry; stats: StatBlock }> {
  const actor = game.actors.get(entry.actor);
  const fresh = isCreature(actor) ? await featuresOf(actor) : [];
  const features = stats.features.map((old) => fresh.find(({ name }) => name === old.name) ?? old);
  return { entry, stats: { ...stats, features } };
}

async function splitBestiary(): Promise<void> {
  const readable = wholeBestiary.value.filter(isOldEntry);
  if (!readable.length) return;
  const moved = new Set(entries().map(({ id }) => id));
  const left = readable.filter(({ id }) => !moved.has(id));
  await addAll(await Promise.all(left.map(withoutSecrets)));
  // What cannot be read stays where it is.
  await wholeBestiary.set(wholeBestiary.value.filter((value) => !isOldEntry(value)));
}

defineMigration({ number: 2, run: splitBestiary });
