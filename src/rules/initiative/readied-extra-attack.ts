import { Card } from "../../core/cards/card";
import { Consequence } from "../../core/consequences/consequence";
import { defineRequest, requireOwner } from "../../core/requests";
import { defineRule, ruleName, type Rule } from "../../core/rules/rule";
import { creaturesWith } from "../../dnd5e/creatures";
import {
  creatureAt,
  isCreature,
  itemsOf,
  type Activity,
  type Actor5e,
  type Creature,
  type Item5e,
  type Message5e,
} from "../../dnd5e/documents";
import { registerStatus } from "../../dnd5e/statuses";
import { currentFormAt, formsOf, originalOf } from "../../dnd5e/transformation";
import { dataOf } from "../../foundry/actions";
import { DoubleClickGuard } from "../../foundry/double-click-guard";
import { Flag } from "../../foundry/flags";
import { read } from "../../foundry/lookup";
import { ownerIds } from "../../foundry/messages";
import { iconPath } from "../../foundry/module";
import { refuse } from "../../foundry/notify";
import * as s from "../../foundry/schema";
import { t } from "../../foundry/text";
import { addStatus, showStatus } from "../../game/actions";
import { removeStatus } from "../../game/actions/statuses";
import { combatLeft, inCombat } from "../../game/combat/combats";
import { hasReaction, spendReaction, trackTurns } from "../../game/combat/turn-record";
import { isDue, nextTurnRound, turnStarted } from "../../game/combat/turns";
import { creatureFrom } from "../../game/creatures/arguments";
import { nameOf } from "../../game/creatures/names";
import { statusChanged, updated } from "../../game/events/documents";
import { sheetBar } from "../../game/ui/sheet-bar";

const rule = "readied-extra-attack";
const READIED = "hrReadied";

/** The number of attacks that each feature gives. Multiattack only has its number in its description. */
const ATTACKS: Record<string, number | null> = {
  "extra-attack": 2,
  "thirsting-blade": 2,
  "devouring-blade": 3,
  "two-extra-attacks": 3,
  "three-extra-attacks": 4,
  multiattack: null,
};

/** The 2014 fighter has a single feature, which gains an attack at these levels. */
const FIGHTER_LEVELS = [11, 20];

const readiedSchema = s.object({
  actor: s.string(),
  feature: s.string(),
  attacks: s.nullable(s.integer()),
  /** Data formats 1 and 2 counted the attacks here. */
  made: s.optional(s.integer()),
});

type Readied = s.Infer<typeof readiedSchema>;

/** The id of the card for a creature's readied attacks. */
const cardIdFlag = new Flag("readied", s.string(), { removedFromDuplicates: true });

/** The attacks made from the latest card. This is on the actor, so that its owner can count one without a GM. */
const attacksMadeFlag = new Flag("readiedAttacksMade", s.object({ card: s.string(), count: s.integer() }), {
  removedFromDuplicates: true,
});

const attacking = new DoubleClickGuard<Message5e>();

/** The round of the turn at whose start the readied attacks expire. */
const expiryRoundFlag = new Flag("readiedUntil", s.integer(), { removedFromDuplicates: true });

const isReadied = (actor: Actor5e): boolean => formsOf(actor).some(({ statuses }) => statuses.has(READIED));

const actorOf = ({ actor }: Readied): Creature | undefined => currentFormAt(actor);

const featureOf = (actor: Actor5e): Item5e | undefined =>
  itemsOf(actor)
    .filter(({ type, identifier }) => type === "feat" && Object.hasOwn(ATTACKS, identifier))
    .sort((a, b) => (ATTACKS[b.identifier] ?? 0) - (ATTACKS[a.identifier] ?? 0))[0];

function attacksOf(actor: Actor5e, feature: Item5e): number | null {
  const fighter = itemsOf(actor).find(({ type, identifier }) => type === "class" && identifier === "fighter");
  const levels = Number(read(fighter, "system.levels"));
  const given = ATTACKS[feature.identifier] ?? null;
  return given && Math.max(given, 2 + FIGHTER_LEVELS.filter((level) => levels >= level).length);
}

const weaponAttacks = (actor: Actor5e): Activity[] =>
  itemsOf(actor).flatMap((item) =>
    ["weapon", "feat"].includes(item.type)
      ? (item.system.activities?.filter(({ type }) => type === "attack") ?? [])
      : [],
  );

async function clearReadied(actor: Actor5e | null): Promise<void> {
  if (!isCreature(actor)) return;
  const consequence = new Consequence(rule).setFlag(actor, cardIdFlag, undefined);
  removeStatus(consequence, actor, READIED);
  await consequence.commit();
}

const requestReady = defineRequest({
  rule,
  schema: s.object({ actor: s.string() }),
  name: "readyAttacks",
  worksWithoutGM: true,
  async run({ actor: uuid }, sender) {
    const actor = requireOwner(sender, creatureAt(uuid));
    const name = nameOf(actor, "owners");
    if (!readiedExtraAttack.appliesTo(actor)) refuse("initiative.notFor", { name, rule: ruleName(rule) });
    const feature = featureOf(actor) ?? refuse("readied-extra-attack.noFeature", { name });
    if (cardIdFlag.get(actor) && isReadied(actor)) return;
    const data = { actor: originalOf(actor).uuid, feature: feature.name, attacks: attacksOf(actor, feature) };
    const summary = t("readied-extra-attack.readies", { name, feature: feature.name });
    const readying = new Consequence(rule, { by: sender });
    const id = readying.postCard(card, data, {
      summary,
      speaker: actor,
      whisper: actor.hasPlayerOwner ? [] : ownerIds(actor),
    });
    readying.setFlag(originalOf(actor), cardIdFlag, id, { isMinor: true });
    readying.setFlag(originalOf(actor), expiryRoundFlag, nextTurnRound(actor, "start"), { isMinor: true });
    addStatus(readying, actor, READIED);
    await readying.commit();
  },
});

export const readyAttacks = async (actor: Actor5e): Promise<void> => requestReady({ actor: creatureFrom(actor).uuid });

/** This is undefined until the first attack is made. */
function attacksMadeFrom(message: Message5e, data: Readied): number | undefined {
  const made = attacksMadeFlag.get(actorOf(data));
  return made?.card === message.id ? made.count : data.made;
}

function hasAttackLeft(actor: Creature | undefined, data: Readied, message: Message5e): actor is Creature {
  const made = attacksMadeFrom(message, data);
  const isLive = !!actor && cardIdFlag.get(actor) === message.id && (made !== undefined || isReadied(actor));
  return isLive && (made ?? 0) < (data.attacks ?? Infinity);
}

/**
 * The first attack spends the reaction, though a GM may attack without one. An attack counts once its card is posted.
 */
async function attackWith(weapon: string, data: Readied, message: Message5e): Promise<void> {
  const actor = actorOf(data);
  if (!hasAttackLeft(actor, data, message)) refuse("readied-extra-attack.over");
  const made = attacksMadeFrom(message, data);
  if (made === undefined && !game.user.isGM && !hasReaction(actor))
    refuse("readied-extra-attack.noReaction", { name: nameOf(actor, "owners") });
  const activity = weaponAttacks(actor).find(({ item, id }) => `${item.id}.${id}` === weapon);
  if (!(await activity?.use())) return;
  await attacksMadeFlag.set(actor, { card: message.id ?? "", count: (made ?? 0) + 1 });
  await spendReaction(actor);
  await showStatus(actor, READIED, false);
}

const card: Card<Readied> = new Card<Readied>({
  rule,
  kind: "readied",
  schema: readiedSchema,
  icon: "fa-hourglass-half",
  template: "initiative/readied",
  view(data, message) {
    const actor = actorOf(data);
    const { feature, attacks } = data;
    const live = hasAttackLeft(actor, data, message);
    const weapons =
      live && actor.isOwner
        ? weaponAttacks(actor).map(({ item, id }) => ({ id: `${item.id}.${id}`, name: item.name }))
        : [];
    return {
      live,
      made: attacksMadeFrom(message, data),
      attacks,
      weapons,
      text: t("readied-extra-attack.readies", { name: nameOf(actor, "me"), feature }),
    };
  },
  actions: (data, message) => ({
    attack: (button) => attacking.run(message, () => attackWith(dataOf(button, "weapon"), data, message)),
  }),
});

export const readiedExtraAttack: Rule = defineRule({
  id: rule,
  order: 40,
  sets: { sylvania: true },
  appliesTo: "everyone",
  init: () => registerStatus(READIED, { name: "readied-extra-attack.status", img: iconPath("readied"), hud: false }),
  start(on) {
    trackTurns(on);
    on(sheetBar, (actor, add) => {
      const feature = featureOf(actor);
      if (!feature || !readiedExtraAttack.appliesTo(actor)) return;
      const pressed = isReadied(actor);
      const place = inCombat(actor) ? undefined : "menu";
      const label = t("readied-extra-attack.ready", { feature: feature.name });
      add({
        id: "ready",
        icon: "fa-hourglass-half",
        label,
        pressed,
        place: pressed ? "first" : place,
        hint: t("readied-extra-attack.summary"),
        run: () => (pressed ? clearReadied(actor) : readyAttacks(actor)),
      });
    });
    on(turnStarted, ({ actor }, round) => (isDue(expiryRoundFlag.get(actor), round) ? clearReadied(actor) : undefined));
    on(combatLeft, clearReadied);
    on(updated("Actor"), (_actor, { changes }) => {
      if (cardIdFlag.isIn(changes) || attacksMadeFlag.isIn(changes)) card.rerender();
    });
    on(statusChanged, (_actor, { statuses }) => {
      if (statuses.has(READIED)) card.rerender();
    });
  },
  async onDisable() {
    for (const actor of creaturesWith(cardIdFlag)) await clearReadied(actor);
  },
});
