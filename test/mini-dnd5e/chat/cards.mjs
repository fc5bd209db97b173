// Drawing the system's cards, and what their buttons do.
import { renderCard } from "../activities/use.mjs";
import { outcomeText } from "../actor/death-saves.mjs";
import { aggregateDamageRolls } from "../dice/damage-roll.mjs";
import { render, setting, sum } from "../helpers.mjs";
import { SIX } from "../version.mjs";
import { kindOf, recordOf } from "./roll-data.mjs";

export function damagesOf(message) {
  const parts = aggregateDamageRolls(message.rolls, { respectProperties: true });
  return parts.map(({ total, options }) => ({
    value: Math.max(0, total),
    type: options.type,
    properties: new Set(options.properties),
  }));
}

/** In 6 a save or check made from a usage card is drawn inside that card. */
export const isSummarised = (message) =>
  SIX &&
  ["save", "check"].includes(message.type) &&
  message.getOriginatingMessage().type === "usage" &&
  setting("chatCardSummary");

const targetsOf = (message) => recordOf(message).targets ?? [];

/** The tray's rows, each with the options of its damage. 6 presets the multiplier for a token that has saved. */
function trayRows(message, chosen) {
  const { onSave, origin } = message.system;
  return targetsOf(message).flatMap((target) => {
    const actor = fromUuidSync(target.actor ?? target.uuid, { strict: false });
    const hasSaved = SIX && origin?.system.outcomes?.get(target.token) === "success";
    const multiplier = chosen ?? (hasSaved ? { half: 0.5, none: 0 }[onSave] : undefined) ?? 1;
    const options = { multiplier, originatingMessage: message, ...(SIX && { ignore: {} }) };
    return actor?.isOwner ? [{ actor, options }] : [];
  });
}

async function applyFromTray(message, chosen) {
  for (const { actor, options } of trayRows(message, chosen))
    await actor.applyDamage(damagesOf(message), { ...options, isDelta: true, origin: message });
}

function attackResults(message) {
  const { total, isCritical, isFumble } = message.rolls[0];
  const shown = game.user.isGM || setting("attackRollVisibility") !== "none";
  const hits = (ac) => isCritical || (!isFumble && total >= ac);
  return render("attack-targets", {
    targets: shown
      ? targetsOf(message).map(({ name, ac, uuid, actor }) => ({
          name,
          uuid: actor ?? uuid,
          ac: game.user.isGM && ac,
          hit: hits(ac),
        }))
      : [],
  });
}

function damageCard(message) {
  const tray = game.user.isGM || (SIX && setting("allowPlayerDamageTray"));
  return render("damage-card", {
    parts: aggregateDamageRolls(message.rolls).map(({ formula, dice, total, options }) => ({
      ...{ formula, total, type: options.type },
      faces: dice.flatMap((die) => die.getTooltipData().rolls),
    })),
    total: sum(message.rolls.map(({ total }) => total)),
    tray: tray && {
      targets: trayRows(message).map(({ actor, options }) => ({
        name: (actor.token ?? actor).name,
        amount: Math.abs(actor.calculateDamage(damagesOf(message), options).amount),
      })),
    },
  });
}

export function promptCard(wanted) {
  const label = (dc) => (dc ? `DC ${dc} Concentration` : "End concentration");
  return render("usage-card", { buttons: wanted.map(({ type, dc }) => ({ action: type, dc, label: label(dc) })) });
}

function requestCard({ system }) {
  const targets = system.targets.flatMap(({ actor: uuid, result }) => {
    const actor = fromUuidSync(uuid);
    return actor
      ? [{ uuid, name: actor.name, done: !!result, total: result?.rolls[0]?.total, mayAnswer: actor.isOwner }]
      : [];
  });
  return render("request-card", { targets, label: game.i18n.localize(system.button.label) });
}

/** Like 6.1, this throws for a roll that names no activity, if it is filed under the card of an item that is used up. */
function headerOf(roll) {
  const item = roll.isContentVisible && roll.getAssociatedItem();
  const flavor = ["save", "check"].includes(roll.type) && roll.flavor;
  return item && { item, subtitle: [roll.system.activity.name, flavor].filterJoin(" • ") };
}

/** In 6 the item heads a roll's card in place of the flavor, and a save lists what it changed, but for the tally. */
async function frameRollOfSix(message, element, body) {
  const header = headerOf(message);
  if (header) {
    body.insertAdjacentHTML("afterbegin", await render("roll-header", header));
    element.querySelector(".message-header .flavor-text")?.remove();
  }
  const deltas = message.system.deltas?.actor?.filter(({ keyPath }) => !keyPath.includes(".attributes.death."));
  if (deltas) body.insertAdjacentHTML("beforeend", await render("deltas", { deltas }));
}

function usageCardOfSix(message) {
  const summaries = message
    .getAssociatedRolls()
    .filter(isSummarised)
    .map((roll) => ({
      id: roll.id,
      name: roll.alias,
      total: roll.isContentVisible ? roll.rolls[0].total : "?",
      header: headerOf(roll),
    }));
  return renderCard({ ...message.system, name: message.system.item.name, summaries });
}

export async function drawCard(message, element) {
  const body = element.querySelector(".message-content");
  const [kind, [roll]] = [kindOf(message), message.rolls];
  if (roll && ["damage", "healing"].includes(kind)) body.innerHTML = await damageCard(message);
  if (SIX && roll?.validD20Roll) body.innerHTML = await render("roll-of-six", roll);
  if (roll && kind === "attack") body.insertAdjacentHTML("beforeend", await attackResults(message));
  if (SIX && roll && "activity" in message.system && kind !== "usage") await frameRollOfSix(message, element, body);
  if (message.type === "prompt") body.innerHTML = await promptCard(message.system.buttons);
  if (message.type === "request") body.innerHTML = await requestCard(message);
  if (SIX && message.type === "usage" && !message.content) body.innerHTML = await usageCardOfSix(message);
  if (message.type === "item")
    body.innerHTML = await render("usage-card", {
      name: message.system.item.name,
      description: message.system.description,
    });
  if (message.system.outcome) body.append(outcomeText(message.system.outcome, message.alias));

  if (roll?.validD20Roll && ["attack", "death"].includes(message.system.type ?? kind)) {
    const total = body.querySelector(SIX ? ".dice-roll" : ".dice-total");
    total?.classList.toggle("critical", roll.isCritical);
    total?.classList.toggle("fumble", roll.isFumble);
  }
  element.toggleAttribute("data-display-challenge", message.shouldDisplayChallenge);
  for (const button of body.querySelectorAll(".chat-card button[data-visibility]")) {
    button.hidden = button.dataset.visibility !== "all" && !message.isAuthor && !message.speakerActor?.isOwner;
  }
}

export function onCardClick(message, event) {
  const button = event.target.closest("[data-action]");
  const { action, dc } = button?.dataset ?? {};
  if (action === "handleRequest") {
    const actor = fromUuidSync(button.closest("[data-uuid]").dataset.uuid);
    CONFIG.DND5E.requests[message.system.handler](actor, message, message.system.data, { event });
  } else if (action === "concentration") message.speakerActor.rollConcentration({ event, target: Number(dc) });
  else if (action === "endConcentration") message.speakerActor.endConcentration();
  else if (action === "applyDamage" || action === "applyToSelected") {
    const { value, selectedIndex } = button.closest("damage-application").querySelector("select");
    if (action === "applyDamage") applyFromTray(message, selectedIndex ? Number(value) : undefined);
    else message.applyChatCardDamage(button, Number(value));
  } else if (action && message.type === "usage") {
    const activity = message.getAssociatedActivity();
    const scaled =
      message.system.scaling &&
      activity?.item.clone({ "flags.dnd5e.scaling": message.system.scaling }, { keepId: true });
    (scaled ? scaled.system.activities.get(activity.id) : activity)?.onChatAction(event, button, message);
  }
}
