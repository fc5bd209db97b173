import { Flag } from "../../../foundry/flags";
import * as s from "../../../foundry/schema";
import { TIERS } from "./properties";

const schema = s.object({
  /** Unlike the item's id, this stays the same when the item moves to another actor. */
  key: s.string(),
  properties: s.list(s.object({ tier: s.oneOf(...TIERS), text: s.string(), known: s.optional(s.boolean()) })),
  studied: s.optional(s.boolean()),
});

export type ItemRecord = s.Infer<typeof schema>;

/** An item gets this flag when it is first studied or edited. Until then, its properties are drafted on demand. */
export const studyFlag = new Flag("lore", schema);

/** The keys of the items that a creature has studied since its last long rest. */
export const studiedFlag = new Flag("studied", s.list(s.string()));
