// Foundry's manual dice entry, which is a client setting and a permission.
import { foreignSetting } from "./settings";

/** The fulfillment method for each die denomination. */
export type DiceMethods = Record<string, string>;

const PERMISSION = "MANUAL_ROLLS";

const setCore = (key: string, value: object): Promise<unknown> =>
  game.settings.set("core", key as never, value as never);

export const diceMethods = (): DiceMethods => ({ ...(foreignSetting("core", "diceConfiguration") as DiceMethods) });

export const setDiceMethods = (methods: DiceMethods): Promise<unknown> => setCore("diceConfiguration", methods);

export const everyDie = (method: string): DiceMethods =>
  Object.fromEntries(Object.keys(CONFIG.Dice.fulfillment.dice).map((denomination) => [denomination, method]));

export const mayEnterDice = (user: User.Implementation): boolean => user.hasPermission(PERMISSION);

export function entersDice(): boolean {
  const { d20, default: fallback } = diceMethods();
  return mayEnterDice(game.user) && (d20 || fallback) === "manual";
}

/** Grants the permission to these users' roles. Only a GM can call this. */
export function allowManualDice(users: User.Implementation[]): Promise<unknown> {
  const permissions = foreignSetting("core", "permissions") as Record<string, number[] | undefined> | undefined;
  const byDefault = Object.values(CONST.USER_ROLES).filter(
    (role) => role >= Number(CONST.USER_PERMISSIONS[PERMISSION].defaultRole),
  );
  const roles = new Set([...(permissions?.[PERMISSION] ?? byDefault), ...users.map(({ role }) => role)]);
  return setCore("permissions", { ...permissions, [PERMISSION]: [...roles].sort() });
}
