// The Constitution save to stay upright. A rider or a correction can change its DC after it was requested.
import * as s from "../../../foundry/schema";
import { Consequence } from "../../../core/consequences/consequence";
import { creaturesWith } from "../../../dnd5e/creatures";
import type { Creature } from "../../../dnd5e/documents";
import { originalOf } from "../../../dnd5e/transformation";
import { Flag } from "../../../foundry/flags";
import { notify, refuse } from "../../../foundry/notify";
import { t } from "../../../foundry/text";
import { exhaustionWouldKill } from "../../../game/creatures/exhaustion";
import { nameOf } from "../../../game/creatures/names";
import {
  fallFlag,
  fallOf,
  type FallRecord,
  fallRecordOf,
  planFallStep,
  planStayingUpright,
  rollRequestsOf,
} from "../../../game/dying";
import { passes, scoreOf } from "../../../game/rolls/answers";
import { RollRequestType } from "../../../game/rolls/roll-requests";
import { options, RULE } from "./options";
import { planExhaustionRefund, planOwedExhaustion } from "./owed-exhaustion";
import { planStandCard } from "./stabilising";

const LEAST_HALVED_DC = 10;

const dcFor = (damage: number): number =>
  options().dc === "half" ? Math.max(LEAST_HALVED_DC, Math.floor(damage / 2)) : damage;

/** If `damage` is missing, it equals the DC. `fellIn` identifies the fall. */
const saveSchema = s.object({ dc: s.number(), damage: s.optional(s.number()), fellIn: s.optional(s.string()) });

/** The total of the successful save. It is stored on the actor, because the request's card may be deleted. */
const totalFlag = new Flag("doorSaveTotal", s.number());

const isOpen = ({ dc, damage = dc }: s.Infer<typeof saveSchema>, actor: Creature | undefined): actor is Creature =>
  !!actor && fallOf(actor).doorDC === damage;

export const doorSave = new RollRequestType({
  name: "deathsDoor",
  rule: RULE,
  schema: saveSchema,
  answered(save, answer, actor, consequence) {
    if (!isOpen(save, actor)) refuse("ask.closed");
    if (!passes(answer, save.dc)) return;
    planStandCard(consequence, actor);
    planFallStep(consequence, actor, { type: "stand" });
    planStayingUpright(consequence, actor);
    planOwedExhaustion(consequence.setFlag(actor, totalFlag, scoreOf(answer), { isMinor: true }), actor);
  },
  revisable: (save, _answer, actor) => isOpen(save, actor),
  // This does not compare the DC, which may not have been updated for a rider yet.
  isStillNeeded: ({ fellIn }, actor) =>
    !!actor && !!fallOf(actor).doorDC && (!fellIn || fellIn === fallRecordOf(actor)?.fellIn),
});

function promptFor(actor: Creature): string {
  const { levels } = options();
  const lines = [t("deaths-door.prompt", { name: nameOf(actor, "owners") })];
  if (levels) lines.push(t("deaths-door.costs", { levels }));
  if (levels && exhaustionWouldKill(actor, levels)) lines.push(t("deaths-door.deadly"));
  return lines.join(" ");
}

export function askForSave(consequence: Consequence, actor: Creature, record: FallRecord): void {
  const { fall, blow, news, fellIn } = record;
  const dc = dcFor(fall.doorDC);
  if (!game.user.isGM) return notify("warn", t("deaths-door.noGM", { name: nameOf(actor, "owners"), dc }));
  const request = {
    who: originalOf(actor),
    test: { kind: "save", ability: "con" },
    prompt: promptFor(actor),
    audience: actor.hasPlayerOwner ? "owners" : "gm",
    isPrivate: true,
    dc,
    data: { dc, damage: fall.doorDC, fellIn },
  } as const;
  // The request also reports the fall, unless the GM needs a separate card to correct the damage on.
  doorSave.planRequest(consequence, request, { isMainCard: news.includes("fell") && !blow?.isGuess });
}

/** Updates the DC when the fall's damage changes. A save that was already rolled is compared with the new DC. */
export function changeDC(consequence: Consequence, actor: Creature, record: FallRecord, damage: number): void {
  const { fellIn } = record;
  const asked = doorSave.latest(
    (save, uuid) => rollRequestsOf(actor, record)(save, uuid) && (save.fellIn ?? fellIn) === fellIn,
  );
  const dc = dcFor(damage);
  const total = asked ? asked.answer && scoreOf(asked.answer) : totalFlag.get(actor);
  const stands = record.fall.atDoor && (total ?? dc) >= dc;
  const outcome = stands ? "deaths-door.stillPasses" : "deaths-door.fails";
  const prompt = total === undefined ? promptFor(actor) : t(outcome, { name: nameOf(actor, "owners"), damage });
  if (asked) doorSave.planChange(consequence, asked.message, { prompt, dc, data: { dc, damage, fellIn } });
  if (record.fall.atDoor && !stands && planFallStep(consequence, actor, { type: "collapse" }))
    planExhaustionRefund(consequence, actor);
}

/** A rider may have been applied while no GM was online to update the roll request. */
export async function catchUpOnRiders(): Promise<void> {
  for (const actor of creaturesWith(fallFlag)) {
    const record = fallRecordOf(actor);
    if (!record?.hit?.felled || !(record.fall.doorDC || record.fall.atDoor)) continue;
    const consequence = new Consequence(RULE);
    changeDC(consequence, actor, record, record.hit.amount);
    await consequence.commit();
  }
}
