import * as s from "../../../foundry/schema";
import { Consequence } from "../../../core/consequences/consequence";
import { defineRequest, requireGM, requireOwner, type Sender } from "../../../core/requests";
import { creatureAt } from "../../../dnd5e/documents";
import { canAct } from "../../../dnd5e/statuses";
import { refuse } from "../../../foundry/notify";
import { t } from "../../../foundry/text";
import { oneInspirationAmong } from "../../../game/creatures/inspiration";
import { nameOf } from "../../../game/creatures/names";
import { scoreOf } from "../../../game/rolls/answers";
import { RollRequestType } from "../../../game/rolls/roll-requests";
import { allTraits, APPROACHES, approachName, testOf } from "./approaches";
import { options, RULE } from "./options";
import {
  checkFields,
  type Contribution,
  findRite,
  kindOfRite,
  openRites,
  participantOf,
  type Person,
  planSaveRite,
  requireOpenRite,
  type Rite,
} from "./rite";

const placeFields = { rite: s.string(), id: s.string() };
const placeSchema = s.object(placeFields);

export const MAX_CONTRIBUTION_LENGTH = 300;
export const MAX_DC = 40;

const trimText = (text = ""): string => text.trim().slice(0, MAX_CONTRIBUTION_LENGTH);

function find(place: s.Infer<typeof placeSchema>): [Rite, Contribution] {
  const rite = requireOpenRite(place.rite);
  return [rite, rite.contributions.find(({ id }) => id === place.id) ?? refuse("ask.closed")];
}

const amended = (rite: Rite, changed: Contribution): Rite => ({
  ...rite,
  contributions: rite.contributions.map((old) => (old.id === changed.id ? changed : old)),
});

export const contributionRoll = new RollRequestType({
  name: "contribution",
  rule: RULE,
  schema: placeSchema,
  answered(place, answer, _actor, consequence) {
    const { total, roll } = answer;
    const [rite, contribution] = find(place);
    planSaveRite(consequence, amended(rite, { ...contribution, total, roll, score: scoreOf(answer) }));
  },
  revisable: (place) => openRites().some(({ contributions }) => contributions.some(({ id }) => id === place.id)),
  isStillNeeded: (place) => !!findRite(place.rite),
});

export const isInRite = ({ fallen, caster, contributions }: Rite, { actor, name }: Person): boolean =>
  [fallen, caster, ...contributions].some((other) => (actor ? other.actor === actor : other.name === name));

function contributorOf({ actor: uuid, name }: Partial<Person>, sender: Sender): Person {
  if (!uuid) {
    requireGM(sender);
    return { name: trimText(name) || refuse("resurrection.noName") };
  }
  const actor = requireOwner(sender, creatureAt(uuid));
  if (!sender.isGM && !canAct(actor)) refuse("resurrection.cannotAct", { name: nameOf(actor) });
  return participantOf(actor);
}

export const contribute = defineRequest({
  name: "contribute",
  schema: s.object({
    rite: s.string(),
    actor: s.optional(s.string()),
    name: s.optional(s.string()),
    approach: s.optional(s.string()),
    how: s.optional(s.string()),
  }),
  rule: RULE,
  async run(data, sender) {
    const rite = requireOpenRite(data.rite);
    const person = contributorOf(data, sender);
    if (kindOfRite(rite) !== "communal" || rite.contributions.length >= options().contributors)
      refuse("resurrection.full");
    if (isInRite(rite, person)) refuse("resurrection.hasAPart", { name: person.name });
    const approach = Object.keys(APPROACHES).find((id) => id === data.approach) ?? "other";
    const contribution = { ...person, id: foundry.utils.randomID(), approach, how: trimText(data.how) };
    await planSaveRite(new Consequence(RULE), {
      ...rite,
      contributions: [...rite.contributions, contribution],
    }).commit();
  },
});

/** A player can leave until their check is set. A GM can remove anyone. */
export const leaveRite = defineRequest({
  name: "leaveRite",
  schema: placeSchema,
  rule: RULE,
  async run(place, sender) {
    const [rite, contribution] = find(place);
    if (contribution.check || !contribution.actor) requireGM(sender);
    if (!sender.isGM) requireOwner(sender, creatureAt(contribution.actor));
    const consequence = new Consequence(RULE);
    contributionRoll.planWithdrawal(consequence, ({ id }) => id === place.id);
    await planSaveRite(consequence, {
      ...rite,
      contributions: rite.contributions.filter(({ id }) => id !== place.id),
    }).commit();
  },
});

export const setCheck = defineRequest({
  name: "setContributionCheck",
  schema: s.object({ ...placeFields, ...checkFields }),
  rule: RULE,
  async run({ trait, ability, dc, ...place }, sender) {
    requireGM(sender);
    const [rite, contribution] = find(place);
    if (contribution.total !== undefined || contributionRoll.waiting(({ id }) => id === place.id).length) return;
    const isKnown = allTraits().includes(trait) && Object.hasOwn(CONFIG.DND5E.abilities, ability);
    if (!isKnown || !Number.isInteger(dc) || dc < 1 || dc > MAX_DC) refuse("resurrection.badCheck", { max: MAX_DC });
    const consequence = planSaveRite(
      new Consequence(RULE),
      amended(rite, { ...contribution, check: { trait, ability, dc } }),
    );
    contributionRoll.planRequest(consequence, {
      who: creatureAt(contribution.actor) ?? contribution.name,
      test: { ...testOf({ trait, ability }), config: oneInspirationAmong(rite.id) },
      prompt: t("resurrection.contributionPrompt", {
        name: rite.fallen.name,
        approach: approachName(contribution.approach),
      }),
      audience: "owners",
      data: place,
    });
    await consequence.commit();
  },
});
