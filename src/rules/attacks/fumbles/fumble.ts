// Shared code for fumble rules: it detects the natural 1, posts one card, and withdraws the card after a reroll. The
// rolling client does this, because it knows the targets and can test walls, and so no GM is needed.
import * as s from "../../../foundry/schema";
import { ApprovalCard } from "../../../core/cards/approval-card";
import type { Card, CardSpec } from "../../../core/cards/card";
import { defineRequest, requireOwner } from "../../../core/requests";
import { runGuarded } from "../../../core/rules/errors";
import { findRule, type On, type RuleId } from "../../../core/rules/rule";
import { creatureAt, type Message5e } from "../../../dnd5e/documents";
import { targetsOf } from "../../../dnd5e/messages";
import { attackOn, rollsFromCard } from "../../../dnd5e/roll-cards";
import { forcedOutcomeOf } from "../../../dnd5e/roll-results";
import { naturalOf } from "../../../dnd5e/rolls";
import { gmIds } from "../../../foundry/messages";
import { refuse } from "../../../foundry/notify";
import { followUpFlag, followUps } from "../../../game/combat/follow-up-attacks";
import { trackTurns } from "../../../game/combat/turn-record";
import { d20Rerolled, d20Rolled } from "../../../game/events/d20";
import { gridScaleWarning } from "../../../game/grid";
import { targetedTokens, type Token5e, tokenOf } from "../../../game/grid/tokens";
import { diceSettled } from "../../../game/rolls/dice-so-nice";

export const fumbleFields = {
  attack: s.string(),
  attacker: s.optional(s.string()),
  withdrawn: s.optional(s.boolean()),
};

export type Fumble = s.Infer<ReturnType<typeof s.object<typeof fumbleFields>>>;

export interface FumbledAttack {
  attack: Message5e;
  attacker: Token5e | undefined;
  targets: Token5e[];
}

interface FumbleSpec<Data> {
  rule: RuleId;
  card: Card<Data>;
  applies(attack: Message5e): boolean;
  describe(fumble: Fumble, fumbled: FumbledAttack): Promise<{ data: Data; summary: string }>;
}

const replaced = new WeakSet<Message5e>();
const cardWork = new foundry.utils.Semaphore(1);

/** A natural 1 that a rule has turned into a hit is no fumble. */
const isNaturalOne = (roll: Roll | undefined): boolean =>
  !!roll && naturalOf(roll) === 1 && (forcedOutcomeOf(roll) ?? "failure") === "failure";

/** dnd5e stores targets as actors, so if an actor has several tokens, the one that is still targeted is used. */
function fumbledOn(attack: Message5e): FumbledAttack {
  const targeted = targetedTokens(attack.author ?? game.user);
  const tokenFor = (uuid: string): Token5e | undefined =>
    targeted.find(({ actor }) => actor?.uuid === uuid) ?? tokenOf(creatureAt(uuid));
  const targets = targetsOf(attack).flatMap(({ actor }) => tokenFor(actor) ?? []);
  return { attack, targets, attacker: tokenOf(attack.getAssociatedActor()) };
}

/** The card is whispered if the roll was, or if the attacker is hidden. */
function recipientsOf({ attack, attacker }: FumbledAttack): string[] {
  if (attack.whisper.length) return [...new Set([...(attack.whisper as string[]), ...gmIds()])];
  return attacker?.hidden ? gmIds() : [];
}

const reporters = new Map<RuleId, (attack: Message5e) => Promise<void>>();

const requestReport = defineRequest({
  name: "tellFumble",
  schema: s.object({ rule: s.string(), attack: s.string() }),
  run({ rule, attack: id }, sender) {
    const attack = game.messages.get(id) ?? refuse("request.gone");
    const report = reporters.get(rule) ?? refuse("request.garbled");
    requireOwner(sender, attack.getAssociatedActor());
    // This is not awaited, because it may have to wait for 3D dice.
    runGuarded(rule, () => report(attack));
  },
});

/** Call this at the top level of a file. It returns a function for the rule's `start`. */
export function defineFumble<Data extends Fumble>({
  rule,
  card,
  applies,
  describe,
}: FumbleSpec<Data>): (on: On) => void {
  const cardFor = (attack: Message5e): Message5e | undefined =>
    card.all().find((message) => card.read(message)?.attack === attack.id);

  const counts = (attack: Message5e): boolean =>
    isNaturalOne(attackOn(attack)) &&
    !followUpFlag.get(attack) &&
    !!findRule(rule)?.appliesTo(attack.getAssociatedActor()) &&
    applies(attack);

  async function post(attack: Message5e): Promise<void> {
    const fumbled = fumbledOn(attack);
    await diceSettled(attack);
    await cardWork.add(async () => {
      if (replaced.has(attack) || cardFor(attack)) return;
      const { data, summary } = await describe({ attack: attack.id ?? "", attacker: fumbled.attacker?.uuid }, fumbled);
      await card.post(data, { summary, whisper: recipientsOf(fumbled) });
    });
  }

  async function report(attack: Message5e | undefined): Promise<void> {
    if (!attack || !counts(attack)) return;
    // A user always sees their own whispers, so the GM posts the card for a player's blind roll.
    if (!attack.blind || game.user.isGM) await post(attack);
    else if (game.users.activeGM) await requestReport({ rule, attack: attack.id ?? "" });
  }

  async function followReroll(old: Message5e, replacement: Message5e): Promise<void> {
    replaced.add(old);
    const message = (await cardWork.add(() => cardFor(old))) as Message5e | undefined;
    const data = card.read(message);
    if (!message || !data) return report(replacement);
    const stands = isNaturalOne(attackOn(replacement)) || rollsFromCard(message, "attack").length > 0;
    if (!stands && message.isOwner) await card.write(message, { ...data, withdrawn: true });
  }

  reporters.set(rule, report);
  return (on) => {
    trackTurns(on);
    on.retain(followUps);
    on.retain(gridScaleWarning);
    on(d20Rolled.only("attack"), ({ roll, card: cardOf }) => (isNaturalOne(roll) ? cardOf().then(report) : undefined));
    on(d20Rerolled, followReroll);
  };
}

/** Returns a card's current data, and refuses if it has been withdrawn since its buttons were rendered. */
export function requireCurrentData<Data extends Fumble>(card: Card<Data>, message: Message5e): Data {
  const data = card.read(message);
  return data && !data.withdrawn ? data : refuse("fumbles.withdrawn");
}

/** Creates a fumble's card, which the GM can withdraw, restore, or reveal to everyone. */
export function fumbleCard<Data extends Fumble>(spec: CardSpec<Data>): Card<Data> {
  return new ApprovalCard<Data>({
    ...spec,
    isPostedByPlayers: true,
    isOptional: true,
    isOpen: () => true,
    view: (data, message) => ({
      ...spec.view(data, message),
      withdrawn: data.withdrawn,
      isGM: game.user.isGM,
      isPrivate: message.whisper.length > 0,
    }),
    decisions: {
      withdraw: { decide: (data) => ({ ...data, withdrawn: !data.withdrawn }) },
      reveal: {
        decide(data, { consequence, message }) {
          consequence.update(message, { whisper: [] });
          return data;
        },
      },
    },
  });
}
