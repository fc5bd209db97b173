// The card of a refused rest: why, a short rest in its place, and the GM's last word.
import { creatureAt, isGroup, type Actor5e, type Message5e } from "../../../dnd5e/documents";
import { restersOf, type RestConfig } from "../../../dnd5e/rests";
import { ownerIds } from "../../../foundry/messages";
import { refuse, showFailure } from "../../../foundry/notify";
import { t } from "../../../foundry/text";
import type { RuleId } from "../../../rulebook/rule";
import { Card } from "../../../play/cards/card";
import { defineRequest, requireGM } from "../../../play/requests/request";
import { refuseRest } from "../../../play/moments/rests";
import { giveAnswer, PARTY } from "./answers";
import { LET_DAY_PASS, obstaclesIn, OVERRULE, type Plan } from "./plan";

export const STAY_THE_NIGHT = "night";

type Choices = Pick<
  RestConfig,
  "type" | "houseAnswers" | "autoRest" | "targets" | "newDay" | "recoverTemp" | "recoverTempMax"
>;

interface Refused {
  rule: RuleId;
  actor: string;
  reasons: string[];
  tooSoon: boolean;
  choices: Choices;
  request?: string | null;
  allowed?: boolean;
}

/** What was chosen in the dialog, and nothing else: a player may have written the card that the GM acts on. */
function choicesIn({ type, houseAnswers, autoRest, targets, newDay, recoverTemp, recoverTempMax }: Choices): Choices {
  return { type, houseAnswers, autoRest, targets, newDay, recoverTemp, recoverTempMax };
}

/** Whose rest it was, if the card's author owns them. */
function resterOn(message: Message5e, { actor: uuid }: Refused): Actor5e | undefined {
  const actor = creatureAt(uuid) ?? game.actors.find((other) => isGroup(other) && other.uuid === uuid);
  return message.author && actor?.testUserPermission(message.author, "OWNER") ? actor : undefined;
}

export function restBrieflyInstead(actor: Actor5e, request: Message5e | undefined): void {
  const houseAnswers = { [PARTY]: { [STAY_THE_NIGHT]: true } };
  actor.initiateRest({ type: "short", request, houseAnswers }).catch(showFailure);
}

const markAllowed = defineRequest<string>({
  name: "allowRest",
  async run(id, sender) {
    requireGM(sender);
    const message = game.messages.get(id);
    const refused = refusalCard.read(message);
    if (!message || !refused || refused.allowed) refuse("rest.settled");
    await refusalCard.write(message, { ...refused, allowed: true });
  },
});

async function allow(refused: Refused, message: Message5e, letDayPass: boolean): Promise<void> {
  const actor = resterOn(message, refused);
  if (!actor || !CONFIG.DND5E.restTypes[refused.choices.type]) refuse("request.gone");
  await markAllowed(message.id ?? "");
  const config = { ...choicesIn(refused.choices), dialog: false, request: game.messages.get(refused.request ?? "") };
  // A member of a group that rested at once now joins that rest on their own.
  if (!isGroup(actor)) config.autoRest = false;
  giveAnswer(config, PARTY, LET_DAY_PASS, letDayPass);
  if (!letDayPass) for (const { id } of restersOf(actor)) giveAnswer(config, id ?? "", OVERRULE, true);
  await actor.initiateRest(config);
}

const refusalCard: Card<Refused> = new Card<Refused>({
  kind: "rest-refused",
  rule: ({ rule }) => rule,
  icon: "fa-campground",
  template: "rests/refused",
  view(refused, message) {
    const actor = resterOn(message, refused);
    const open = !refused.allowed && !!actor?.isOwner;
    const rest = CONFIG.DND5E.restTypes[refused.choices.type]?.label;
    return { ...refused, name: actor?.name ?? message.alias, rest, open, mayAllow: open && game.user.isGM };
  },
  actions: (refused, message) => ({
    allow: () => allow(refused, message, false),
    letDayPass: () => allow(refused, message, true),
    restBriefly() {
      const actor = resterOn(message, refused);
      if (actor) restBrieflyInstead(actor, game.messages.get(refused.request ?? ""));
    },
  }),
});

export function refuseFor(plans: Plan[], actor: Actor5e, config: RestConfig): false {
  const obstacles = plans.flatMap(obstaclesIn);
  const reasons = [...new Set(obstacles.map(({ text }) => text))];
  const summary = t("rest.refusal", { name: actor.name, reasons: reasons.join(" ") });
  const refused = {
    rule: obstacles[0]?.rule ?? "safe-long-rest",
    actor: actor.uuid ?? "",
    reasons,
    choices: choicesIn(config),
    request: config.request?.id,
    tooSoon: obstacles.some(({ kind }) => kind === "tooSoon"),
  };
  refusalCard.post(refused, { summary, speaker: actor, whisper: ownerIds(actor) }).catch(showFailure);
  return refuseRest(summary);
}
