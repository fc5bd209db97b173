import type { Creature } from "../../../dnd5e/documents";
import { originalOf } from "../../../dnd5e/shapes";
import { notify, refuse } from "../../../foundry/notify";
import * as s from "../../../foundry/schema";
import { t } from "../../../foundry/text";
import type { Consequence } from "../../../play/consequences/consequence";
import { nameOf } from "../../../play/creatures/names";
import { shapeEnding } from "../../../play/creatures/shapes";
import { fallOf, fallSteps, fallTerms, isAbout, isDying, termsOf, type FallRecord } from "../../../play/falling";
import { deskCells } from "../../../play/interface/desk";
import { RollPurpose } from "../../../play/requests/ask";
import { defineRule } from "../../../rulebook/rule";
import { draftCard, draftFor, draftOf } from "./draft";
import { carryInjuriesBack, injuriesOf } from "./effects";
import { askAfterHealing } from "./healing";
import { options, OPTIONS, RULE } from "./options";

const injurySave = new RollPurpose({
  name: "injurySave",
  rule: RULE,
  schema: s.string(),
  answered(save, { total }, actor, consequence) {
    const draft = draftOf(save);
    const hasPassed = total >= options().dc;
    if (hasPassed && draft) consequence.delete(draft);
    if (!hasPassed && !draft) consequence.post(draftCard, ...draftFor(actor ?? refuse("request.gone"), save));
  },
  revisable: (save, { total }) => total < options().dc && !draftCard.read(draftOf(save))?.closed,
  isStillNeeded: (_save, actor) => !!actor && (!isDying(actor) || fallOf(actor).wounded),
});

function follow(actor: Creature, { id, news, fall }: FallRecord, consequence: Consequence): void {
  if (news.includes("died") && game.user.isGM) injurySave.withdrawIn(consequence, isAbout(actor));
  if (!news.includes("wounded") || injurySave.waiting((save) => save === id).length) return;
  const { dc, when } = options();
  const seenBy = actor.hasPlayerOwner ? termsOf(actor).seenBy : "gm";
  const name = nameOf(actor, "owners");
  if (!game.user.isGM) return seenBy === "gm" ? undefined : notify("warn", t("lingering-injuries.noGM", { name, dc }));
  injurySave.askIn(consequence, {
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
  words: ({ when, asksAfterHealing }) => ({
    trigger: t(`lingering-injuries.words.trigger.${when}`),
    byDamage: when === "fall" ? "" : t("lingering-injuries.words.byDamage"),
    healing: asksAfterHealing ? t("lingering-injuries.words.healing") : "",
  }),
  start(on) {
    // The choices are in the order of the failures that each takes.
    on(fallTerms, (_actor, terms) => (terms.woundedAt = OPTIONS.when.choices.findIndex((id) => id === options().when)));
    on(fallSteps.planned, follow);
    on(shapeEnding, carryInjuriesBack);
    on(deskCells, (actor, add) => {
      const names = injuriesOf(actor).map(({ name }) => name);
      const value = game.i18n.getListFormatter().format(names);
      if (value) add({ id: "injuries", kind: "text", label: t("lingering-injuries.name"), value, isBad: true });
    });
    if (options().asksAfterHealing) askAfterHealing(on);
  },
  release: () => injurySave.withdraw(),
});
