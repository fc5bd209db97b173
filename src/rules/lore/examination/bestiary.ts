// The party's bestiary: one entry for each kind of creature, which outlives its tokens and its actor.
import { isCreature, type Creature } from "../../../dnd5e/documents";
import { statBlockOf, type StatBlock } from "../../../dnd5e/stat-block";
import { WorldSetting } from "../../../foundry/settings";
import { t } from "../../../foundry/text";
import { Moment } from "../../../rulebook/moment";
import { options } from "./options";
import { dcFor } from "./thresholds";
import * as s from "../../../foundry/schema";

export const NOTES = ["commonName", "temperament", "tactics", "lore"] as const;

export interface Entry extends Partial<Record<(typeof NOTES)[number], string>> {
  id: string;
  /** The id of the actor, and the compendium entry that it is a copy of. Either marks a creature as this kind. */
  actor: string;
  kind: string;
  name: string;
  img: string;
  challenge: number;
  /** The GM's own DC for this kind. */
  dc?: number;
  /** Given by the first Analyze that succeeds. */
  number?: number;
  /** The thresholds met. */
  level: number;
  stats: StatBlock;
}

export const bestiaryChanged = new Moment<[]>();

const stored = new WorldSetting("bestiary", s.unchecked<Entry[]>(), [], { onChange: () => bestiaryChanged.emit() });

export const entries = (): Entry[] => stored.value;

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

/** Stores an entry. For the active GM, in turn with the requests. */
export async function put(entry: Entry): Promise<Entry> {
  const all = entries();
  const index = all.findIndex(({ id }) => id === entry.id);
  if (JSON.stringify(all[index]) !== JSON.stringify(entry))
    await stored.set(index < 0 ? [...all, entry] : all.with(index, entry));
  return entry;
}

export const remove = (id: string): Promise<void> => stored.set(entries().filter((entry) => entry.id !== id));

/** Adds findings to a creature's entry, and brings its stat block up to date. Nothing is ever forgotten. */
export async function record(creature: Creature, { analyzed = false, level = 0 }): Promise<Entry> {
  const [base, old] = [baseOf(creature), entryFor(creature)];
  const or = game.i18n.getListFormatter({ type: "disjunction" });
  const stats = await statBlockOf(base, (damage, weapons) =>
    t("examination.unless", { damage, weapons: or.format(weapons) }),
  );
  return put({
    id: foundry.utils.randomID(),
    ...old,
    actor: base.id ?? "",
    kind: kindOf(base),
    stats,
    name: base.name,
    img: base.img || base.prototypeToken.texture.src || CONST.DEFAULT_TOKEN,
    challenge: challengeOf(base),
    number: old?.number ?? (analyzed ? nextNumber() : undefined),
    level: Math.max(old?.level ?? 0, level),
  });
}
