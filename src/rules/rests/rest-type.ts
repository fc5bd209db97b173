import { addRestType, type RestType } from "../../dnd5e/rests";
import { lacksRestButtons } from "../../dnd5e/sheets";
import type { On } from "../../rulebook/rule";
import { sheetBar } from "../../play/interface/sheet-bar";

/** Adds a type of rest while a rule is on. A sheet that draws no button for it gets one in our bar. */
export function offerRest(on: On, type: string, definition: RestType): void {
  on.stop(addRestType(type, definition));
  on(sheetBar, (actor, add) => {
    const { icon, label } = definition;
    if (lacksRestButtons(actor)) add({ id: `${type}-rest`, icon, label, run: () => actor.initiateRest({ type }) });
  });
}
