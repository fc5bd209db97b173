// What every fumble shares: noticing the natural 1, posting its one card, and withdrawing it. The roller's client does
// this, since it knows the targets and can test the walls, and it needs no GM.
import { attackRollOf } from "../../../dnd5e/attacks";
import type { Message5e } from "../../../dnd5e/documents";
import { kindOf } from "../../../dnd5e/messages";
import { flagCard, naturalOf, type MessageConfig, type ProcessConfig } from "../../../dnd5e/rolls";
import type { Actions } from "../../../foundry/actions";
import { Flag, update } from "../../../foundry/flags";
import { gmIds, redrawMessage } from "../../../foundry/messages";
import { refuse } from "../../../foundry/notify";
import { Queue } from "../../../foundry/queue";
import { recentMessages } from "../../../foundry/recent-messages";
import { template } from "../../../foundry/templates";
import type { On } from "../../../rulebook/rule";
import type { RuleId } from "../../../rulebook/rule";
import type { Card } from "../../../play/cards/card";
import { beforeD20, d20Rerolled } from "../../../play/moments/d20";
import { diceSettled } from "../../../play/dice/settled";
import { targetedTokens, tokenAt, tokenOf, type Token5e } from "../../../play/space";
import { keepTurnRecord } from "../../../play/combat/turn-record";
import { barSneakAttack, followUpFlag } from "./follow-up";
import * as s from "../../../foundry/schema";

/** Who attacked whom. The system's own list of targets merges the tokens of one actor. */
interface Aim {
  /** Shared by an attack's card and its reroll. */
  id: string;
  attacker?: string;
  targets: string[];
}

/** What each fumble's card stores. */
export interface Fumble {
  aim: string;
  /** The id of the attack's card. */
  attack: string;
  attacker?: string;
  withdrawn?: boolean;
}

export interface Fumbled {
  attack: Message5e;
  attacker: Token5e | undefined;
  targets: Token5e[];
}

interface FumbleSpec<Details> {
  rule: RuleId;
  card: Card<Fumble & Details>;
  applies(attack: Message5e): boolean;
  describe(fumbled: Fumbled): Promise<{ details: Details; summary: string }>;
}

// Loading a template also makes it a partial, which is how the cards use these two.
template("attacks/follow-up");
template("attacks/fumble-ruling");

const aimFlag = new Flag("aim", s.unchecked<Aim>());
const replaced = new WeakSet<Message5e>();
const cardWork = new Queue();

function isNaturalOne(attack: Message5e): boolean {
  const roll = attackRollOf(attack);
  return !!roll && naturalOf(roll) === 1;
}

/** An author sees their own whisper, so a player's blind roll is left to the GM. */
const isMineToTell = ({ author, blind }: Message5e): boolean =>
  blind && !author?.isGM ? game.user.isActiveGM : !!author?.isSelf;

/** The card is as private as the roll and the attacker are. */
function audienceOf({ attack, attacker }: Fumbled): string[] {
  if (attack.whisper.length) return [...new Set([...(attack.whisper as string[]), ...gmIds()])];
  return attacker?.hidden ? gmIds() : [];
}

export function watchFumbles<Details>(on: On, { rule, card, applies, describe }: FumbleSpec<Details>): void {
  const cardOf = (attack: Message5e): Message5e | undefined => {
    const id = aimFlag.get(attack)?.id;
    return recentMessages().find((message) => id && card.read(message)?.aim === id);
  };

  async function post(attack: Message5e, aim: Aim): Promise<void> {
    if (replaced.has(attack) || cardOf(attack)) return;
    const fumbled = {
      attack,
      attacker: tokenAt(aim.attacker),
      targets: aim.targets.flatMap((id) => tokenAt(id) ?? []),
    };
    const { details, summary } = await describe(fumbled);
    const data = { aim: aim.id, attack: attack.id ?? "", attacker: aim.attacker, ...details };
    await card.post(data, { summary, whisper: audienceOf(fumbled) });
  }

  async function withdraw(attack: Message5e): Promise<void> {
    const message = cardOf(attack);
    const data = card.read(message);
    if (!message?.isOwner || !data || message.getAssociatedRolls("attack").length) return;
    await card.write(message, { ...data, withdrawn: true });
  }

  const showProgress = async (roll: Message5e): Promise<void> => {
    if (followUpFlag.get(roll)?.rule !== rule) return;
    await diceSettled(roll);
    redrawMessage(roll.getOriginatingMessage());
  };

  keepTurnRecord(on);
  on(beforeD20, ({ kind, actor, message }) => {
    if (kind !== "attack" || followUpFlag.get(message.data)) return;
    const targets = targetedTokens().map(({ uuid }) => uuid);
    const aim: Aim = { id: foundry.utils.randomID(), attacker: tokenOf(actor)?.uuid, targets };
    flagCard(message, aimFlag, aim);
  });
  on.hook("createChatMessage", async (attack: Message5e) => {
    const aim = aimFlag.get(attack);
    if (!aim || !isMineToTell(attack) || kindOf(attack) !== "attack" || !isNaturalOne(attack) || !applies(attack))
      return;
    await diceSettled(attack);
    await cardWork.add(() => post(attack, aim));
  });
  on.hook(["createChatMessage", "deleteChatMessage"], showProgress);
  on(d20Rerolled, async (old, replacement) => {
    replaced.add(old);
    if (!isNaturalOne(replacement)) await cardWork.add(() => withdraw(old));
  });
  on.hook("dnd5e.preRollDamage", (config: ProcessConfig, _dialog: object, message: MessageConfig) =>
    barSneakAttack(rule, config, message),
  );
}

/** A card's data as it is now, for a button that may have been drawn long ago. */
export function standing<Data extends Fumble>(card: Card<Data>, message: Message5e): Data {
  const data = card.read(message);
  return data && !data.withdrawn ? data : refuse("fumbles.withdrawn");
}

/** The GM's last word on a card: what the template shows of it, and what its buttons do. */
export const rulingView = ({ withdrawn }: Fumble, { whisper }: Message5e): object => ({
  withdrawn,
  isGM: game.user.isGM,
  isPrivate: whisper.length > 0,
});

export const rulingActions = <Data extends Fumble>(card: Card<Data>, data: Data, message: Message5e): Actions => ({
  withdraw: () => card.write(message, { ...data, withdrawn: !data.withdrawn }),
  reveal: () => update(message, { whisper: [] }),
});
