import type { On } from "../../core/rules/rule";
import type { Creature } from "../../dnd5e/documents";
import { read } from "../../foundry/lookup";
import {
  initiativeBuilding,
  initiativePosting,
  initiativeRolled,
  type RolledInitiative,
} from "../../game/events/initiative";
import { storeReports } from "../reports";
import type { Given, Occasion, Trigger, TriggerContext } from "../vocabulary";
import { AfterRoll } from "./after-roll";
import { listenBefore } from "./before-test";
import { Callbacks } from "./callbacks";
import { pendingInitiative } from "./pending-initiative";

function about(actor: Creature): Occasion {
  const ability = String(read(actor, "system.attributes.init.ability") || "dex");
  return { actor, test: { kind: "initiative", config: { ability } } };
}

export function listenBeforeInitiative(on: On, { fire }: TriggerContext): void {
  const callbacks = new Callbacks();
  on(initiativeBuilding, (building) => {
    const { actor, roll: costKey, note } = building;
    callbacks.forget(actor);
    return fire({ ...about(actor), note, costKey, roll: pendingInitiative(building), whenDone: callbacks.for(actor) });
  });
  on(initiativePosting, ({ actor, message }) => storeReports(message, callbacks.reportsFor(actor)));
  on(initiativeRolled, ({ actor, message }) => callbacks.run(actor, async () => message));
}

export function listenAfterInitiative(on: On, context: TriggerContext): void {
  const after = new AfterRoll(context);
  const occasionOf = ({ actor, combatant, roll, message }: RolledInitiative): Occasion => ({
    ...about(actor),
    combatant,
    result: roll,
    isSecret: message.whisper.length > 0,
  });
  const keyOf = ({ combatant, actor }: RolledInitiative): object => combatant ?? actor;
  on(initiativePosting, (rolled) => after.posting(keyOf(rolled), rolled.message, occasionOf(rolled)));
  on(initiativeRolled, (rolled) =>
    after.rolled(
      keyOf(rolled),
      async () => rolled.message,
      () => occasionOf(rolled),
    ),
  );
}

const GIVEN_BEFORE: Given[] = ["event", "card", "roll", "d20"];

export const INITIATIVE_TRIGGERS: Trigger[] = [
  {
    id: "before-initiative",
    gives: GIVEN_BEFORE,
    listen: listenBeforeInitiative,
    optional: {
      gives: GIVEN_BEFORE,
      listen: (on, context) => listenBefore(on, context, ["initiative"], { hasCheckbox: true }),
    },
  },
  { id: "after-initiative", gives: ["event", "card", "result", "combatant"], listen: listenAfterInitiative },
];
