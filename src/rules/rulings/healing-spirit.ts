import { itemOf, type Activity, type Actor5e, type Item5e, type Message5e } from "../../dnd5e/documents";
import { endConcentrationOn, hasLapsed, summonerOf } from "../../dnd5e/effects";
import { bodyOf, kindOf } from "../../dnd5e/messages";
import { activityOf, type DamageRoll, type MessageConfig, type ProcessConfig } from "../../dnd5e/rolls";
import { spendsSlot, type Usage } from "../../dnd5e/spell-use";
import { bindActions } from "../../foundry/actions";
import { Flag } from "../../foundry/flags";
import { redrawMessage } from "../../foundry/messages";
import { notify } from "../../foundry/notify";
import { Queue } from "../../foundry/queue";
import { template } from "../../foundry/templates";
import { t } from "../../foundry/text";
import { defineRule } from "../../rulebook/rule";
import { announce } from "../../play/cards/announcement";
import { cardDrawn } from "../../play/cards/card";
import { diceSettled } from "../../play/dice/settled";
import { addNote } from "../../play/cards/notes";
import { showRuling } from "./ruling";
import * as s from "../../foundry/schema";

const HEALINGS = 10;

/** The caster's latest spirit: the card of its casting, and how often it has healed. */
interface Spirit {
  card?: string | null;
  healings: number;
}

const spiritFlag = new Flag("healingSpirit", s.unchecked<Spirit>());
const counterTemplate = template("rulings/spirit");
const writes = new Queue();

/** Counts that are on their way to the caster. The system rolls the first healing without waiting for the casting. */
const unsaved = new WeakMap<Actor5e, Spirit>();
const freshCastings = new WeakSet<Usage>();

const isTheSpell = (item: Item5e): boolean => item.identifier === "healing-spirit";
const spiritOf = (caster: Actor5e): Spirit | undefined => unsaved.get(caster) ?? spiritFlag.get(caster);

/** The caster's own spell, whether they roll the healing or a summoned spirit does. */
function spellBehind(activity: Activity | undefined): Item5e | undefined {
  const item = [activity?.item, summonerOf(activity?.actor)].find((each) => each && isTheSpell(each));
  return item && (itemOf(item.actor, item.id) ?? item);
}

async function store(caster: Actor5e, spirit: Spirit): Promise<void> {
  unsaved.set(caster, spirit);
  await writes
    .add(() => spiritFlag.set(caster, spirit))
    .finally(() => {
      if (unsaved.get(caster) === spirit) unsaved.delete(caster);
    });
}

/** Using the spell again without a slot, while it lasts, is the same spirit healing once more. */
function noteWhetherFresh({ item, actor }: Activity, usage: Usage): void {
  if (!isTheSpell(item) || !actor) return;
  const isOver = (spiritOf(actor)?.healings ?? HEALINGS) >= HEALINGS || hasLapsed(item);
  if (isOver || spendsSlot(usage)) freshCastings.add(usage);
}

async function begin({ item, actor }: Activity, usage: Usage, { message }: { message?: Message5e }): Promise<void> {
  if (!isTheSpell(item) || !actor) return;
  const healings = freshCastings.has(usage) ? 0 : (spiritOf(actor)?.healings ?? 0);
  await store(actor, { card: message?.id, healings });
}

const heals = (rolls: DamageRoll[]): boolean => rolls.some(({ options }) => options.type === "healing");

/** A GM may heal with a spent spirit anyway. */
function numberHealing(rolls: DamageRoll[], config: ProcessConfig, _dialog: object, message: MessageConfig): boolean {
  const caster = heals(rolls) ? spellBehind(activityOf(config))?.actor : undefined;
  if (!caster) return true;
  const number = (spiritOf(caster)?.healings ?? 0) + 1;
  if (number > HEALINGS && !game.user.isGM) {
    notify("warn", t("healing-spirit.refused"));
    return false;
  }
  addNote(message, { rule: "healing-spirit", text: t("healing-spirit.number", { number, of: HEALINGS }) });
  return true;
}

async function countHealing(rolls: DamageRoll[], data?: { subject?: Activity }): Promise<void> {
  const spell = heals(rolls) ? spellBehind(data?.subject) : undefined;
  const caster = spell?.actor;
  if (!spell || !caster?.isOwner) return;
  const { card, healings = 0 } = spiritOf(caster) ?? {};
  await store(caster, { card, healings: healings + 1 });
  if (healings + 1 !== HEALINGS) return;
  await diceSettled(rolls[0]?.parent);
  await endConcentrationOn(spell);
  // A GM's spell may be one that the players have not made out.
  const whisper = caster.hasPlayerOwner ? (rolls[0]?.parent?.whisper as string[]) : [game.user.id];
  await announce("healing-spirit", t("healing-spirit.ended"), { speaker: caster, whisper });
}

function showCount(message: Message5e, card: HTMLElement): void {
  const caster = kindOf(message) === "usage" ? message.getAssociatedActor() : undefined;
  const spirit = spiritFlag.get(caster);
  if (!caster || spirit?.card !== message.id || !spirit) return;
  // Where another rule has masked the card, the ruling is gone from it, and the count stays away too.
  if (!card.querySelector('.hr-note[data-rule="healing-spirit"]')) return;
  const { healings } = spirit;
  const counter = counterTemplate({
    pips: Array.from({ length: HEALINGS }, (_, index) => index < healings),
    text: healings < HEALINGS ? t("healing-spirit.count", { healings, of: HEALINGS }) : t("healing-spirit.over"),
    mayTakeBack: game.user.isGM && healings > 0,
  });
  bodyOf(card).append(bindActions(counter, { takeBack: () => store(caster, { ...spirit, healings: healings - 1 }) }));
}

export const healingSpirit = defineRule({
  id: "healing-spirit",
  order: 450,
  sets: { sylvania: true },
  start(on) {
    showRuling(on, isTheSpell, { rule: "healing-spirit", text: t("healing-spirit.ruling") });
    on.hook("dnd5e.preActivityConsumption", noteWhetherFresh);
    on.hook("dnd5e.postUseActivity", begin);
    on.hook("dnd5e.postDamageRollConfiguration", numberHealing);
    on.hook("dnd5e.rollDamage", countHealing);
    on(cardDrawn, showCount);
    on.hook("updateActor", (actor: Actor5e) => redrawMessage(game.messages.get(spiritFlag.get(actor)?.card ?? "")));
  },
});
