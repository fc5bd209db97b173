import type { SetId } from "../rules/sets";
import { defineChange } from "./configure";

// Only a GM changes own sets, so the code for that is loaded on demand.

const ownSets = (): Promise<typeof import("./own-sets")> => import("./own-sets");

export const saveSet = defineChange<string>("saveSet", async (current, name) =>
  (await ownSets()).withSavedSet(current, name),
);
export const deleteSet = defineChange<SetId>("deleteSet", async (current, id) =>
  (await ownSets()).withoutSet(current, id),
);
export const useOnlySet = defineChange<SetId>("playBySetAlone", async (current, id) =>
  (await ownSets()).withSetAlone(current, id),
);
