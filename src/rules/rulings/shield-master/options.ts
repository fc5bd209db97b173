import { optionsOf } from "../../../core/rules/rule";

export const OPTIONS = { beforeAttack: { type: "boolean", initial: true } } as const;

export const options = optionsOf<typeof OPTIONS>("shield-master");
