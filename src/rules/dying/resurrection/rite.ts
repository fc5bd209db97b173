// What is stored: the rites of the world, and what earlier ones have left on a character.
import { creatureAt, type Creature } from "../../../dnd5e/documents";
import { Flag } from "../../../foundry/flags";
import { refuse } from "../../../foundry/notify";
import { WorldSetting } from "../../../foundry/settings";
import { t } from "../../../foundry/text";
import { Moment } from "../../../rulebook/moment";
import { fallOf } from "../../../play/falling";
import { riteDC, SPELLS, type Kind, type Spell } from "./odds";
import * as s from "../../../foundry/schema";

/** Someone without a sheet has only a name. */
export interface Person {
  actor?: string;
  name: string;
}

export interface Contribution extends Person {
  id: string;
  approach: string;
  /** In the contributor's own words. */
  how: string;
  /** The GM's choice. `trait` is "skill:" or "tool:" and an id. */
  check?: { trait: string; ability: string; dc: number };
  total?: number;
  /** The id of the roll's message. */
  roll?: string;
}

export interface Rite {
  id: string;
  spell: Spell;
  fallen: Person;
  caster: Person;
  /** The caster's spellcasting ability. */
  ability: string;
  /** The id of the card of the casting. */
  casting?: string;
  contributions: Contribution[];
  /** `returns` is the count before this rite. */
  ending?: { returned: boolean; returns: number; total?: number };
}

export const returnsFlag = new Flag("returns", s.number());
export const noRapidFlag = new Flag("noRapidRite", s.boolean());
export const soulLostFlag = new Flag("soulLost", s.boolean());

/** On every client. */
export const ritesChanged = new Moment<[]>();

const stored = new WorldSetting("rites", s.unchecked<Rite[]>(), [], { onChange: () => ritesChanged.emit() });

export const openRites = (): Rite[] => stored.value.filter(({ ending }) => !ending);

export const findRite = (id: string): Rite | undefined => stored.value.find((rite) => rite.id === id);

export const requireOpenRite = (id: string): Rite =>
  openRites().find((rite) => rite.id === id) ?? refuse("resurrection.over");

/** A rite that has ended stays, for its window, until the next one for the same character. */
export const saveRite = (rite: Rite): Promise<void> =>
  stored.set([...stored.value.filter(({ fallen }) => fallen.actor !== rite.fallen.actor), rite]);

export const removeRite = (id: string): Promise<void> => stored.set(stored.value.filter((rite) => rite.id !== id));

export const kindOf = ({ spell }: Rite): Kind => SPELLS[spell].kind;

export const spellName = (spell: Spell): string => t(`resurrection.spells.${spell}`);

export const isDead = (actor: Creature): boolean => fallOf(actor).phase === "dead";

export const returnsOf = (actor: Creature | undefined): number => Number(returnsFlag.get(actor)) || 0;

export const returnsBefore = (rite: Rite): number => rite.ending?.returns ?? returnsOf(creatureAt(rite.fallen.actor));

export const hasPassed = ({ check, total }: Contribution): boolean | undefined =>
  check && total !== undefined ? total >= check.dc : undefined;

export const dcOf = (rite: Rite): number => riteDC(returnsBefore(rite), rite.contributions.map(hasPassed));

/** Why an earlier failure bars this spell, if it does. */
export function barTo(fallen: Creature, spell: Spell): string | undefined {
  const [{ kind }, { name }] = [SPELLS[spell], fallen];
  if (kind !== "guaranteed" && soulLostFlag.get(fallen)) return t("resurrection.soulIsLost", { name });
  return kind === "rapid" && noRapidFlag.get(fallen) ? t("resurrection.noRapid", { name }) : undefined;
}
