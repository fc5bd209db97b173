import { Flag } from "../../../foundry/flags";
import type { Property } from "./properties";
import * as s from "../../../foundry/schema";

export interface ItemRecord {
  /** Stays the same when the item changes hands, as its id does not. */
  key: string;
  properties: Property[];
  studied?: boolean;
}

/** On an item, from its first study or the GM's first edit. Until then its properties are drafted afresh. */
export const recordFlag = new Flag("lore", s.unchecked<ItemRecord>());

/** On a creature: the keys of the items that it has studied since its last long rest. */
export const studiedFlag = new Flag("studied", s.list(s.string()));
