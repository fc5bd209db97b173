import type { Consequence } from "../../../core/consequences/consequence";
import { defineRule } from "../../../core/rules/rule";
import type { Creature } from "../../../dnd5e/documents";
import { originalOf } from "../../../dnd5e/transformation";
import { notify, refuse } from "../../../foundry/notify";
import * as s from "../../../foundry/schema";
import { listOf, t } from "../../../foundry/text";
import { nameOf } from "../../../game/creatures/names";
import { formReverting } from "../../../game/creatures/transformation";
import {
  dyingOptions,
  dyingOptionsOf,
  fallOf,
  fallSteps,
  isDying,
  rollRequestsOf,
  type FallRecord,
} from "../../../game/dying";
import { passes } from "../../../game/rolls/answers";
import { RollRequestType } from "../../../game/rolls/roll-requests";
import { deskCells } from "../../../game/ui/desk";
import { draftCard, draftCardOf, draftFor } from "./draft";
import { carryInjuriesBack, injuriesOf } from "./effects";
import { askAfterHealing } from "./healing";
import { options, OPTIONS, RULE } from "./options";

const injurySave = new RollRequestType({
  name: "injurySave",
  rule: RULE,
  schema: s.string(),
  answered(save, answer, actor, consequence) {
    const draft = draftCardOf(save);
    const hasPassed = passes(answer, options().dc);
    if (hasPassed && draft) consequence.delete(draft);
    if (!hasPassed && !draft) consequence.postFollowUp(draftCard, ...draftFor(actor ?? refuse("request.gone"), save));
  },
  revisable: (save, answer) => !passes(answer, options().dc) && !draftCard.read(draftCardOf(save))?.closed,
  isStillNeeded: (_save, actor) => !!actor && (!isDying(actor) || fallOf(actor).wounded),
});

function onFallStep(actor: Creature, { id, news, fall }: FallRecord, consequence: Consequence): void {
  if (news.includes("died") && game.user.isGM) injurySave.planWithdrawal(consequence, rollRequestsOf(actor));
  if (!news.includes("wounded") || injurySave.waiting((save) => save === id).length) return;
  const { dc, when } = options();
  const seenBy = actor.hasPlayerOwner ? dyingOptionsOf(actor).seenBy : "gm";
  const name = nameOf(actor, "owners");
  if (!game.user.isGM) return seenBy === "gm" ? undefined : notify("warn", t("lingering-injuries.noGM", { name, dc }));
  injurySave.planRequest(consequence, {
    who: originalOf(actor),
    test: { kind: "save", ability: "con" },
    dc,
    data: id,
    audience: seenBy === "everyone" ? (fall.atDoor || fall.doorDC ? "owners" : "all") : seenBy,
    isPrivate: true,
    prompt: t(`lingering-injuries.prompt.${when}`, { name }),
  });
}

export const lingeringInjuries = defineRule({
  id: RULE,
  order: 170,
  sets: { realms: true },
  options: OPTIONS,
  appliesTo: "everyone",
  start(on) {
    // Each choice's index is the number of failures that it takes.
    on(
      dyingOptions,
      (_actor, dying) => (dying.woundedAt = OPTIONS.when.choices.findIndex((id) => id === options().when)),
    );
    on(fallSteps.planned, onFallStep);
    on(formReverting, carryInjuriesBack);
    on(deskCells, (actor, add) => {
      const names = injuriesOf(actor).map(({ name }) => name);
      const value = listOf(names);
      if (value) add({ id: "injuries", kind: "text", label: t("lingering-injuries.name"), value, isBad: true });
    });
    if (options().asksAfterHealing) askAfterHealing(on);
  },
  onDisable: () => injurySave.withdraw(),
});
