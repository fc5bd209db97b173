// The macro that the system makes when an item or an activity is dropped on the hotbar.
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

/** The macro would act for the selected character, so that one's items come first, and then the user's others. */
function rank({ actor, isOwner }: Item5e): number {
  return Number(isOwner) + Number(!!actor && actor.id === ChatMessage.getSpeaker().actor);
}

function targetOf({ name, command }: Macro.Implementation): Item5e | Activity | undefined {
  const named = ITEM_COMMAND.exec(command ?? "")?.groups;
  if (!named) return undefined;
  const [item] = preparedItems()
    .filter((one) => hasMask(one) && one._source.name === named.item && name.startsWith(one.name))
    .sort((a, b) => rank(b) - rank(a));
  if (!item || named.activity === undefined) return item;
  return activitiesOf(item).find((activity) => String(read(activity, "_source.name")) === named.activity) ?? item;
}

/** The system's command finds an item by its true name. A veiled item's macro finds it by its UUID instead. */
export function maskMacro(macro: Macro.Implementation): void {
  const target = targetOf(macro);
  if (target) macro.updateSource({ command: `(await fromUuid("${target.uuid}"))?.use({ event, legacy: false });` });
}
