import * as s from "../../../foundry/schema";
import { Card } from "../../../core/cards/card";
import { Consequence } from "../../../core/consequences/consequence";
import { defineRequest, requireOwner } from "../../../core/requests";
import { creatureAt, itemsOf } from "../../../dnd5e/documents";
import { hasIdentifier } from "../../../dnd5e/inventory";
import { d20Of } from "../../../dnd5e/rerolls";
import { Flag } from "../../../foundry/flags";
import { refuse } from "../../../foundry/notify";
import { t } from "../../../foundry/text";
import { addStatus, resistsStatus } from "../../../game/actions";
import { nameAndAudienceOf, nameOf } from "../../../game/creatures/names";
import { creatureOf, tokenAt } from "../../../game/grid/tokens";
import { answerOf, scoreOf } from "../../../game/rolls/answers";
import { RollRequestType } from "../../../game/rolls/roll-requests";

const ID = "shield-master";

export const shoveFlag = new Flag("shove", s.object({ turn: s.optional(s.string()), target: s.optional(s.string()) }));

const outcomeSchema = s.object({
  text: s.string(),
  /** The UUID of the token that lost, until it has been knocked prone. */
  shoved: s.optional(s.string()),
});

const outcomeCard: Card<s.Infer<typeof outcomeSchema>> = new Card({
  kind: "shove",
  schema: outcomeSchema,
  rule: ID,
  icon: "fa-shield-halved",
  template: "rulings/shove-outcome",
  view({ text, shoved }, message) {
    const actor = message.author?.isGM ? creatureAt(shoved) : undefined;
    return { text, mayFell: actor?.isOwner && !actor.statuses.has("prone") };
  },
  actions: (_data, message) => ({ prone: () => knockProne({ card: message.id ?? "" }) }),
});

const knockProne = defineRequest({
  name: "knockProne",
  rule: ID,
  schema: s.object({ card: s.string() }),
  async run({ card }, sender): Promise<void> {
    const message = game.messages.get(card) ?? refuse("request.gone");
    const actor = requireOwner(sender, creatureAt(outcomeCard.readTrusted(message)?.shoved));
    const consequence = new Consequence(ID, { by: sender });
    addStatus(consequence, actor, "prone");
    const text = t(resistsStatus(actor, "prone") ? "shield-master.immune" : "shield-master.felled", {
      name: nameAndAudienceOf(actor).name,
    });
    await consequence.updateCard(outcomeCard, message, { text }).attachUndoTo(message).commit();
  },
});

const resistance = new RollRequestType({
  name: "resistShove",
  rule: ID,
  schema: s.object({ check: s.string(), target: s.string(), total: s.number() }),
  answered({ target, total }, answer, actor, consequence) {
    const { name, whisper } = nameAndAudienceOf(actor ?? refuse("request.gone"));
    const won = total > scoreOf(answer);
    const text = t(won ? "shield-master.won" : "shield-master.lost", { name });
    consequence.postFollowUp(outcomeCard, { text, shoved: won ? target : undefined }, { summary: text, whisper });
  },
});

export const askForResistance = defineRequest({
  name: "resistShove",
  rule: ID,
  schema: s.object({ check: s.string() }),
  async run({ check }, sender) {
    const message = game.messages.get(check);
    const shover = requireOwner(sender, message?.getAssociatedActor());
    const token = tokenAt(shoveFlag.get(message)?.target);
    const who = creatureOf(token);
    const roll = message && d20Of(message);
    const total = roll && scoreOf(answerOf(roll));
    const hasFeat = itemsOf(shover).some((item) => hasIdentifier(item, ID));
    if (!token || !who || total === undefined || !hasFeat) refuse("request.gone");
    if (resistance.waiting((asked) => asked.check === check).length) return;
    const { acr, ath } = who.system.skills;
    await resistance.ask({
      who,
      audience: "owners",
      data: { check, target: token.uuid, total },
      test: { kind: "skill", skill: (acr?.total ?? 0) > (ath?.total ?? 0) ? "acr" : "ath" },
      prompt: t("shield-master.resist", { name: nameOf(shover) }),
    });
  },
});
