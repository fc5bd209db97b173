// The party's bestiary has one entry for each kind of creature. An entry outlives its tokens and its actor.
import { GameEvent } from "../../../core/events";
import { isCreature, type Creature } from "../../../dnd5e/documents";
import { statBlockOf, statBlockSchema, type StatBlock } from "../../../dnd5e/stat-block";
import * as s from "../../../foundry/schema";
import { SettingList } from "../../../foundry/settings";
import { eitherOf, t } from "../../../foundry/text";
import { options } from "./options";
import { dcFor } from "./thresholds";

export const NOTE_FIELDS = ["commonName", "temperament", "tactics", "lore"] as const;

export const entrySchema = s.object({
  id: s.string(),
  /** A creature belongs to the entry if its base actor has this id, or if `kindOf` gives this `kind`. */
  actor: s.string(),
  kind: s.string(),
  name: s.string(),
  img: s.string(),
  challenge: s.number(),
  /** Overrides the DC that follows from the challenge rating. */
  dc: s.optional(s.number()),
  /** The first successful Analyze assigns this number. */
  number: s.optional(s.integer()),
  /** How many Scrutinize thresholds have been met. */
  level: s.integer({ min: 0 }),
  commonName: s.optional(s.string()),
  temperament: s.optional(s.string()),
  tactics: s.optional(s.string()),
  lore: s.optional(s.string()),
});

export type BestiaryEntry = s.Infer<typeof entrySchema>;

export interface Discovery {
  analyzed?: boolean;
  level?: number;
}

export const bestiaryChanged = new GameEvent<[]>();

const onChange = (): void => bestiaryChanged.emit();

// A stat block is stored apart from its entry, at the same index, so that editing a note does not send it again.
const storedEntries = new SettingList("beast", entrySchema, { onChange });
const storedStats = new SettingList("beastStats", statBlockSchema, { onChange });

export const bestiaryEntries = (): BestiaryEntry[] => storedEntries.values.filter((entry) => entry !== undefined);

export const entryWithId = (id: string): BestiaryEntry | undefined =>
  bestiaryEntries().find((entry) => entry.id === id);

const indexOf = (id: string): number => storedEntries.values.findIndex((entry) => entry?.id === id);

export const statsOf = ({ id }: BestiaryEntry): StatBlock | undefined => storedStats.valueAt(indexOf(id));

export const isDiscovered = ({ number, level }: BestiaryEntry): boolean => !!number || level > 0;

function baseOf(creature: Creature): Creature {
  const base = creature.token?.baseActor;
  return isCreature(base) ? base : creature;
}

/** A compendium creature that the GM has renamed counts as a different kind. */
function kindOfCreature(base: Creature): string {
  const source = base._stats.compendiumSource;
  return source ? `${source} ${base.name}` : base.uuid;
}

export function entryFor(creature: Creature): BestiaryEntry | undefined {
  const base = baseOf(creature);
  return bestiaryEntries().find(({ actor, kind }) => actor === base.id || kind === kindOfCreature(base));
}

const challengeOf = ({ system: { details } }: Creature): number => details.cr ?? details.level ?? 0;

export const examinationDC = (creature: Creature): number =>
  entryFor(creature)?.dc ?? dcFor(options().baseDC, challengeOf(baseOf(creature)));

export const nextNumber = (): number => Math.max(0, ...bestiaryEntries().map(({ number }) => number ?? 0)) + 1;

/** Call this on the active GM's client, in the request queue. Stat blocks go first, so that no entry lacks one. */
export async function addEntries(added: { entry: BestiaryEntry; stats: StatBlock }[]): Promise<void> {
  const first = storedEntries.values.length;
  await Promise.all(added.map(({ stats }, offset) => storedStats.setAt(first + offset, stats)));
  for (const [offset, { entry }] of added.entries()) await storedEntries.setAt(first + offset, entry);
}

export const updateEntry = (entry: BestiaryEntry): Promise<void> => storedEntries.setAt(indexOf(entry.id), entry);

export async function removeEntry({ id }: BestiaryEntry): Promise<void> {
  const index = indexOf(id);
  await storedEntries.setAt(index, undefined);
  await storedStats.setAt(index, undefined);
}

/** Builds an up-to-date entry for a creature, or a blank one, without storing it. */
export function entryOf(creature: Creature): BestiaryEntry {
  const base = baseOf(creature);
  return {
    id: foundry.utils.randomID(),
    level: 0,
    ...entryFor(creature),
    actor: base.id ?? "",
    kind: kindOfCreature(base),
    name: base.name,
    img: base.img || base.prototypeToken.texture.src || CONST.DEFAULT_TOKEN,
    challenge: challengeOf(base),
  };
}

export function readStats(creature: Creature): Promise<StatBlock> {
  return statBlockOf(baseOf(creature), (damage, weapons) =>
    t("examination.unless", { damage, weapons: eitherOf(weapons) }),
  );
}

/** Stores a new or existing entry together with the creature's current stat block. */
export async function storeEntry(entry: BestiaryEntry, creature: Creature): Promise<void> {
  const stats = await readStats(creature);
  const index = indexOf(entry.id);
  if (index < 0) return addEntries([{ entry, stats }]);
  await storedStats.setAt(index, stats);
  await updateEntry(entry);
}

/** Adds findings to those of an entry. A worse result never lowers them. */
export const mergeFindings = (
  entry: BestiaryEntry,
  { analyzed = false, level = 0 },
): Pick<BestiaryEntry, "number" | "level"> => ({
  number: entry.number ?? (analyzed ? nextNumber() : undefined),
  level: Math.max(entry.level, level),
});
