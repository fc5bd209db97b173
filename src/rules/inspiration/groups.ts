// Of the rolls in one group, such as a rite's contributions, inspiration may go to one.
import type { Consequence } from "../../core/consequences/consequence";
import { Flag } from "../../foundry/flags";
import type { Changes } from "../../foundry/module";
import { refuse } from "../../foundry/notify";
import * as s from "../../foundry/schema";
import type { PlayerUser } from "../../game/creatures/inspiration";

const REMEMBERED = 10;

/** On a User: the latest groups to which they have given inspiration. */
const groupsFlag = new Flag("inspiredGroups", s.list(s.string()));

export const isGroupInspired = (group: string): boolean =>
  game.users.some((user) => !!groupsFlag.get(user)?.includes(group));

export const groupChange = (user: PlayerUser, group: string): Changes => ({
  [groupsFlag.path]: [...(groupsFlag.get(user) ?? []), group].slice(-REMEMBERED),
});

export function useUpGroup(consequence: Consequence, user: PlayerUser, group: string): void {
  if (isGroupInspired(group)) refuse("inspiration.oneOfGroup");
  consequence.update(user, groupChange(user, group), { isMinor: true });
}
