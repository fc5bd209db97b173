// Dry going: each new day takes a gallon from what a traveller carries, or costs a level of exhaustion.
import { timeOfDay } from "../../../dnd5e/daylight";
import { creatureAt, itemOf, itemsOf, type Creature, type Message5e } from "../../../dnd5e/documents";
import type { Changes } from "../../../foundry/module";
import { refuse } from "../../../foundry/notify";
import { WorldSetting } from "../../../foundry/settings";
import { t } from "../../../foundry/text";
import { orUndo } from "../../../foundry/undo";
import { Card } from "../../../play/cards/card";
import {
  addExhaustion,
  DEADLY_EXHAUSTION,
  exhaustionOf,
  exhaustionWouldKill,
} from "../../../play/creatures/exhaustion";
import { defineRequest, inTurn, requireGM } from "../../../play/requests/request";
import { isExempt, PINTS_IN_A_GALLON, pintsCarried, pintsIn, pour, refills, travellers } from "./provisions";
import * as s from "../../../foundry/schema";

/** One traveller's share of some dry days. */
interface Share {
  actor: string;
  name: string;
  gallons: number;
  levels: number;
  /** Pints by item id. */
  drunk: Record<string, number>;
}

interface DryDays {
  days: number;
  shares: Share[];
  /** Days that would kill someone, or that could not be stored, wait for the GM's word. */
  state: "waiting" | "applied" | "waived";
}

/** `day` is the last one that has been drunk for. */
export const dryGoing = new WorldSetting("dryGoing", s.unchecked<{ dry: boolean; day: number }>(), {
  dry: false,
  day: 0,
});

const today = (): number => timeOfDay().day;

function shareOf(actor: Creature, days: number): Share {
  const carried = pintsCarried(actor);
  const gallons = Math.min(days, Math.floor(carried / PINTS_IN_A_GALLON));
  const drunk: Share["drunk"] = {};
  let wanted = carried === Infinity ? 0 : gallons * PINTS_IN_A_GALLON;
  for (const item of itemsOf(actor)) {
    const pints = Math.min(wanted, pintsIn(item));
    if (pints) drunk[item.id ?? ""] = pints;
    wanted -= pints;
  }
  const levels = Math.min(days - gallons, DEADLY_EXHAUSTION - exhaustionOf(actor));
  return { actor: actor.uuid, name: actor.name, gallons, levels, drunk };
}

const sharesOf = (days: number): Share[] =>
  travellers()
    .filter((actor) => !isExempt(actor) && !actor.statuses.has("dead"))
    .map((actor) => shareOf(actor, days));

async function updateItems(actor: Creature, updates: Changes[]): Promise<void> {
  if (updates.length) await actor.updateEmbeddedDocuments("Item", updates as never);
}

/** The writes for one share. With a `sign` of -1, each gives back what it took. */
function writesFor({ actor: uuid, drunk, levels }: Share): ((sign: number) => Promise<unknown>)[] {
  const actor = creatureAt(uuid);
  if (!actor) return [];
  const poured = (sign: number): Changes[] =>
    Object.entries(drunk).flatMap(([id, pints]) => {
      const item = itemOf(actor, id);
      return item ? [pour(item, -sign * pints)] : [];
    });
  return [(sign) => updateItems(actor, poured(sign)), (sign) => addExhaustion(actor, sign * levels)];
}

/** Makes all of the writes, or none. */
async function charge([write, ...others]: ReturnType<typeof writesFor>, sign: number): Promise<void> {
  if (!write) return;
  await write(sign);
  await orUndo(
    () => charge(others, sign),
    () => write(-sign),
  );
}

async function settle(message: Message5e, card: DryDays, apply: boolean): Promise<void> {
  const shares = apply ? sharesOf(card.days) : card.shares;
  const writes = apply || card.state === "applied" ? shares.flatMap(writesFor) : [];
  await dryDaysCard.write(message, { ...card, shares, state: apply ? "applied" : "waived" });
  await orUndo(
    () => charge(writes, apply ? 1 : -1),
    () => dryDaysCard.write(message, card),
  );
}

function wouldDie({ actor: uuid, levels }: Share): boolean {
  const actor = creatureAt(uuid);
  return !!actor && levels > 0 && exhaustionWouldKill(actor, levels);
}

const decide = defineRequest<{ message: string; apply: boolean }>({
  name: "decideDryDays",
  rule: "food-and-water",
  async run({ message: id, apply }, sender) {
    requireGM(sender);
    const message = game.messages.get(id);
    const card = dryDaysCard.readTrusted(message);
    if (!message || !card || card.state === "waived" || (apply && card.state === "applied")) refuse("rest.settled");
    await settle(message, card, apply);
  },
});

const dryDaysCard: Card<DryDays> = new Card<DryDays>({
  kind: "dry-days",
  rule: "food-and-water",
  icon: "fa-droplet",
  template: "rests/dry-days",
  view: (card) => ({
    ...card,
    [card.state]: true,
    deadly: card.state === "waiting" && card.shares.some(wouldDie),
    mayDecide: game.user.isGM && card.state !== "waived",
  }),
  actions: (_card, message) => ({
    apply: () => decide({ message: message.id ?? "", apply: true }),
    waive: () => decide({ message: message.id ?? "", apply: false }),
  }),
});

/** For the active GM, when the clock has moved. Setting it back and forward again costs no day twice. */
export const passDryDays = (): Promise<void> =>
  inTurn(async () => {
    const days = today() - dryGoing.value.day;
    if (!dryGoing.value.dry || days < 1) return;
    await dryGoing.set({ dry: true, day: today() });
    const shares = sharesOf(days);
    if (!shares.length) return;
    const card: DryDays = { days, shares, state: "waiting" };
    const message = await dryDaysCard.post(card, { summary: t("food-and-water.dryDays", { days }) });
    if (message && !shares.some(wouldDie)) await settle(message, card, true);
  });

export const changeGoing = defineRequest<boolean>({
  name: "setDryGoing",
  rule: "food-and-water",
  async run(dry, sender) {
    requireGM(sender);
    if (!!dry === dryGoing.value.dry) return;
    await dryGoing.set({ dry: !!dry, day: today() });
    if (!dry) for (const actor of travellers()) await updateItems(actor, refills(actor));
  },
});
