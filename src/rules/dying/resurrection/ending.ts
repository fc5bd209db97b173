import * as s from "../../../foundry/schema";
import { Card } from "../../../core/cards/card";
import { Consequence } from "../../../core/consequences/consequence";
import { defineRequest, requireGM } from "../../../core/requests";
import { HP_PATH, isDrained, TEMP_MAX_PATH } from "../../../dnd5e/death";
import { type Creature, creatureAt } from "../../../dnd5e/documents";
import { refundUse } from "../../../dnd5e/spell-use";
import { refuse } from "../../../foundry/notify";
import { t } from "../../../foundry/text";
import { addExhaustion } from "../../../game/actions";
import { DEADLY_EXHAUSTION, exhaustionOf, exhaustionOwed } from "../../../game/creatures/exhaustion";
import { nameOf } from "../../../game/creatures/names";
import { planEndOfConcentration, planFallStep } from "../../../game/dying";
import { scoreOf } from "../../../game/rolls/answers";
import { type RollRequest, RollRequestType } from "../../../game/rolls/roll-requests";
import { owedFlag } from "../deaths-door/owed-exhaustion";
import { contributionRoll } from "./contributions";
import { SPELLS } from "./odds";
import { options, RULE } from "./options";
import {
  actorOfParticipant,
  dcOfRite,
  findRite,
  isDead,
  kindOfRite,
  noRapidFlag,
  planSaveRite,
  removeRite,
  requireOpenRite,
  type Rite,
  riteSchema,
  soulLostFlag,
  timesRaisedBefore,
  timesRaisedFlag,
} from "./rite";
import { endingOf, storyOf } from "./story";

const MOST_EXHAUSTION = DEADLY_EXHAUSTION - 1;

const storyCard = new Card({
  kind: "riteStory",
  schema: riteSchema,
  rule: RULE,
  icon: "fa-ankh",
  template: "dying/rite-story",
  view: storyOf,
});

function planRaising(consequence: Consequence, fallen: Creature, rite: Rite): void {
  const { max, effectiveMax } = fallen.system.attributes.hp;
  const levelsBelowDeath = MOST_EXHAUSTION - exhaustionOf(fallen);
  consequence
    .update(fallen, { [HP_PATH]: SPELLS[rite.spell].full ? Math.max(1, effectiveMax || max) : 1 })
    .update(fallen, isDrained(fallen) ? { [TEMP_MAX_PATH]: 0 } : {})
    .add(fallen, timesRaisedFlag.path, 1)
    .setFlag(fallen, noRapidFlag, undefined)
    .setFlag(fallen, soulLostFlag, undefined)
    .setFlag(fallen, owedFlag, Math.min(exhaustionOwed(fallen), Math.max(0, levelsBelowDeath)) || undefined, {
      isMinor: true,
    });
  planFallStep(consequence, fallen, { type: "rise" });
  // A creature that died of exhaustion loses a level, or it would die again at once.
  if (levelsBelowDeath < 0) addExhaustion(consequence, fallen, levelsBelowDeath);
}

/** A guaranteed rite has no roll, and so no `total`. */
function planEnding(consequence: Consequence, rite: Rite, total?: number, score = total): Consequence {
  const fallen = actorOfParticipant(rite.fallen) ?? refuse("request.gone");
  if (!isDead(fallen)) refuse("resurrection.notDead", { name: nameOf(fallen) });
  const returned = score === undefined || score >= dcOfRite(rite);
  const isFinal = options().losesSoul;
  const ended = { ...rite, ending: { returned, total, isFinal, dc: dcOfRite(rite), returns: timesRaisedBefore(rite) } };
  consequence.postCard(storyCard, ended, { summary: endingOf(ended) });
  if (returned) planRaising(consequence, fallen, ended);
  else if (kindOfRite(rite) === "rapid") consequence.setFlag(fallen, noRapidFlag, true);
  else if (isFinal) consequence.setFlag(fallen, soulLostFlag, true);
  // Concentration only ends now, so that a rite which is called off changes nothing.
  for (const contributor of rite.contributions.flatMap((person) => actorOfParticipant(person) ?? []))
    planEndOfConcentration(consequence, contributor);
  return planSaveRite(consequence, ended);
}

export const casterRoll = new RollRequestType({
  name: "rapidRite",
  rule: RULE,
  schema: s.string(),
  answered: (id, answer, _caster, consequence) =>
    planEnding(consequence, findRite(id) ?? refuse("resurrection.over"), answer.total, scoreOf(answer)),
  revisable: (id) => findRite(id)?.ending?.returned === false,
  isStillNeeded: (id) => !!findRite(id),
});

export const casterRollRequest = (rite: Rite): RollRequest<string> => ({
  who: creatureAt(rite.caster.actor) ?? rite.caster.name,
  test: { kind: "check", ability: rite.ability },
  prompt: t("resurrection.rapidPrompt", { caster: rite.caster.name, name: rite.fallen.name }),
  dc: dcOfRite(rite),
  data: rite.id,
});

export function requireAllRolled({ contributions }: Rite): void {
  const waiting = contributions.find(({ total }) => total === undefined);
  if (waiting) refuse("resurrection.stillWaiting", { name: waiting.name });
}

/** The GM finishes a rite with this. `face` is the d20 of a communal rite. */
export const finishRite = defineRequest({
  name: "finishRite",
  schema: s.object({ rite: s.string(), face: s.optional(s.number()) }),
  rule: RULE,
  async run({ rite: id, face = 0 }, sender) {
    requireGM(sender);
    const rite = requireOpenRite(id);
    const kind = kindOfRite(rite);
    if (kind === "rapid") {
      if (!casterRoll.waiting((asked) => asked === id).length) await casterRoll.ask(casterRollRequest(rite));
      return;
    }
    requireAllRolled(rite);
    if (kind === "communal" && (!Number.isInteger(face) || face < 1 || face > 20)) refuse("resurrection.notAFace");
    await planEnding(
      new Consequence(RULE, { name: "riteEnds" }),
      rite,
      kind === "communal" ? face : undefined,
    ).commit();
  },
});

/**
 * Refunds the casting and removes the rite. The rite is removed last, so that this can be repeated if it is
 * interrupted.
 */
export async function cancelRite(rite: Rite): Promise<void> {
  await casterRoll.withdraw((id) => id === rite.id);
  await contributionRoll.withdraw((contribution) => contribution.rite === rite.id);
  await refundUse(game.messages.get(rite.casting ?? ""));
  await removeRite(rite.id);
}

export const requestCancelRite = defineRequest({
  name: "callOffRite",
  schema: s.string(),
  rule: RULE,
  run(id, sender) {
    requireGM(sender);
    return cancelRite(requireOpenRite(id));
  },
});
