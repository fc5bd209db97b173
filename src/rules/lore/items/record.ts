import { Flag } from "../../../foundry/flags";
import * as s from "../../../foundry/schema";
import { TIERS } from "./properties";

const schema = s.object({
  /** Stays the same when the item changes hands, as its id does not. */
  key: s.string(),
  properties: s.list(s.object({ tier: s.oneOf(...TIERS), text: s.string(), known: s.optional(s.boolean()) })),
  studied: s.optional(s.boolean()),
});

export type ItemRecord = s.Infer<typeof schema>;

/** On an item, from its first study or the GM's first edit. Until then its properties are drafted afresh. */
export const studyFlag = new Flag("lore", schema);

/** On a creature: the keys of the items that it has studied since its last long rest. */
export const studiedFlag = new Flag("studied", s.list(s.string()));
