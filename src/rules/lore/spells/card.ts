// One card, drawn for each user by what their character made out.
import { linkRuleNames, renderNotes } from "../../../core/cards/notes";
import type { Message5e } from "../../../dnd5e/documents";
import { keepRollsOutOf } from "../../../dnd5e/merging";
import { bodyOf, damageOnSave, messageKindOf, summariesIn } from "../../../dnd5e/messages";
import { attackOn, damageOn } from "../../../dnd5e/roll-cards";
import { headingsOf, itemHeaderOf, rollSaveFrom, savers, showsDC } from "../../../dnd5e/spell-cards";
import { describeTest } from "../../../dnd5e/tests";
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

/** The cards whose list the GM has unfolded. */
const unfolded = new WeakSet<Message5e>();

const slotText = ({ slot }: Casting): string =>
  slot ? t("identify-spells.slot", { slot }) : t("identify-spells.cantrip");

async function rollSave(card: Message5e, { saves }: Casting, button: HTMLElement, event: Event): Promise<void> {
  const save = saves[Number(dataOf(button, "index"))];
  const actors = savers();
  if (!save || !actors.length) refuse("identify-spells.nobodyToSave");
  for (const actor of actors) await rollSaveFrom(card, actor, save, event);
}

/** Totals only, as the number of dice gives the slot away. */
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

/** Only beside damage: on the spell's own card it would tell that there is some, or claim it where there is none. */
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

function drawWitnesses(message: Message5e, casting: Casting): HTMLElement {
  const labels = {
    nothing: t("identify-spells.degrees.nothing"),
    felt: t("identify-spells.degrees.felt"),
    cast: t("identify-spells.degrees.cast"),
    name: t("identify-spells.degrees.name"),
    slot: t("identify-spells.degrees.slot"),
  } satisfies Record<Degree, string>;
  const witnesses = Object.entries(casting.degrees).flatMap(([id, degree]) => {
    const actor = game.actors.get(id);
    return actor ? { id, name: nameOf(actor, "me"), degree, label: labels[degree], lit: reaches(degree, "name") } : [];
  });
  const view = { labels, witnesses, metamagic: casting.metamagic, open: unfolded.has(message) };
  const list = bindActions(witnessesTemplate(view), {
    degree(control) {
      const degree = DEGREES.find((one) => one === valueOf(control));
      return update(message, { [`${castingFlag.path}.degrees.${dataOf(control, "witness")}`]: degree });
    },
    metamagic: (control) => update(message, { [`${castingFlag.path}.metamagic`]: valueOf(control).trim() }),
  });
  list.addEventListener("toggle", () => unfolded[list.hasAttribute("open") ? "add" : "delete"](message));
  return list;
}

const isMasked = ({ concealed }: Casting, degree: Degree): boolean => degree !== "slot" || concealed;

/** A masked card shows totals only, so Dice So Nice must not throw its dice for this user. */
export function withholdDice(messageId: string | null, context: { blind?: boolean }): void {
  const message = game.messages.get(messageId ?? "");
  const casting = message && !game.user.isGM && castingOf(message);
  if (casting && isMasked(casting, degreeFor(game.user, casting))) context.blind = true;
}

function drawForPlayer(message: Message5e, card: HTMLElement, casting: Casting, degree: Degree): void {
  if (isMasked(casting, degree)) return mask(message, card, casting, degree);
  const text = [slotText(casting), casting.metamagic && t("identify-spells.with", { metamagic: casting.metamagic })];
  if (messageKindOf(message) === "usage")
    bodyOf(card).append(renderNotes([{ rule: "identify-spells", text: text.filter(Boolean).join(" ") }]));
}

/** A save or check is the roller's own and stays whole, but for a heading that names the spell. */
function hideSpellOnTest(message: Message5e, card: HTMLElement): void {
  const casting = !game.user.isGM && castingOf(message.getOriginatingMessage());
  if (casting && isMasked(casting, degreeFor(game.user, casting)))
    itemHeaderOf(card)?.replaceWith(flavorTemplate({ flavor: message.flavor }));
}

/** Where the name is not known, no later rule adds what it has to say about that spell. */
export function drawCasting(message: Message5e, card: HTMLElement, conceal: () => void): void {
  if (isSaveOrCheck(message)) return hideSpellOnTest(message, card);
  const casting = castingOf(message);
  if (!casting) return;
  if (game.user.isGM) {
    if (!followsFlag.get(message)) bodyOf(card).append(drawWitnesses(message, casting));
    return;
  }
  const degree = degreeFor(game.user, casting);
  drawForPlayer(message, card, casting, degree);
  if (!reaches(degree, "name")) conceal();
}
