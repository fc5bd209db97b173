// The party's bestiary: one entry for each kind of creature, which outlives its tokens and its actor.
import { GameEvent } from "../../../core/events";
import { isCreature, type Creature } from "../../../dnd5e/documents";
import { statBlockOf, statBlockSchema, type StatBlock } from "../../../dnd5e/stat-block";
import * as s from "../../../foundry/schema";
import { SettingList } from "../../../foundry/settings";
import { t } from "../../../foundry/text";
import { options } from "./options";
import { dcFor } from "./thresholds";

export const NOTES = ["commonName", "temperament", "tactics", "lore"] as const;

export const entrySchema = s.object({
  id: s.string(),
  /** The id of the actor, and the compendium entry that it is a copy of. Either marks a creature as this kind. */
  actor: s.string(),
  kind: s.string(),
  name: s.string(),
  img: s.string(),
  challenge: s.number(),
  /** The GM's own DC for this kind. */
  dc: s.optional(s.number()),
  /** Given by the first Analyze that succeeds. */
  number: s.optional(s.integer()),
  /** The thresholds met. */
  level: s.integer({ min: 0 }),
  commonName: s.optional(s.string()),
  temperament: s.optional(s.string()),
  tactics: s.optional(s.string()),
  lore: s.optional(s.string()),
});

export type Entry = s.Infer<typeof entrySchema>;

export const bestiaryChanged = new GameEvent<[]>();

const onChange = (): void => bestiaryChanged.emit();

// A stat block lies apart from its entry, at the same index, so that a note is sent without it.
const storedEntries = new SettingList("beast", entrySchema, { onChange });
const storedStats = new SettingList("beastStats", statBlockSchema, { onChange });

export const entries = (): Entry[] => storedEntries.values.filter((entry) => entry !== undefined);

const indexOf = (id: string): number => storedEntries.values.findIndex((entry) => entry?.id === id);

export const statsOf = ({ id }: Entry): StatBlock | undefined => storedStats.valueAt(indexOf(id));

export const isDiscovered = ({ number, level }: Entry): boolean => !!number || level > 0;

/** The stat block that an unlinked token was made from. */
function baseOf(creature: Creature): Creature {
  const base = creature.token?.baseActor;
  return isCreature(base) ? base : creature;
}

/** A copy that the GM has renamed is a kind of its own. */
function kindOf(base: Creature): string {
  const source = base._stats.compendiumSource;
  return source ? `${source} ${base.name}` : base.uuid;
}

export function entryFor(creature: Creature): Entry | undefined {
  const base = baseOf(creature);
  return entries().find(({ actor, kind }) => actor === base.id || kind === kindOf(base));
}

const challengeOf = ({ system: { details } }: Creature): number => details.cr ?? details.level ?? 0;

export const dcOf = (creature: Creature): number =>
  entryFor(creature)?.dc ?? dcFor(options().baseDC, challengeOf(baseOf(creature)));

export const nextNumber = (): number => Math.max(0, ...entries().map(({ number }) => number ?? 0)) + 1;

/** For the active GM, in turn with the requests. An entry is stored last, so none is ever without its stat block. */
export async function addAll(added: { entry: Entry; stats: StatBlock }[]): Promise<void> {
  const first = storedEntries.values.length;
  await Promise.all(added.map(({ stats }, offset) => storedStats.setAt(first + offset, stats)));
  for (const [offset, { entry }] of added.entries()) await storedEntries.setAt(first + offset, entry);
}

/** Stores changes to an entry that exists. */
export const put = (entry: Entry): Promise<void> => storedEntries.setAt(indexOf(entry.id), entry);

export async function remove({ id }: Entry): Promise<void> {
  const index = indexOf(id);
  await storedEntries.setAt(index, undefined);
  await storedStats.setAt(index, undefined);
}

/** A creature's entry brought up to date, or a new one with nothing found yet. It is not stored. */
export function entryOf(creature: Creature): Entry {
  const base = baseOf(creature);
  return {
    id: foundry.utils.randomID(),
    level: 0,
    ...entryFor(creature),
    actor: base.id ?? "",
    kind: kindOf(base),
    name: base.name,
    img: base.img || base.prototypeToken.texture.src || CONST.DEFAULT_TOKEN,
    challenge: challengeOf(base),
  };
}

export function readStats(creature: Creature): Promise<StatBlock> {
  const or = game.i18n.getListFormatter({ type: "disjunction" });
  return statBlockOf(baseOf(creature), (damage, weapons) =>
    t("examination.unless", { damage, weapons: or.format(weapons) }),
  );
}

/** Stores an entry, new or not, with its creature's stat block as it is now. */
export async function store(entry: Entry, creature: Creature): Promise<void> {
  const stats = await readStats(creature);
  const index = indexOf(entry.id);
  if (index < 0) return addAll([{ entry, stats }]);
  await storedStats.setAt(index, stats);
  await put(entry);
}

/** An entry's findings with these added. Nothing is ever forgotten. */
export const findingsWith = (entry: Entry, { analyzed = false, level = 0 }): Pick<Entry, "number" | "level"> => ({
  number: entry.number ?? (analyzed ? nextNumber() : undefined),
  level: Math.max(entry.level, level),
});
