import { fighter, rogue } from "../../fixtures/creatures.js";
import { ana, ben, dice, gm, NO_DIALOG, table } from "../../support/table.js";

export const action = (name) => `[data-hr-action="${name}"]`;

export const user = (seat, on = gm) => on.game.users.get(seat.id);

export const points = (seat, on = gm) => on.api.inspirationOf(user(seat, on));

export const marked = (actor, on = gm) => on.actor(actor).system.attributes.inspiration;

export async function award(seat, count = 1) {
  for (let given = 0; given < count; given++) await gm.do(gm.api.awardInspiration(user(seat)));
}

/** Ana plays Ilsa and Ben plays Pim. Neither has a point. */
export async function seatParty(variant) {
  await ben.join();
  const party = [await table.actor(fighter(), { owner: ana }), await table.actor(rogue(), { owner: ben })];
  for (const seat of [ana, ben]) await user(seat).setFlag("house-rules-5e", "inspiration", 0);
  await table.rules({ inspiration: variant });
  return party;
}

/** Rolls Athletics, and returns the roll's message. */
export async function check(seat, actor, faces, config = {}, message = {}) {
  dice(...faces);
  const [roll] = await seat.do(seat.actor(actor).rollSkill({ skill: "ath", ...config }, { ...NO_DIALOG }, message));
  return roll.parent;
}

export async function openWindow(seat) {
  await seat.click(`#players [data-user-id="${seat === gm ? ana.id : seat.id}"] ${action("inspiration")}`);
  return seat.get("#house-rules-inspiration");
}

/** Makes the next write to a kind of document fail. */
export function failNext(type) {
  table.world.failWrite = (write) => {
    if (write.documentName !== type) return false;
    table.world.failWrite = null;
    return true;
  };
}
