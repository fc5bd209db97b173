// The macro that dnd5e creates when an item or an activity is dropped on the hotbar.
import { read } from "../foundry/lookup";
import { activitiesOf, type Activity, type Item5e } from "./documents";
import { hasMask } from "./masks";
import { preparedItems } from "./preparation";

declare module "../foundry/hooks" {
  interface Documents {
    Macro: Macro.Implementation;
  }
}

const ITEM_COMMAND = /rollItem\("(?<item>.*?)", \{ (?:activityName: "(?<activity>.*?)", )?event \}/;

/** The macro acts for the selected character, so that character's items rank first, and then the user's other items. */
function rank({ actor, isOwner }: Item5e): number {
  return Number(isOwner) + Number(!!actor && actor.id === ChatMessage.getSpeaker().actor);
}

function targetOf({ name, command }: Macro.Implementation): Item5e | Activity | undefined {
  const names = ITEM_COMMAND.exec(command ?? "")?.groups;
  if (!names) return undefined;
  const [item] = preparedItems()
    .filter((one) => hasMask(one) && one._source.name === names.item && name.startsWith(one.name))
    .sort((a, b) => rank(b) - rank(a));
  if (!item || names.activity === undefined) return item;
  return activitiesOf(item).find((activity) => String(read(activity, "_source.name")) === names.activity) ?? item;
}

/** dnd5e's command contains the item's true name, so the macro of a masked item uses its UUID instead. */
export function maskMacro(macro: Macro.Implementation): void {
  const target = targetOf(macro);
  if (target) macro.updateSource({ command: `(await fromUuid("${target.uuid}"))?.use({ event, legacy: false });` });
}
