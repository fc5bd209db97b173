// Foundry's own manual dice entry: a setting of each browser, and a permission of each role.
import { foreignSetting } from "./settings";

/** How each kind of die is rolled, by denomination. */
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

/** For a GM. Every role that may already enter dice still may. */
export function allowManualDice(users: User.Implementation[]): Promise<unknown> {
  const permissions = foreignSetting("core", "permissions") as Record<string, number[] | undefined> | undefined;
  const byDefault = Object.values(CONST.USER_ROLES).filter(
    (role) => role >= Number(CONST.USER_PERMISSIONS[PERMISSION].defaultRole),
  );
  const roles = new Set([...(permissions?.[PERMISSION] ?? byDefault), ...users.map(({ role }) => role)]);
  return setCore("permissions", { ...permissions, [PERMISSION]: [...roles].sort() });
}

let trials = 0;
let usualEvaluate: Roll["evaluate"];

function evaluateUnasked(this: Roll, options: object = {}): unknown {
  return usualEvaluate.call(this, { ...options, allowInteractive: false });
}

/** While `trial` runs, a user who types in real dice is not asked for any. The system has no option for that. */
export async function withoutManualDice<Result>(trial: () => Promise<Result>): Promise<Result> {
  if (trials++ === 0) {
    usualEvaluate = Roll.prototype.evaluate;
    Object.assign(Roll.prototype, { evaluate: evaluateUnasked });
  }
  try {
    return await trial();
  } finally {
    if (--trials === 0) Object.assign(Roll.prototype, { evaluate: usualEvaluate });
  }
}
