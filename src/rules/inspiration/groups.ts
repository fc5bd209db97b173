import type { Consequence } from "../../core/consequences/consequence";
import { Flag } from "../../foundry/flags";
import { refuse } from "../../foundry/notify";
import * as s from "../../foundry/schema";
import type { PlayerUser } from "../../game/creatures/inspiration";

const REMEMBERED = 10;

/** Only one roll of a group, such as a rite's contributions, may use inspiration. This lists a user's latest groups. */
const groupsFlag = new Flag("inspiredGroups", s.list(s.string()));

export const isGroupInspired = (group: string): boolean =>
  game.users.some((user) => !!groupsFlag.get(user)?.includes(group));

export function useUpGroup(consequence: Consequence, user: PlayerUser, group: string): void {
  if (isGroupInspired(group)) refuse("inspiration.oneOfGroup");
  const groups = [...(groupsFlag.get(user) ?? []), group].slice(-REMEMBERED);
  consequence.setFlag(user, groupsFlag, groups, { isMinor: true });
}
