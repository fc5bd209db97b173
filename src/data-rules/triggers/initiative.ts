// Before and after initiative, however it is rolled.
import type { Creature } from "../../dnd5e/documents";
import { read } from "../../foundry/lookup";
import {
  initiativeBuilding,
  initiativePosting,
  initiativeRolled,
  type RolledInitiative,
} from "../../play/moments/initiative";
import type { On } from "../../rulebook/rule";
import { storeReports } from "../reports";
import type { Listening, Occasion, Trigger } from "../vocabulary";
import { AfterRoll } from "./after-roll";
import { pendingInitiative } from "./pending-initiative";
import { Sequels } from "./sequels";

function about(actor: Creature): Occasion {
  const ability = String(read(actor, "system.attributes.init.ability") || "dex");
  return { actor, test: { kind: "initiative", config: { ability } } };
}

export function listenBeforeInitiative(on: On, { fire }: Listening): void {
  const sequels = new Sequels();
  on(initiativeBuilding, (building) => {
    const { actor, roll: costKey, note } = building;
    sequels.forget(actor);
    return fire({ ...about(actor), note, costKey, roll: pendingInitiative(building), whenDone: sequels.for(actor) });
  });
  on(initiativePosting, ({ actor, message }) => storeReports(message, sequels.reportsFor(actor)));
  on(initiativeRolled, ({ actor, message }) => sequels.run(actor, async () => message));
}

export function listenAfterInitiative(on: On, listening: Listening): void {
  const after = new AfterRoll(listening);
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

export const INITIATIVE_TRIGGERS: Trigger[] = [
  { id: "before-initiative", gives: ["event", "card", "roll", "d20"], listen: listenBeforeInitiative },
  { id: "after-initiative", gives: ["event", "card", "result", "combatant"], listen: listenAfterInitiative },
];
