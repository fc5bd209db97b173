import type { Consequence } from "../../../core/consequences/consequence";
import { defineWrite, isSame, writeProgressOf } from "../../../core/consequences/writes/kind";
import { GameEvent } from "../../../core/events";
import type { Creature } from "../../../dnd5e/documents";
import { currentFormAt, originalOf } from "../../../dnd5e/transformation";
import { Flag } from "../../../foundry/flags";
import { refuse } from "../../../foundry/notify";
import * as s from "../../../foundry/schema";
import { WorldSetting } from "../../../foundry/settings";
import { t } from "../../../foundry/text";
import { nameOf } from "../../../game/creatures/names";
import { fallOf } from "../../../game/dying";
import { isSpell, riteDC, SPELLS, type RiteKind, type RiteSpell } from "./odds";
import { options } from "./options";

/** A person without an actor only has a name. */
const personFields = { actor: s.optional(s.string()), name: s.string() };
const personSchema = s.object(personFields);

/** The check that the GM sets. `trait` is "skill:" or "tool:" followed by an id. */
export const checkFields = { trait: s.string(), ability: s.string(), dc: s.number() };

const contributionSchema = s.object({
  ...personFields,
  id: s.string(),
  approach: s.string(),
  how: s.string(),
  check: s.optional(s.object(checkFields)),
  total: s.optional(s.number()),
  /** What is compared with the DC, if that is not the total. */
  score: s.optional(s.number()),
  /** The id of the roll's message. */
  roll: s.optional(s.string()),
});

const endingSchema = s.object({
  returned: s.boolean(),
  /** How often the character had returned before this rite. */
  returns: s.number(),
  total: s.optional(s.number()),
  dc: s.optional(s.number()),
  /** False if a failed communal rite may be tried again. */
  isFinal: s.optional(s.boolean()),
});

export const riteSchema = s.object({
  id: s.string(),
  spell: s.where(isSpell),
  fallen: personSchema,
  caster: personSchema,
  ability: s.string(),
  /** The id of the spell's usage card. */
  casting: s.optional(s.string()),
  contributions: s.list(contributionSchema),
  ending: s.optional(endingSchema),
});

export type Person = s.Infer<typeof personSchema>;
export type Contribution = s.Infer<typeof contributionSchema>;
export type Rite = s.Infer<typeof riteSchema>;

export const timesRaisedFlag = new Flag("returns", s.number());
export const noRapidFlag = new Flag("noRapidRite", s.boolean());
export const soulLostFlag = new Flag("soulLost", s.boolean());

export const ritesChanged = new GameEvent<[]>();

const stored = new WorldSetting("rites", s.list(riteSchema), [], { onChange: () => ritesChanged.emit() });

export const openRites = (): Rite[] => stored.value.filter(({ ending }) => !ending);

export const findRite = (id: string): Rite | undefined => stored.value.find((rite) => rite.id === id);

export const requireOpenRite = (id: string): Rite =>
  openRites().find((rite) => rite.id === id) ?? refuse("resurrection.over");

/** A rite that has ended is kept for its window, until the same character's next rite. */
const saveRite = (rite: Rite): Promise<void> =>
  stored.set([...stored.value.filter(({ fallen }) => fallen.actor !== rite.fallen.actor), rite]);

export const removeRite = (id: string): Promise<void> => stored.set(stored.value.filter((rite) => rite.id !== id));

const riteOf = ({ actor }: Person): Rite | undefined => stored.value.find(({ fallen }) => fallen.actor === actor);

const riteWriteSchema = s.object({
  kind: s.string(),
  fallen: personSchema,
  from: s.optional(riteSchema),
  to: s.optional(riteSchema),
});

/** This writes one character's rite, so that Undo does not affect the others. */
const riteWrite = defineWrite<s.Infer<typeof riteWriteSchema>>("rite", {
  schema: riteWriteSchema,
  apply: ({ from, to }) => (to ? saveRite(to) : removeRite(from?.id ?? "")),
  progress: ({ fallen, from, to }) => writeProgressOf(riteOf(fallen), from, to),
  inverse(write) {
    if (!isSame(riteOf(write.fallen), write.to)) refuse("resurrection.goneOn", { name: write.fallen.name });
    return [{ ...write, from: write.to, to: write.from }];
  },
  isAllowedFor: () => false,
});

export const planSaveRite = (consequence: Consequence, rite: Rite): Consequence =>
  consequence.write(riteWrite({ fallen: rite.fallen, from: riteOf(rite.fallen), to: rite }));

export const participantOf = (actor: Creature): Person => ({ actor: originalOf(actor).uuid, name: nameOf(actor) });

export const actorOfParticipant = ({ actor }: Partial<Person>): Creature | undefined => currentFormAt(actor);

export const kindOfRite = (rite: Rite): RiteKind =>
  timesRaisedBefore(rite) < options().freeReturns ? "guaranteed" : SPELLS[rite.spell].kind;

export const spellName = (spell: RiteSpell): string => t(`resurrection.spells.${spell}`);

export const isDead = (actor: Creature): boolean => fallOf(actor).phase === "dead";

export const timesRaised = (actor: Creature | undefined): number => timesRaisedFlag.get(actor) ?? 0;

export const timesRaisedBefore = (rite: Rite): number =>
  rite.ending?.returns ?? timesRaised(actorOfParticipant(rite.fallen));

export const hasPassed = ({ check, total, score = total }: Contribution): boolean | undefined =>
  check && score !== undefined ? score >= check.dc : undefined;

export const dcOfRite = (rite: Rite): number =>
  rite.ending?.dc ?? riteDC(timesRaisedBefore(rite), rite.contributions.map(hasPassed), options());

/** Returns the reason why an earlier failure rules out this spell. */
export function riteBlockReason(fallen: Creature, spell: RiteSpell): string | undefined {
  const { kind } = SPELLS[spell];
  const name = nameOf(fallen);
  if (kind !== "guaranteed" && soulLostFlag.get(fallen)) return t("resurrection.soulIsLost", { name });
  return kind === "rapid" && noRapidFlag.get(fallen) ? t("resurrection.noRapid", { name }) : undefined;
}
