// How a rite ends: the last roll, what it does to the fallen, and the card that tells the story.
import { HP_PATH } from "../../../dnd5e/death";
import { creatureAt, type Creature } from "../../../dnd5e/documents";
import { refundUse } from "../../../dnd5e/spell-use";
import { refuse } from "../../../foundry/notify";
import { t } from "../../../foundry/text";
import { orUndo } from "../../../foundry/undo";
import { RollPurpose } from "../../../play/requests/ask";
import { Card } from "../../../play/cards/card";
import {
  addExhaustion,
  DEADLY_EXHAUSTION,
  exhaustionOf,
  exhaustionOwed,
  owedFlag,
} from "../../../play/creatures/exhaustion";
import { advance, markFall, UP } from "../../../play/falling";
import { defineRequest, requireGM } from "../../../play/requests/request";
import { contributionRoll } from "./contributions";
import { SPELLS } from "./odds";
import {
  dcOf,
  findRite,
  isDead,
  kindOf,
  noRapidFlag,
  removeRite,
  requireOpenRite,
  returnsBefore,
  returnsFlag,
  saveRite,
  soulLostFlag,
  type Rite,
} from "./rite";
import { endingOf, storyOf } from "./story";

const MOST_EXHAUSTION = DEADLY_EXHAUSTION - 1;

const storyCard = new Card<Rite>({
  kind: "riteStory",
  rule: "resurrection",
  icon: "fa-ankh",
  template: "dying/rite-story",
  view: storyOf,
});

async function raise(fallen: Creature, rite: Rite): Promise<void> {
  const owed = Math.min(exhaustionOwed(fallen), Math.max(0, MOST_EXHAUSTION - exhaustionOf(fallen)));
  const changes = {
    [HP_PATH]: SPELLS[rite.spell].full ? Math.max(1, fallen.system.attributes.hp.effectiveMax) : 1,
    [returnsFlag.path]: returnsBefore(rite) + 1,
    ...noRapidFlag.change(fallen, undefined),
    ...owedFlag.change(fallen, owed || undefined),
  };
  await advance(fallen, { type: "rise" }, changes);
}

async function recover(fallen: Creature): Promise<void> {
  if (exhaustionOf(fallen) > MOST_EXHAUSTION) await addExhaustion(fallen, MOST_EXHAUSTION - exhaustionOf(fallen));
  await markFall(fallen, UP);
}

async function conclude(rite: Rite, total?: number): Promise<void> {
  const fallen = creatureAt(rite.fallen.actor) ?? refuse("request.gone");
  if (!isDead(fallen)) refuse("resurrection.notDead", { name: fallen.name });
  const returned = total === undefined || total >= dcOf(rite);
  const ended = { ...rite, ending: { returned, total, returns: returnsBefore(rite) } };
  await saveRite(ended);
  await orUndo(
    () => (returned ? raise(fallen, ended) : (kindOf(rite) === "rapid" ? noRapidFlag : soulLostFlag).set(fallen, true)),
    () => saveRite(rite),
  );
  if (returned) await recover(fallen);
  // Only now, so that a rite which is called off has changed nothing.
  for (const { actor } of rite.contributions) await creatureAt(actor)?.endConcentration();
  await storyCard.post(ended, { summary: endingOf(ended) });
}

export const casterRoll = new RollPurpose<string>({
  name: "rapidRite",
  rule: "resurrection",
  answered: (id, { total }) => conclude(findRite(id) ?? refuse("resurrection.over"), total),
  revisable: (id) => findRite(id)?.ending?.returned === false,
});

export async function askCaster(rite: Rite): Promise<void> {
  if (casterRoll.waiting((id) => id === rite.id).length) return;
  await casterRoll.ask({
    who: creatureAt(rite.caster.actor) ?? rite.caster.name,
    test: { kind: "check", ability: rite.ability },
    prompt: t("resurrection.rapidPrompt", { caster: rite.caster.name, name: rite.fallen.name }),
    dc: dcOf(rite),
    data: rite.id,
  });
}

export function requireAllRolled({ contributions }: Rite): void {
  const waiting = contributions.find(({ total }) => total === undefined);
  if (waiting) refuse("resurrection.stillWaiting", { name: waiting.name });
}

/** The GM's last step: `face` is the d20 of a communal rite. */
export const finishRite = defineRequest<{ rite: string; face?: number }>({
  name: "finishRite",
  rule: "resurrection",
  run({ rite: id, face = 0 }, sender) {
    requireGM(sender);
    const rite = requireOpenRite(id);
    if (kindOf(rite) === "rapid") return askCaster(rite);
    if (kindOf(rite) === "guaranteed") return conclude(rite);
    requireAllRolled(rite);
    if (!Number.isInteger(face) || face < 1 || face > 20) refuse("resurrection.notAFace");
    return conclude(rite, face);
  },
});

/** Leaves everything as it was before the casting. */
export async function abandon(rite: Rite): Promise<void> {
  await removeRite(rite.id);
  await casterRoll.withdraw((id) => id === rite.id);
  await contributionRoll.withdraw((place) => place.rite === rite.id);
  await refundUse(game.messages.get(rite.casting ?? ""));
}

export const callOff = defineRequest<string>({
  name: "callOffRite",
  rule: "resurrection",
  run(id, sender) {
    requireGM(sender);
    return abandon(requireOpenRite(id));
  },
});
