import type { Card } from "../../../core/cards/card";
import { defineRule } from "../../../core/rules/rule";
import { spareAmmunition } from "../../../dnd5e/ammunition";
import { attackModesOf, attackTypeOf, isBow, normalRangeOf } from "../../../dnd5e/attacks";
import type { Message5e } from "../../../dnd5e/documents";
import { attackOn } from "../../../dnd5e/roll-cards";
import { isChecked } from "../../../foundry/actions";
import { refuse } from "../../../foundry/notify";
import * as s from "../../../foundry/schema";
import { t } from "../../../foundry/text";
import {
  followUpProgress,
  rollAttackFor,
  rollDamageFor,
  type FollowUpAttack,
} from "../../../game/combat/follow-up-attacks";
import { wasFirstAttack } from "../../../game/combat/turn-record";
import { nameOf, type Reader } from "../../../game/creatures/names";
import { beforeD20, d20Rolled } from "../../../game/events/d20";
import { creaturesWithin, isWalledOff, isWithin } from "../../../game/grid/measure";
import { creatureOf, isUp, tokenAt, type Token5e } from "../../../game/grid/tokens";
import { defineFumble, fumbleCard, fumbleFields, requireCurrentData, type Fumble, type FumbledAttack } from "./fumble";

declare module "../../../dnd5e/rolls" {
  interface ProcessConfig {
    /** The reasons why a stray shot's second roll has disadvantage. */
    strayHindrances?: string[];
  }
}

const straySchema = s.object({
  ...fumbleFields,
  targets: s.list(s.string()),
  /** How far from its target the shot can land. */
  feet: s.number(),
  among: s.integer(),
  victim: s.optional(s.string()),
  /** The GM has ruled that the crowd or the angle makes the shot difficult. */
  difficult: s.optional(s.boolean()),
});

type Stray = s.Infer<typeof straySchema>;

function applies(attack: Message5e): boolean {
  const { attacks, firstOnly } = strayShot.options;
  const activity = attack.getAssociatedActivity();
  const type = attackTypeOf(attack);
  if (!activity || !type?.startsWith("r") || (firstOnly && !wasFirstAttack(attack))) return false;
  return attacks === "ranged" || (type === "rwak" && (attacks === "weapons" || isBow(activity)));
}

/** A monster at 0 hit points counts as dead, unless it is marked as unconscious. */
function isAlive(token: Token5e): boolean {
  const actor = creatureOf(token);
  if (!actor || actor.statuses.has("dead")) return false;
  const { value } = actor.system.attributes.hp;
  return value > 0 || isUp(actor) || actor.type === "character" || actor.statuses.has("unconscious");
}

async function drawOne(pool: Token5e[]): Promise<Token5e | undefined> {
  if (pool.length < 2) return pool[0];
  return pool[(await Roll.create(`1d${pool.length}`).evaluate()).total - 1];
}

function lineFor({ targets, feet, victim }: Stray, reader: Reader): string {
  if (!targets.length) return t("stray-shot.unplaced", { feet, longFeet: strayShot.options.longFeet });
  if (!victim) return t("stray-shot.nobody", { feet });
  return t("stray-shot.strays", {
    target: nameOf(tokenAt(targets[0]), reader),
    victim: nameOf(tokenAt(victim), reader),
  });
}

async function describe(
  fumble: Fumble,
  { attack, attacker, targets }: FumbledAttack,
): Promise<{ data: Stray; summary: string }> {
  const activity = attack.getAssociatedActivity();
  const aimedAt = attacker ? targets : [];
  const range = activity ? normalRangeOf(activity) : Infinity;
  const isLong = aimedAt.some((target) => attacker && !isWithin(attacker, target, range));
  const feet = isLong ? strayShot.options.longFeet : strayShot.options.feet;
  const near = aimedAt.flatMap((target) =>
    creaturesWithin(target, feet).filter((other) => !isWalledOff(target, other, "move")),
  );
  const pool = [...new Set(near)].filter(
    (other) => other !== attacker && !targets.includes(other) && !other.hidden && isAlive(other),
  );
  const victim = (await drawOne(pool))?.uuid;
  const data = { ...fumble, targets: aimedAt.map(({ uuid }) => uuid), feet, among: pool.length, victim };
  return { data, summary: lineFor(data, "table") };
}

function disadvantagesOf({ targets, victim, difficult }: Stray): string[] {
  const grappled = [...targets, victim].map(tokenAt).find((token) => token?.actor?.statuses.has("grappled"));
  return [
    ...(grappled ? [t("stray-shot.grapple", { name: nameOf(grappled) })] : []),
    ...(difficult ? [t("stray-shot.crowd")] : []),
  ];
}

function followUpOf({ attacker, victim }: Stray, card: Message5e): FollowUpAttack | undefined {
  const by = tokenAt(attacker);
  const at = tokenAt(victim);
  return by && at && { card, by, at };
}

function view(data: Stray, card: Message5e): object {
  const followUp = followUpOf(data, card);
  return {
    line: lineFor(data, "me"),
    shot: followUp && {
      drawn: t(data.among > 1 ? "stray-shot.drawn" : "stray-shot.onlyOne", { count: data.among, feet: data.feet }),
      name: nameOf(followUp.at, "me"),
      isOwner: followUp.by.isOwner,
      difficult: data.difficult,
      hindrances: disadvantagesOf(data).map((reason) => t("d20.disadvantage", { reason })),
      progress: followUpProgress(followUp),
    },
  };
}

const requireFollowUp = (card: Message5e): FollowUpAttack =>
  followUpOf(requireCurrentData(strayCard, card), card) ?? refuse("request.gone");

async function rollSecond(card: Message5e, event: Event): Promise<void> {
  const data = requireCurrentData(strayCard, card);
  const followUp = requireFollowUp(card);
  const first = game.messages.get(data.attack);
  const activity = first?.getAssociatedActivity();
  if (!first || !activity || activity.actor !== followUp.by.actor) refuse("request.gone");
  const { attackMode, ammunition } = attackOn(first)?.options ?? {};
  await rollAttackFor(followUp, {
    activity,
    noSneakAttack: true,
    dialog: { options: { attackModeOptions: attackModesOf(activity, false) } },
    config: { event, attackMode, ammunition, uncounted: true, strayHindrances: disadvantagesOf(data) },
    note: { rule: "stray-shot", text: t("stray-shot.second", { name: nameOf(followUp.at) }) },
  });
}

const strayCard: Card<Stray> = fumbleCard({
  kind: "stray",
  schema: straySchema,
  rule: "stray-shot",
  icon: "fa-shuffle",
  template: "attacks/stray",
  view,
  actions: (data, card) => ({
    roll: (_button, event) => rollSecond(card, event),
    damage: (_button, event) => rollDamageFor(requireFollowUp(card), "stray-shot", event),
    difficult: (box) => strayCard.write(card, { ...data, difficult: isChecked(box) }),
  }),
});

const watchFumbles = defineFumble({ rule: "stray-shot", card: strayCard, applies, describe });

export const strayShot = defineRule({
  id: "stray-shot",
  order: 120,
  sets: { realms: true },
  appliesTo: "everyone",
  options: {
    attacks: { type: "choice", initial: "ranged", choices: ["ranged", "weapons", "bows"] },
    firstOnly: { type: "boolean", initial: true },
    feet: { type: "number", initial: 10, min: 5, max: 60, step: 5, rare: true },
    longFeet: { type: "number", initial: 30, min: 5, max: 120, step: 5, rare: true },
  },
  needs: ["CONFIG.ChatMessage.documentClass.prototype.getAssociatedRolls"],
  start(on): void {
    watchFumbles(on);
    on(beforeD20, ({ config, disadvantage }) => config.strayHindrances?.forEach((reason) => disadvantage(reason)));
    // It is the same arrow, and the first roll has already used it up.
    on(d20Rolled, ({ config, attack }) => config.strayHindrances && spareAmmunition(attack, () => true));
  },
});
