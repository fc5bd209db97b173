import { Card } from "../../../core/cards/card";
import { Consequence } from "../../../core/consequences/consequence";
import { defineRequest, requireGM, requireOwner, type Sender } from "../../../core/requests";
import type { On } from "../../../core/rules/rule";
import { characters, party, targetedCreatures } from "../../../dnd5e/creatures";
import { creatureAt, isCharacter, type Activity, type Creature } from "../../../dnd5e/documents";
import { itemOfCard } from "../../../dnd5e/messages";
import { castingAbility, isFrom2024 } from "../../../dnd5e/spell-use";
import { bindActions, dataOf, fieldNear, valueOf } from "../../../foundry/actions";
import { gmIds } from "../../../foundry/messages";
import { notify, Refusal, refuse, showFailure } from "../../../foundry/notify";
import { confirm } from "../../../foundry/open-windows";
import * as s from "../../../foundry/schema";
import { template } from "../../../foundry/templates";
import { t } from "../../../foundry/text";
import { creatureFrom } from "../../../game/creatures/arguments";
import { nameOf } from "../../../game/creatures/names";
import { fallOf, planFallStep } from "../../../game/dying";
import { afterUse, beforeUse } from "../../../game/events/activities";
import { casterRollRequest, casterRoll } from "./ending";
import { isSpell, SPELLS, type RiteSpell } from "./odds";
import { RULE } from "./options";
import {
  actorOfParticipant,
  riteBlockReason,
  findRite,
  isDead,
  kindOfRite,
  openRites,
  participantOf,
  planSaveRite,
  spellName,
  type Rite,
} from "./rite";

export const showRite = async (id: string): Promise<void> => new (await import("./window")).RiteWindow(id).open();

const openingFields = {
  spell: s.string(),
  fallen: s.optional(s.string()),
  caster: s.optional(s.string()),
  casterName: s.optional(s.string()),
  /** The id of the spell's usage card. */
  casting: s.optional(s.string()),
  /** The GM opens the rite despite an earlier failure. */
  overrule: s.optional(s.boolean()),
};
const openingSchema = s.object(openingFields);

type Opening = s.Infer<typeof openingSchema>;

/** These spells have other uses, so the GM decides whether they raise anyone, and how. */
const GM_DECIDES: Partial<Record<RiteSpell, RiteSpell[]>> = {
  wish: ["wish-copy", "wish"],
  "divine-intervention": ["divine-intervention"],
};

const formTemplate = template("dying/rite-opening");

/** A table may not mark its dead, so the GM can open a rite for anyone at 0 hit points. */
const mayBeDead = (actor: Creature): boolean => fallOf(actor).phase !== "up";

const hasOpenRite = (actor: Creature): boolean =>
  openRites().some(({ fallen }) => actorOfParticipant(fallen) === actor);

export const riteCard = new Card({
  kind: "rite",
  schema: s.object({ rite: s.string(), text: s.string() }),
  rule: RULE,
  icon: "fa-ankh",
  template: "dying/rite-card",
  view: ({ rite, text }) => ({ text, exists: !!findRite(rite) }),
  actions: ({ rite }) => ({ show: () => showRite(rite) }),
});

/** Returns a reason against the rite, which the GM may override. */
const warningAbout = (fallen: Creature, spell: RiteSpell): string | undefined =>
  riteBlockReason(fallen, spell) ??
  (isDead(fallen) ? undefined : t("resurrection.notMarked", { name: nameOf(fallen) }));

async function begin({ spell, casterName, casting, ...opening }: Opening): Promise<void> {
  const fallen = actorOfParticipant({ actor: opening.fallen });
  const caster = creatureAt(opening.caster);
  if (!isSpell(spell)) refuse("resurrection.noSpell", { spells: Object.keys(SPELLS).join(", ") });
  if (!fallen) refuse("request.gone");
  const name = nameOf(fallen);
  if (!isCharacter(fallen)) refuse("resurrection.noCharacter", { name });
  if (!mayBeDead(fallen)) refuse("resurrection.notDead", { name });
  if (hasOpenRite(fallen)) refuse("resurrection.underWay", { name });
  const blockReason = !opening.overrule && riteBlockReason(fallen, spell);
  if (blockReason) throw new Refusal(blockReason);
  const rite: Rite = {
    id: foundry.utils.randomID(),
    spell,
    casting,
    contributions: [],
    fallen: participantOf(fallen),
    caster: caster ? participantOf(caster) : { name: casterName?.trim() || t("resurrection.stranger") },
    ability: castingAbility(caster, itemOfCard(game.messages.get(casting ?? ""))) ?? "wis",
  };
  const text = t("resurrection.begins", { caster: rite.caster.name, spell: spellName(spell), name });
  const consequence = new Consequence(RULE, { name: "riteBegins" });
  consequence.postCard(riteCard, { rite: rite.id, text }, { summary: text });
  planFallStep(consequence, fallen, { type: "die" });
  planSaveRite(consequence, rite);
  if (kindOfRite(rite) === "rapid") casterRoll.planRequest(consequence, casterRollRequest(rite));
  await consequence.commit();
}

const openByHand = defineRequest({
  name: "openRite",
  schema: openingSchema,
  rule: RULE,
  run(opening, sender) {
    requireGM(sender);
    return begin(opening);
  },
});

export async function openRite(
  actor: Creature,
  how?: { spell?: string; caster?: Creature | string; overrule?: boolean } | null,
): Promise<void> {
  const { spell = "raise-dead", caster, overrule } = how ?? {};
  const fallen = creatureFrom(actor).uuid;
  const who =
    !caster || typeof caster === "string" ? { casterName: caster || "" } : { caster: creatureFrom(caster).uuid };
  await openByHand({ spell: String(spell), fallen, overrule: !!overrule, ...who });
}

async function submit(button: HTMLElement, known: Partial<Opening> = {}): Promise<void> {
  const typed = (name: string): string => valueOf(fieldNear(button, ".hr-rite-opening", name));
  const spell = typed("spell");
  const fallen = creatureAt(typed("fallen"));
  const casterName = typed("casterName").trim();
  const blockReason = fallen && isSpell(spell) && riteBlockReason(fallen, spell);
  if (blockReason && !(await confirm(t("resurrection.title"), `${blockReason} ${t("resurrection.openAnyway")}`)))
    return;
  const caster = casterName ? { casterName } : { caster: typed("caster") };
  await openByHand({ ...caster, ...known, spell, fallen: fallen?.uuid, overrule: !!blockReason });
}

function formView(spells: RiteSpell[], target?: string): object {
  const fallen = characters().filter((actor) => mayBeDead(actor) && !hasOpenRite(actor));
  const labelOf = (actor: Creature): string =>
    isDead(actor) ? actor.name : t("resurrection.atZero", { name: actor.name });
  return {
    fallen: fallen
      .sort((a, b) => Number(isDead(b)) - Number(isDead(a)))
      .map((actor) => ({ value: actor.uuid, label: labelOf(actor), selected: actor.uuid === target })),
    spells: spells.map((value) => ({ value, label: spellName(value) })),
  };
}

export const openingCard = new Card({
  kind: "riteOffer",
  schema: s.object({ ...openingFields, spell: s.where(isSpell), text: s.string() }),
  rule: RULE,
  icon: "fa-ankh",
  template: "dying/rite-opening",
  view: ({ spell, fallen, text }) => ({ ...formView(GM_DECIDES[spell] ?? [spell], fallen), text }),
  actions: ({ caster, casting }) => ({ open: (button) => submit(button, { caster, casting }) }),
});

export function deskSection(): HTMLElement {
  const view = {
    ...formView(Object.keys(SPELLS).filter(isSpell)),
    casters: party()
      .filter((actor) => !mayBeDead(actor))
      .sort((a, b) => Number(!castingAbility(a)) - Number(!castingAbility(b)))
      .map(({ uuid, name }) => ({ value: uuid, label: name })),
    byHand: true,
    rites: openRites().map(({ id, fallen, spell }) => ({ id, name: fallen.name, spell: spellName(spell) })),
  };
  return bindActions(formTemplate(view), {
    open: (button) => submit(button),
    show: (button) => showRite(dataOf(button, "rite")),
  });
}

/** The 2024 Divine Intervention only casts another spell, which is then handled itself. */
function spellOf({ item }: Activity): RiteSpell | undefined {
  const { identifier } = item;
  if (identifier === "divine-intervention") return isFrom2024(item) ? undefined : identifier;
  return item.type === "spell" && isSpell(identifier) ? identifier : undefined;
}

/** A player is only trusted for a spell that their own character has, on their own card. */
function checkedCasting({ caster: uuid, spell, casting }: Opening, sender: Sender): Pick<Opening, "casting"> {
  const caster = requireOwner(sender, creatureAt(uuid));
  const card = game.messages.get(String(casting));
  const isTheirs = card?.author === sender && card.getAssociatedActor() === caster;
  const hasSpell = caster.items.some((item) => item.identifier === spell);
  if (!hasSpell && !(isTheirs && itemOfCard(card)?.identifier === spell)) requireGM(sender);
  return { casting: isTheirs ? casting : undefined };
}

const reportCasting = defineRequest({
  name: "castRaising",
  schema: openingSchema,
  rule: RULE,
  async run(data, sender) {
    const { spell, caster, fallen } = data;
    const opening = { caster, fallen, ...checkedCasting(data, sender) };
    if (!isSpell(spell)) return;
    const target = creatureAt(fallen);
    if (target && !GM_DECIDES[spell] && !warningAbout(target, spell)) return begin({ ...opening, spell });
    const text = t("resurrection.offer", { caster: creatureAt(caster)?.name, spell: spellName(spell) });
    await openingCard.post({ ...opening, spell, text }, { summary: text, whisper: gmIds() });
  },
});

function fallenTarget(): Creature | undefined {
  const targets = targetedCreatures().filter(isCharacter);
  return targets.find(isDead) ?? targets.find(mayBeDead);
}

export function openOnCasting(on: On): void {
  on(beforeUse, ({ activity, refuse, cancel }) => {
    const spell = spellOf(activity);
    const fallen = spell && !GM_DECIDES[spell] && fallenTarget();
    if (!fallen) return;
    if (!game.users.activeGM || hasOpenRite(fallen)) {
      notify("warn", t(game.users.activeGM ? "resurrection.underWay" : "request.noGM", { name: nameOf(fallen) }));
      return cancel();
    }
    const warning = warningAbout(fallen, spell);
    if (warning) refuse(warning, { evenForGM: true });
  });
  on(afterUse, ({ activity, card, skipRolls }) => {
    const spell = spellOf(activity);
    if (!spell || !activity.actor || !game.users.activeGM) return;
    const fallen = fallenTarget();
    if (!fallen && (game.user.targets.size || !characters().some(GM_DECIDES[spell] ? isDead : mayBeDead))) return;
    const casting = card?.id ?? undefined;
    reportCasting({ spell, caster: activity.actor.uuid ?? "", fallen: fallen?.uuid, casting }).catch(showFailure);
    // The rite replaces the spell's own healing roll.
    if (fallen && !GM_DECIDES[spell]) skipRolls();
  });
}
