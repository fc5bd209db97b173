// A secret death save is counted by the GM's client instead of by dnd5e.
import { Card } from "../../../core/cards/card";
import { Consequence } from "../../../core/consequences/consequence";
import { defineRequest, enqueue, requireGM, requireOwner } from "../../../core/requests";
import type { On } from "../../../core/rules/rule";
import { customDeathSaveDC, deathLimits } from "../../../dnd5e/death";
import { creatureAt, isCreature, type Creature } from "../../../dnd5e/documents";
import { naturalOf } from "../../../dnd5e/rolls";
import { originalOf } from "../../../dnd5e/transformation";
import { gmIds, messageMode, ownerIds } from "../../../foundry/messages";
import { notify, refuse, showFailure } from "../../../foundry/notify";
import * as s from "../../../foundry/schema";
import { t } from "../../../foundry/text";
import { turnStarted } from "../../../game/combat/turns";
import { nameOf } from "../../../game/creatures/names";
import {
  deathSaveResultOf,
  dyingOptionsOf,
  fallOf,
  fallSteps,
  isDying,
  planFallStep,
  recordAfter,
  rollRequestsOf,
  SAVE_RESULTS,
  saveResult,
} from "../../../game/dying";
import { hasPledge, hasSavedThisTurn, passPledgedSave, pledgeFlag } from "../../../game/dying/death-saves";
import { beforeD20, deathSaveCounting, type D20Test } from "../../../game/events/d20";
import { updated } from "../../../game/events/documents";
import { scoreOf } from "../../../game/rolls/answers";
import { RollRequestType } from "../../../game/rolls/roll-requests";
import { options, RULE } from "./options";
import { tallySchema, tallyView } from "./tally";

const saveFields = { total: s.number(), natural: s.optional(s.number()), result: s.oneOf(...SAVE_RESULTS) };
const saveSchema = s.object(saveFields);

const resultCard = new Card({
  kind: "secretSave",
  schema: s.object({ ...saveFields, tally: tallySchema }),
  rule: RULE,
  icon: "fa-eye-slash",
  template: "dying/tallies",
  view: ({ tally, ...save }) => ({
    tallies: [tally],
    save,
    verdict: t(`secret-death-saves.${save.result}`),
    good: save.result === "success" || save.result === "critical",
  }),
});

const isSecret = (actor: Creature): boolean => dyingOptionsOf(actor).seenBy !== "everyone";

const gmRolls = (actor: Creature): boolean => dyingOptionsOf(actor).seenBy === "gm";

function requireDying(actor: Creature | undefined): Creature {
  if (!actor) refuse("request.gone");
  return isDying(actor) ? actor : refuse("falling.notDying", { name: nameOf(actor) });
}

function planSaveResult(consequence: Consequence, actor: Creature, save: s.Infer<typeof saveSchema>): void {
  const limits = deathLimits(actor);
  const event = { type: "save", result: save.result } as const;
  const fall = recordAfter(actor, event)?.fall ?? fallOf(actor);
  const tally = tallyView(actor, fall.phase === "stable" ? { ...fall, successes: limits.successes } : fall);
  const summary = `${tally.name}: ${t(`secret-death-saves.${save.result}`)}`;
  consequence.postCard(
    resultCard,
    { ...save, tally },
    { summary, whisper: gmRolls(actor) ? gmIds() : ownerIds(actor) },
  );
  planFallStep(consequence, actor, event);
}

export const secretSave = new RollRequestType({
  name: "secretDeathSave",
  rule: RULE,
  schema: s.anything(),
  answered(_data, answer, actor, consequence) {
    const { total, natural, outcome } = answer;
    // If the GM typed a total, it also counts as the natural result.
    const result = saveResult(scoreOf(answer), natural ?? total, customDeathSaveDC() ?? options().dc, outcome);
    planSaveResult(consequence, requireDying(actor), { total, natural, result });
  },
  isStillNeeded: (_data, actor) => !!actor && isDying(actor),
});

const isPrompted = (actor: Creature): boolean => secretSave.waiting(rollRequestsOf(actor)).length > 0;

async function prompt(actor: Creature): Promise<void> {
  if (hasPledge(actor)) return passPledgedSave(actor);
  if (isPrompted(actor)) return;
  const name = nameOf(actor, "owners");
  await secretSave.ask({
    who: originalOf(actor),
    test: { kind: "death", config: { prompted: true } },
    audience: gmRolls(actor) ? "gm" : "owners",
    isPrivate: true,
    data: null,
    prompt: t(gmRolls(actor) ? "secret-death-saves.prompt" : "secret-death-saves.promptOwners", { name }),
  });
}

const askGM = defineRequest({
  name: "askForDeathSave",
  schema: s.string(),
  rule: RULE,
  run(uuid, sender) {
    const actor = requireDying(requireOwner(sender, creatureAt(uuid)));
    if (!sender.isGM && hasSavedThisTurn(actor)) refuse("falling.savedAlready", { name: nameOf(actor, "owners") });
    return prompt(actor);
  },
});

const sendSave = defineRequest({
  name: "countDeathSave",
  schema: s.object({ actor: s.string(), save: saveSchema }),
  rule: RULE,
  async run({ actor: uuid, save }, sender) {
    const actor = requireDying(requireOwner(sender, creatureAt(uuid)));
    if (gmRolls(actor)) requireGM(sender);
    const consequence = new Consequence(RULE, { name: secretSave.spec.name, by: sender, rolled: true });
    planSaveResult(consequence, actor, save);
    await consequence.commit();
  },
});

/** The creatures whose save, which is being rolled on this client, answers a roll request. */
const prompted = new WeakSet<Creature>();

function keepSecret({ actor, config, message, cancel }: D20Test): void {
  if (!isSecret(actor)) return;
  const isPledged = hasPledge(actor);
  if (isPledged || !game.users.activeGM || (gmRolls(actor) && !game.user.isGM)) {
    askGM(actor.uuid).then(() => isPledged || notify("info", t("secret-death-saves.asked")), showFailure);
    return cancel();
  }
  // Midi-QOL shows 3D dice even for a roll without a message, to everyone that its roll mode allows.
  message.rollMode = messageMode("gm");
  if (gmRolls(actor)) Object.assign(message, { create: false, isNeverPosted: true });
  if (config.prompted) prompted.add(actor);
  else prompted.delete(actor);
}

export function countInSecret(on: On): void {
  on(beforeD20.only("death"), keepSecret);
  on(deathSaveCounting, ({ roll, details: { subject }, cancel }) => {
    const save = { total: roll.total, natural: naturalOf(roll), result: deathSaveResultOf(roll) };
    if (!isSecret(subject)) return;
    if (!prompted.delete(subject)) sendSave({ actor: subject.uuid, save }).catch(showFailure);
    cancel();
  });
  on(turnStarted, ({ actor }) =>
    enqueue(async () => {
      if (isCreature(actor) && isSecret(actor) && isDying(actor) && !hasSavedThisTurn(actor)) await prompt(actor);
    }),
  );
  on(updated("Actor"), async (actor, { changes }) => {
    if (!game.user.isActiveGM || !isCreature(actor) || !pledgeFlag.isIn(changes)) return;
    await enqueue(() => (isPrompted(actor) ? passPledgedSave(actor) : undefined));
  });
  on(fallSteps.planned, (actor, record, consequence) => {
    const isSettled = record.cause === "save" || record.fall.phase !== "dying" || (actor.isToken && record.formerly);
    if (game.user.isGM && isSettled) secretSave.planWithdrawal(consequence, rollRequestsOf(actor, record));
  });
}
