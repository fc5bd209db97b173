import type { Creature, Item5e } from "../../../dnd5e/documents";
import { hasActiveSpell } from "../../../dnd5e/effects";
import { spellAccessOf, type SpellInfo } from "../../../dnd5e/spell-lists";
import { originalOf } from "../../../dnd5e/transformation";
import { canSee, isWalledOff, isWithin } from "../../../game/grid/measure";
import type { Token5e } from "../../../game/grid/tokens";
import { options } from "./options";

/** How much a character notices. Each degree includes those before it. At "felt", a target knows only the effect. */
export const DEGREES = ["nothing", "felt", "cast", "name", "slot"] as const;

export type Degree = (typeof DEGREES)[number];

export const reaches = (degree: Degree, wanted: Degree): boolean => DEGREES.indexOf(degree) >= DEGREES.indexOf(wanted);

const DETECT_MAGIC_FEET = 30;

export interface CastingContext {
  caster: Creature;
  item: Item5e;
  /** This is absent if the caster has no token, or no party member has one on the same scene. */
  token?: Token5e;
}

const hasAny = (actor: Creature, ...statuses: string[]): boolean => statuses.some((id) => actor.statuses.has(id));

export function noticesCasting(actor: Creature, { caster, item, token }: CastingContext): boolean {
  if (hasAny(actor, "unconscious", "sleeping", "petrified", "dead")) return false;
  const has = (component: string): boolean => !!item.system.properties?.has(component);
  const audible = has("vocal") && !hasAny(actor, "deafened") && !hasAny(caster, "silenced");
  const visible = has("somatic") || has("material");
  const detectsMagic = hasActiveSpell(actor, "detect-magic");
  if (!token) return detectsMagic || audible || (visible && !hasAny(actor, "blinded") && !hasAny(caster, "invisible"));
  return tokensOn(token, actor).some(
    (own) =>
      (visible && !token.hidden && canSee(own, token)) ||
      (audible && isWithin(own, token, options().earshot) && !isWalledOff(own, token, "sound")) ||
      (detectsMagic && isWithin(own, token, DETECT_MAGIC_FEET)),
  );
}

export const tokensOn = ({ parent }: Token5e, actor: Creature): Token5e[] =>
  parent.tokens.filter((token) => token.actorId === actor.id) as Token5e[];

/** Returns the degree for a character who has noticed the casting. */
export function degreeRecognized(actor: Creature, spell: SpellInfo, slot: number): Degree {
  const { arc, rel } = actor.system.skills;
  const passive = Math.max(arc?.passive ?? 0, rel?.passive ?? 0);
  if (passive >= options().slotAt + slot) return "slot";
  return passive >= options().nameAt + spell.level || spellAccessOf(originalOf(actor), spell) === "castable"
    ? "name"
    : "cast";
}
