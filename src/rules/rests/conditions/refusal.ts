// The card of a refused rest gives the reasons, offers a short rest instead, and lets the GM allow it.
import { ApprovalCard } from "../../../core/cards/approval-card";
import { creatureAt, isGroup, type Actor5e, type Message5e } from "../../../dnd5e/documents";
import { restingCreaturesOf, type RestConfig } from "../../../dnd5e/rests";
import { ownerIds } from "../../../foundry/messages";
import { notify, refuse, showFailure } from "../../../foundry/notify";
import * as s from "../../../foundry/schema";
import { listOf, t } from "../../../foundry/text";
import { nameOf } from "../../../game/creatures/names";
import { choicesIn, isLongRest, typeAskedFor } from "../../../game/events/rests";
import { allAnswersSchema, giveAnswer, PARTY } from "./answers";
import { blockReasonsIn, LET_DAY_PASS, OVERRULE, type Plan } from "./plan";

export const STAY_THE_NIGHT = "night";

const schema = s.object({
  rule: s.string(),
  actor: s.string(),
  reasons: s.list(s.string()),
  tooSoon: s.boolean(),
  /** The ids of the creatures that were already dead. */
  dead: s.optional(s.list(s.string())),
  choices: s.object({
    type: s.string(),
    houseAnswers: s.optional(allAnswersSchema),
    targets: s.optional(s.list(s.string())),
  }),
  request: s.optional(s.nullable(s.string())),
  allowed: s.optional(s.boolean()),
  /** The GM has upheld the refusal, or another rest has been started since. */
  closed: s.optional(s.boolean()),
});

type Refused = s.Infer<typeof schema>;

/** Returns the actor whose rest was refused, if the card's author owns it. */
function resterOn(message: Message5e, { actor: uuid }: Refused): Actor5e | undefined {
  const actor = creatureAt(uuid) ?? game.actors.find((other) => isGroup(other) && other.uuid === uuid);
  return message.author && actor?.testUserPermission(message.author, "OWNER") ? actor : undefined;
}

const isDead = (actor: Actor5e): boolean => actor.statuses.has("dead");

export function restBrieflyInstead(actor: Actor5e, request: Message5e | undefined): void {
  const houseAnswers = { [PARTY]: { [STAY_THE_NIGHT]: true } };
  actor.initiateRest({ type: "short", request, houseAnswers }).catch(showFailure);
}

function markAllowed(refused: Refused, { message }: { message: Message5e }): Refused {
  if (!resterOn(message, refused) || !CONFIG.DND5E.restTypes[refused.choices.type]) refuse("request.gone");
  return { ...refused, allowed: true };
}

async function restAfterAll(refused: Refused, message: Message5e, letDayPass: boolean): Promise<void> {
  const actor = resterOn(message, refused) ?? refuse("request.gone");
  const request = game.messages.get(refused.request ?? "");
  const config = { ...choicesIn(refused.choices), type: refused.choices.type, request, dialog: false, isRuling: true };
  // A member of a group that has already rested catches up on their own.
  if (!isGroup(actor)) config.autoRest = false;
  giveAnswer(config, PARTY, LET_DAY_PASS, letDayPass);
  // The GM has overruled the reasons on the card, but not a death that happened after it was posted.
  const covered = restingCreaturesOf(actor).filter(
    (rester) => !isDead(rester) || refused.dead?.includes(rester.id ?? ""),
  );
  for (const { id } of letDayPass ? [] : covered) giveAnswer(config, id ?? "", OVERRULE, true);
  await actor.initiateRest(config);
}

const refusalCard = new ApprovalCard<Refused>({
  kind: "rest-refused",
  schema,
  rule: ({ rule }) => rule,
  icon: "fa-campground",
  template: "rests/refused",
  isPostedByPlayers: true,
  isOpen: ({ allowed, closed }) => !allowed && !closed,
  view(refused, message) {
    const actor = resterOn(message, refused);
    const open = !refused.allowed && !refused.closed && !!actor?.isOwner;
    return {
      ...refused,
      open,
      name: actor ? nameOf(actor, "owners") : message.alias,
      rest: CONFIG.DND5E.restTypes[refused.choices.type]?.label,
      mayRestBriefly: open && isLongRest(refused.choices),
      mayAllow: open && game.user.isGM,
    };
  },
  decisions: {
    allow: { decide: markAllowed, afterDecision: (refused, message) => restAfterAll(refused, message, false) },
    letDayPass: { decide: markAllowed, afterDecision: (refused, message) => restAfterAll(refused, message, true) },
    uphold: { decide: (refused) => ({ ...refused, closed: true }) },
  },
  actions: (refused, message) => ({
    restBriefly() {
      const actor = resterOn(message, refused);
      if (actor) restBrieflyInstead(actor, game.messages.get(refused.request ?? ""));
    },
  }),
});

/** A new attempt to rest closes the earlier refusals. */
export async function closeRefusalsOf(actor: Actor5e): Promise<void> {
  for (const message of refusalCard.waiting()) {
    const refused = refusalCard.read(message);
    if (refused?.actor === actor.uuid && message.isOwner)
      await refusalCard.write(message, { ...refused, closed: true });
  }
}

/** Returns each reason once. For a group, it starts with the members that it is about, unless it already names them. */
function reasonsIn(plans: Plan[], actor: Actor5e): string[] {
  const reasons = [...new Set(plans.flatMap(blockReasonsIn).map(({ text }) => text))];
  if (!isGroup(actor)) return reasons;
  return reasons.map((reason) => {
    const hindered = plans.filter((plan) => blockReasonsIn(plan).some(({ text }) => text === reason));
    const names = hindered.map(({ sleeper }) => nameOf(sleeper));
    if (names.length === 1 && reason.startsWith(`${names[0]} `)) return reason;
    const isEveryone = names.length > 1 && names.length === plans.length;
    return t("rest.about", { reason, names: isEveryone ? t("rest.everyone") : listOf(names) });
  });
}

export function postRefusal(plans: Plan[], actor: Actor5e, config: RestConfig): void {
  const blockReasons = plans.flatMap(blockReasonsIn);
  const reasons = reasonsIn(plans, actor);
  const summary = t("rest.refusal", { name: nameOf(actor, "owners"), reasons: reasons.join(" ") });
  const refused = {
    rule: blockReasons[0]?.rule ?? "",
    actor: actor.uuid ?? "",
    reasons,
    choices: { ...choicesIn(config), type: typeAskedFor(config) },
    request: config.request?.id,
    dead: plans.flatMap(({ sleeper }) => (isDead(sleeper) && sleeper.id) || []),
    tooSoon: blockReasons.some(({ kind }) => kind === "tooSoon"),
  };
  refusalCard.post(refused, { summary, speaker: actor, whisper: ownerIds(actor) }).catch(showFailure);
  notify("warn", summary);
}
