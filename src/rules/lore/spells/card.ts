// Renders a spell's chat card for each user according to how much their characters noticed.
import { linkRuleNames, renderNotes } from "../../../core/cards/notes";
import type { Message5e } from "../../../dnd5e/documents";
import { keepRollsOutOf } from "../../../dnd5e/merging";
import { bodyOf, damageOnSave, messageKindOf, summariesIn } from "../../../dnd5e/messages";
import { attackOn, damageOn } from "../../../dnd5e/roll-cards";
import { headingsOf, itemHeaderOf, rollSaveFrom, savingActors, showsDC } from "../../../dnd5e/spell-cards";
import { describeTest } from "../../../dnd5e/d20-tests";
import { bindActions, dataOf, valueOf } from "../../../foundry/actions";
import { update } from "../../../foundry/flags";
import { refuse } from "../../../foundry/notify";
import { template } from "../../../foundry/templates";
import { t } from "../../../foundry/text";
import { nameOf } from "../../../game/creatures/names";
import { castingFlag, castingOf, degreeFor, followsFlag, isSaveOrCheck, type Casting } from "./casting";
import { DEGREES, reaches, type Degree } from "./noticing";

const maskTemplate = template("lore/masked-spell");
const flavorTemplate = template("lore/roll-flavor");
const senderTemplate = template("lore/unknown-sender");
const witnessesTemplate = template("lore/witnesses");

/** The messages on which the GM has expanded the list of witnesses. */
const unfolded = new WeakSet<Message5e>();

const slotText = ({ slot }: Casting): string =>
  slot ? t("identify-spells.slot", { slot }) : t("identify-spells.cantrip");

async function rollSave(card: Message5e, { saves }: Casting, button: HTMLElement, event: Event): Promise<void> {
  const save = saves[Number(dataOf(button, "index"))];
  const actors = savingActors();
  if (!save || !actors.length) refuse("identify-spells.nobodyToSave");
  for (const actor of actors) await rollSaveFrom(card, actor, save, event);
}

/** Players see only totals, because the number of dice would reveal the slot level. */
function totalsOf(message: Message5e): { label: string; total: number | undefined }[] {
  const attack = attackOn(message);
  const damage = damageOn(message).map(({ total, options: { type = "" } }) => {
    const label = (CONFIG.DND5E.damageTypes[type] ?? CONFIG.DND5E.healingTypes[type])?.label;
    return { total, label: label ?? t("identify-spells.roll") };
  });
  if (attack) return [{ total: attack.total, label: t("identify-spells.attack") }, ...damage];
  if (damage.length || messageKindOf(message) === "usage") return damage;
  return message.rolls.map(({ total }) => ({ total, label: t("identify-spells.roll") }));
}

/** This appears only beside rolled damage. On the spell's own card it would reveal, or wrongly imply, damage. */
function onSaveText(message: Message5e): string {
  const share = damageOn(message).length ? damageOnSave(message) : undefined;
  return share ? t(`identify-spells.onSave.${share}`) : "";
}

function mask(message: Message5e, card: HTMLElement, casting: Casting, degree: Degree): void {
  const { sender, flavor } = headingsOf(card);
  const isCard = messageKindOf(message) === "usage";
  const summaries = summariesIn(card).map(([, element]) => element);
  flavor?.remove();
  if (casting.concealed || !reaches(degree, "cast")) sender?.replaceWith(senderTemplate());
  if (degree === "nothing" || (degree === "felt" && isCard && !casting.saves.length)) {
    card.classList.add("hr-unnoticed");
    card.hidden = true;
    return bodyOf(card).replaceChildren();
  }
  const saves = (isCard ? casting.saves : []).map(({ ability, dc }) => {
    const test = describeTest({ kind: "save", ability });
    return dc && showsDC(message) ? t("ask.withDC", { test, dc }) : test;
  });
  const view = {
    isCard,
    saves,
    totals: totalsOf(message),
    onSave: onSaveText(message),
    felt: degree === "felt",
    spell: reaches(degree, "name") && casting,
    slot: degree === "slot" && slotText(casting),
    metamagic: degree === "slot" && casting.metamagic,
  };
  const body = bindActions(linkRuleNames(maskTemplate(view)), {
    save: (button, event) => rollSave(message, casting, button, event),
  });
  bodyOf(card).replaceChildren(body, ...summaries);
  if (isCard) keepRollsOutOf(bodyOf(card));
}

function renderWitnesses(message: Message5e, casting: Casting): HTMLElement {
  const labels = Object.fromEntries(DEGREES.map((degree) => [degree, t(`identify-spells.degrees.${degree}`)]));
  const witnesses = Object.entries(casting.degrees).flatMap(([id, degree]) => {
    const actor = game.actors.get(id);
    return actor ? { id, name: nameOf(actor, "me"), degree, label: labels[degree], lit: reaches(degree, "name") } : [];
  });
  const view = { labels, witnesses, metamagic: casting.metamagic, open: unfolded.has(message) };
  const list = bindActions(witnessesTemplate(view), {
    degree(control) {
      const degree = DEGREES.find((degree) => degree === valueOf(control));
      return update(message, { [`${castingFlag.path}.degrees.${dataOf(control, "witness")}`]: degree });
    },
    metamagic: (control) => update(message, { [`${castingFlag.path}.metamagic`]: valueOf(control).trim() }),
  });
  list.addEventListener("toggle", () => unfolded[list.hasAttribute("open") ? "add" : "delete"](message));
  return list;
}

const isMasked = ({ concealed }: Casting, degree: Degree): boolean => degree !== "slot" || concealed;

function isMaskedForUser(message: Message5e | undefined): boolean {
  const casting = message && !game.user.isGM && castingOf(message);
  return !!casting && isMasked(casting, degreeFor(game.user, casting));
}

/** A masked card shows only totals, so Dice So Nice must not show its dice to this user. */
export function withholdDice(messageId: string | null, context: { blind?: boolean }): void {
  if (isMaskedForUser(game.messages.get(messageId ?? ""))) context.blind = true;
}

function renderForPlayer(message: Message5e, card: HTMLElement, casting: Casting, degree: Degree): void {
  if (isMasked(casting, degree)) return mask(message, card, casting, degree);
  const text = [slotText(casting), casting.metamagic && t("identify-spells.with", { metamagic: casting.metamagic })];
  if (messageKindOf(message) === "usage")
    bodyOf(card).append(renderNotes([{ rule: "identify-spells", text: text.filter(Boolean).join(" ") }]));
}

/** A save or check belongs to whoever rolled it, so only the header that names the spell is hidden. */
function hideSpellOnTest(message: Message5e, card: HTMLElement): void {
  if (isMaskedForUser(message.getOriginatingMessage()))
    itemHeaderOf(card)?.replaceWith(flavorTemplate({ flavor: message.flavor }));
}

/** `conceal` stops later rules from adding to the card of a spell whose name the user does not know. */
export function renderCasting(message: Message5e, card: HTMLElement, conceal: () => void): void {
  if (isSaveOrCheck(message)) return hideSpellOnTest(message, card);
  const casting = castingOf(message);
  if (!casting) return;
  if (game.user.isGM) {
    if (!followsFlag.get(message)) bodyOf(card).append(renderWitnesses(message, casting));
    return;
  }
  const degree = degreeFor(game.user, casting);
  renderForPlayer(message, card, casting, degree);
  if (!reaches(degree, "name")) conceal();
}
