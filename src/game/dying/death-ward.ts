// dnd5e's 2014 Death Ward has no effect to apply, so the module adds one to its target.
import { cardButtons, type CardButton } from "../../core/cards/buttons";
import { Card } from "../../core/cards/card";
import { Consequence } from "../../core/consequences/consequence";
import { consequenceFlag } from "../../core/consequences/record";
import type { SharedListener } from "../../core/events";
import { defineRequest, requireOwner } from "../../core/requests";
import { targetedCreatures } from "../../dnd5e/creatures";
import { deathWardOn, isDeathWardWithoutEffect, wardFlag } from "../../dnd5e/death";
import { creatureAt, isCreature, type Creature, type Message5e } from "../../dnd5e/documents";
import { itemOfCard, messageKindOf } from "../../dnd5e/messages";
import { durationData } from "../../foundry/effect-duration";
import { ownerIds, rerenderMessage } from "../../foundry/messages";
import { refuse, showFailure } from "../../foundry/notify";
import * as s from "../../foundry/schema";
import { t } from "../../foundry/text";
import { nameOf } from "../creatures/names";
import { afterUse } from "../events/activities";
import { updated } from "../events/documents";

const WARD_SECONDS = 8 * 3600;

/** A casting that is older than this has no button. */
const BUTTON_MILLISECONDS = 60 * 60_000;

const wardCard = new Card({
  kind: "deathWard",
  schema: s.object({ casting: s.string(), text: s.string() }),
  icon: "fa-shield-heart",
  template: "table/announcement",
  view: ({ text }) => ({ text }),
});

const isApplied = (casting: Message5e): boolean =>
  wardCard
    .all()
    .some((card) => wardCard.read(card)?.casting === casting.id && consequenceFlag.get(card)?.state === "done");

const isCasting = (card: Message5e): boolean =>
  messageKindOf(card) === "usage" && isDeathWardWithoutEffect(itemOfCard(card));

const requestWard = defineRequest({
  name: "applyDeathWard",
  schema: s.object({ casting: s.string(), target: s.string() }),
  worksWithoutGM: true,
  async run(data, sender) {
    const casting = requireOwner(sender, game.messages.get(data.casting));
    const caster = requireOwner(sender, casting.getAssociatedActor());
    const spell = itemOfCard(casting);
    if (!spell || !isCasting(casting) || isApplied(casting)) refuse("falling.wardApplied");
    const target = creatureAt(data.target) ?? refuse("request.gone");
    if (!target.isOwner) refuse("request.noGM");

    const consequence = new Consequence(undefined, { name: "deathWard", by: sender });
    const earlier = deathWardOn(target);
    if (earlier) consequence.delete(earlier);
    const effect = { name: t("falling.deathWard"), img: spell.img, [wardFlag.path]: true };
    consequence.create("ActiveEffect", { ...effect, ...durationData(WARD_SECONDS) }, target);
    // Players must not learn about a spell that one of the GM's creatures has cast.
    const whisper = [...new Set([...ownerIds(caster), ...(caster.hasPlayerOwner ? ownerIds(target) : [])])];
    const text = t("falling.wardCast", { name: nameOf(target) });
    consequence.postCard(wardCard, { casting: data.casting, text }, { summary: text, whisper });
    await consequence.commit();
  },
});

const ward = (casting: Message5e, target: Creature): Promise<void> =>
  requestWard({ casting: casting.id ?? "", target: target.uuid });

function addWardButton(casting: Message5e, add: (button: CardButton) => void): void {
  const isRecent = Date.now() - casting.timestamp < BUTTON_MILLISECONDS;
  const caster = casting.isOwner && isRecent && isCasting(casting) && casting.getAssociatedActor();
  if (!isCreature(caster) || isApplied(casting)) return;
  const labels = { label: t("falling.applyWard"), hint: t("falling.applyWardHint") };
  add({
    action: "ward",
    icon: "fa-shield-heart",
    ...labels,
    run: () => ward(casting, targetedCreatures()[0] ?? caster),
  });
}

export function applyDeathWards(on: SharedListener): void {
  on(afterUse, ({ activity, card }) => {
    const [target, ...others] = isDeathWardWithoutEffect(activity.item) ? targetedCreatures() : [];
    if (card && target && !others.length) ward(card, target).catch(showFailure);
  });
  on(cardButtons.only("usage"), addWardButton);
  on(updated("ChatMessage"), (card) => rerenderMessage(game.messages.get(wardCard.read(card)?.casting ?? "")));
}
