// In dry going, each new day uses water that a traveler carries, or else costs exhaustion.
import { planAnnouncement } from "../../../core/cards/announcement";
import { ApprovalCard } from "../../../core/cards/approval-card";
import { Consequence } from "../../../core/consequences/consequence";
import { consequenceFlag } from "../../../core/consequences/record";
import { defineWrite } from "../../../core/consequences/writes/kind";
import { defineRequest, enqueue, requireGM } from "../../../core/requests";
import { timeOfDay } from "../../../dnd5e/daylight";
import type { Creature, Message5e } from "../../../dnd5e/documents";
import { currentFormAt } from "../../../dnd5e/transformation";
import { refuse } from "../../../foundry/notify";
import * as s from "../../../foundry/schema";
import { t } from "../../../foundry/text";
import { addExhaustion, canBeExhausted } from "../../../game/actions";
import { DEADLY_EXHAUSTION, exhaustionOf, exhaustionWouldKill } from "../../../game/creatures/exhaustion";
import { nameOf } from "../../../game/creatures/names";
import { draughtOf, drink, pintsADay } from "./drinking";
import { options } from "./options";
import { dryGoing, isExempt, packOf, pintsCarried, refill, setThirsty, travellers } from "./provisions";

/** If the clock is set back further than this, it counts as a new date and not as repeating days. */
const MOST_DAYS_BACK = 7;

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
  /** Days that would kill someone, or that could not be stored, wait for the GM's decision. */
  state: s.oneOf("waiting", "applied", "waived"),
});

type Share = s.Infer<typeof shareSchema>;
type DryDays = s.Infer<typeof schema>;

const today = (): number => timeOfDay().day;

function shareOf(actor: Creature, days: number): Share {
  const { gallons, thirstLevels } = options();
  const watered = Math.min(days, Math.floor(pintsCarried(actor) / pintsADay()));
  return {
    actor: packOf(actor).uuid,
    name: nameOf(actor),
    gallons: watered * gallons,
    levels: canBeExhausted(actor)
      ? Math.min((days - watered) * thirstLevels, DEADLY_EXHAUSTION - exhaustionOf(actor))
      : 0,
    drunk: draughtOf(actor, watered * pintsADay()),
  };
}

const sharesOf = (days: number): Share[] =>
  travellers()
    .filter((actor) => !isExempt(actor) && !actor.statuses.has("dead"))
    .map((actor) => shareOf(actor, days));

const travellerOf = ({ actor }: Share): Creature | undefined => currentFormAt(actor);

/** A `sign` of -1 gives back what the shares took. */
function charge(consequence: Consequence, shares: Share[], sign: number): void {
  for (const share of shares) {
    const actor = travellerOf(share);
    if (!actor) continue;
    drink(consequence, actor, share.drunk, sign);
    addExhaustion(consequence, actor, sign * share.levels);
    setThirsty(consequence, actor, sign * share.levels > 0);
  }
}

function wouldDie(share: Share): boolean {
  const actor = travellerOf(share);
  return !!actor && share.levels > 0 && exhaustionWouldKill(actor, share.levels);
}

/** Returns true if the party found water, or the card was undone. */
function isClosed({ state }: DryDays, message: Message5e): boolean {
  const record = consequenceFlag.get(message);
  return state === "waived" || (!!record?.ownsCard && record.state !== "done");
}

const dryDaysCard = new ApprovalCard<DryDays>({
  kind: "dry-days",
  schema,
  rule: "food-and-water",
  icon: "fa-droplet",
  template: "rests/dry-days",
  isOpen: ({ state }) => state === "waiting",
  view: (card, message) => ({
    ...card,
    [card.state]: true,
    deadly: card.state === "waiting" && card.shares.some(wouldDie),
    mayDecide: game.user.isGM && !isClosed(card, message),
  }),
  decisions: {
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

/** This works both before and after the days are charged. */
const findWater = defineRequest({
  name: "waiveDryDays",
  rule: "food-and-water",
  schema: s.string(),
  async run(id, sender) {
    requireGM(sender);
    const message = game.messages.get(id);
    const card = dryDaysCard.readTrusted(message);
    if (!message || !card || isClosed(card, message)) refuse("verdict.given");
    const consequence = new Consequence("food-and-water", { name: "waive", by: sender }).attachUndoTo(message);
    if (card.state === "applied") charge(consequence, card.shares, -1);
    for (const actor of card.shares.map(travellerOf)) if (actor) setThirsty(consequence, actor, false);
    await consequence.updateCard(dryDaysCard, message, { ...card, state: "waived" }).commit();
  },
});

const daySchema = s.object({ kind: s.string(), day: s.number() });

/** Undo does not set the day back, because the next change of the clock would charge it again. */
const daysPassed = defineWrite<s.Infer<typeof daySchema>>("dry-day", {
  schema: daySchema,
  apply: ({ day }) => dryGoing.set({ ...dryGoing.value, day }),
  progress: ({ day }) => (dryGoing.value.day === day ? "applied" : "not applied"),
  inverse: () => [],
  isAllowedFor: () => false,
});

/** Runs for the active GM when the clock changes. Setting it back and forward again never charges a day twice. */
export const passDryDays = (): Promise<void> =>
  enqueue(async () => {
    const day = today();
    const days = day - dryGoing.value.day;
    if (!dryGoing.value.dry || (days < 1 && days >= -MOST_DAYS_BACK)) return;
    const shares = days > 0 ? sharesOf(days) : [];
    const postOptions = { summary: t("food-and-water.dryDays", { days }) };
    const leaveToGM = async (): Promise<void> => {
      if (shares.length) await dryDaysCard.post({ days, shares, state: "waiting" }, postOptions);
      await dryGoing.set({ ...dryGoing.value, day });
    };
    if (!shares.length || shares.some(wouldDie)) return leaveToGM();

    const thirst = new Consequence("food-and-water", { name: "days" }).write(daysPassed({ day }));
    charge(thirst, shares, 1);
    thirst.postCard(dryDaysCard, { days, shares, state: "applied" }, postOptions);
    await thirst.commit().catch(async (error: unknown) => {
      await leaveToGM();
      throw error;
    });
  });

export const changeGoing = defineRequest({
  name: "setDryGoing",
  rule: "food-and-water",
  schema: s.boolean(),
  async run(dry, sender) {
    requireGM(sender);
    if (dry === dryGoing.value.dry) return;
    if (dry) return dryGoing.set({ dry, day: today(), since: game.time.worldTime });
    const consequence = new Consequence("food-and-water", { name: "water", by: sender }).update(dryGoing, { dry });
    for (const actor of travellers()) {
      await refill(consequence, actor);
      setThirsty(consequence, actor, false);
    }
    await planAnnouncement(consequence, t("food-and-water.atHand")).commit();
  },
});
