// Dry going: each new day takes its water from what a traveller carries, or costs exhaustion.
import { timeOfDay } from "../../../dnd5e/daylight";
import { creatureAt, type Creature } from "../../../dnd5e/documents";
import { currentShapeOf } from "../../../dnd5e/shapes";
import { refuse } from "../../../foundry/notify";
import * as s from "../../../foundry/schema";
import { t } from "../../../foundry/text";
import { VerdictCard } from "../../../play/cards/verdict";
import { announceIn } from "../../../play/cards/announcement";
import { Consequence } from "../../../play/consequences/consequence";
import { DEADLY_EXHAUSTION, exhaustionOf, exhaustionWouldKill } from "../../../play/creatures/exhaustion";
import { nameOf } from "../../../play/creatures/names";
import { defineRequest, inTurn, requireGM } from "../../../play/requests/request";
import { draughtOf, drink, pintsADay } from "./drinking";
import { dryGoing, setThirsty } from "./going";
import { isExempt, packOf, pintsCarried, refill, travellers } from "./provisions";
import { foodAndWater } from "./rule";

/** A clock that is set back further is not taking days back, but starting on another date. */
const MOST_DAYS_BACK = 7;

/** One traveller's share of some dry days. */
const shareSchema = s.object({
  actor: s.string(),
  name: s.string(),
  gallons: s.number(),
  levels: s.number(),
  drunk: s.record(s.number()),
});

const schema = s.object({
  days: s.number(),
  shares: s.list(shareSchema),
  /** Days that would kill someone, or that could not be stored, wait for the GM's word. */
  state: s.oneOf("waiting", "applied", "waived"),
});

type Share = s.Infer<typeof shareSchema>;
type DryDays = s.Infer<typeof schema>;

const today = (): number => timeOfDay().day;

function shareOf(actor: Creature, days: number): Share {
  const { gallons, thirstLevels } = foodAndWater.options;
  const watered = Math.min(days, Math.floor(pintsCarried(actor) / pintsADay()));
  return {
    actor: packOf(actor).uuid,
    name: nameOf(actor),
    gallons: watered * gallons,
    levels: Math.min((days - watered) * thirstLevels, DEADLY_EXHAUSTION - exhaustionOf(actor)),
    drunk: draughtOf(actor, watered * pintsADay()),
  };
}

const sharesOf = (days: number): Share[] =>
  travellers()
    .filter((actor) => !isExempt(actor) && !actor.statuses.has("dead"))
    .map((actor) => shareOf(actor, days));

function travellerOf(share: Share): Creature | undefined {
  const actor = creatureAt(share.actor);
  return actor && currentShapeOf(actor);
}

/** With a `sign` of -1, gives back what the shares took. */
function charge(consequence: Consequence, shares: Share[], sign: number): void {
  for (const share of shares) {
    const actor = travellerOf(share);
    if (!actor) continue;
    drink(consequence, actor, share.drunk, sign);
    consequence.addExhaustion(actor, sign * share.levels);
    setThirsty(consequence, actor, sign * share.levels > 0);
  }
}

function wouldDie(share: Share): boolean {
  const actor = travellerOf(share);
  return !!actor && share.levels > 0 && exhaustionWouldKill(actor, share.levels);
}

const dryDaysCard = new VerdictCard<DryDays>({
  kind: "dry-days",
  schema,
  rule: "food-and-water",
  icon: "fa-droplet",
  template: "rests/dry-days",
  isOpen: ({ state }) => state === "waiting",
  view: (card) => ({
    ...card,
    [card.state]: true,
    deadly: card.state === "waiting" && card.shares.some(wouldDie),
    mayDecide: game.user.isGM && card.state !== "waived",
  }),
  verdicts: {
    apply: {
      decide(card, { consequence }) {
        const shares = sharesOf(card.days);
        charge(consequence, shares, 1);
        return { ...card, shares, state: "applied" };
      },
    },
  },
  actions: (_card, message) => ({ waive: () => findWater(message.id ?? "") }),
});

/** Before the days are charged or after. */
const findWater = defineRequest({
  name: "waiveDryDays",
  rule: "food-and-water",
  schema: s.string(),
  async run(id, sender) {
    requireGM(sender);
    const message = game.messages.get(id);
    const card = dryDaysCard.readTrusted(message);
    if (!message || !card || card.state === "waived") refuse("verdict.given");
    const consequence = new Consequence("food-and-water", { name: "waive", by: sender }).keepOn(message);
    if (card.state === "applied") charge(consequence, card.shares, -1);
    for (const actor of card.shares.map(travellerOf)) if (actor) setThirsty(consequence, actor, false);
    await consequence.rewrite(dryDaysCard, message, { ...card, state: "waived" }).enact();
  },
});

/** For the active GM, when the clock has moved. Setting it back and forward again costs no day twice. */
export const passDryDays = (): Promise<void> =>
  inTurn(async () => {
    const days = today() - dryGoing.value.day;
    if (!dryGoing.value.dry || (days < 1 && days >= -MOST_DAYS_BACK)) return;
    const shares = days > 0 ? sharesOf(days) : [];
    // The card comes first and waits, so that days whose charge is cut short can still be charged from it.
    const passing = new Consequence("food-and-water", { name: "days" }).update(dryGoing, { day: today() });
    const summary = t("food-and-water.dryDays", { days });
    if (shares.length) passing.tell(dryDaysCard, { days, shares, state: "waiting" }, { summary });
    const message = await passing.enact();
    if (message && !shares.some(wouldDie))
      await dryDaysCard.decide("apply", { message, input: undefined, sender: game.user });
  });

export const changeGoing = defineRequest({
  name: "setDryGoing",
  rule: "food-and-water",
  schema: s.boolean(),
  async run(dry, sender) {
    requireGM(sender);
    if (dry === dryGoing.value.dry) return;
    if (dry) return dryGoing.set({ dry, day: today() });
    const consequence = new Consequence("food-and-water", { name: "water", by: sender }).update(dryGoing, { dry });
    for (const actor of travellers()) {
      refill(consequence, actor);
      setThirsty(consequence, actor, false);
    }
    await announceIn(consequence, t("food-and-water.atHand")).enact();
  },
});
