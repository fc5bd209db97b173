// A write that adds one member to a list in a flag. Undo removes only that member, and keeps any added since.
import { Consequence } from "../../core/consequences/consequence";
import { defineWrite, isSame } from "../../core/consequences/writes/kind";
import type { StoredDocument } from "../../core/consequences/writes/values";
import { definedFlags, type Flag } from "../../foundry/flags";
import { documentAt } from "../../foundry/lookup";
import { refuse } from "../../foundry/notify";
import * as s from "../../foundry/schema";

const schema = s.object({
  kind: s.string(),
  /** The UUID of the document that has the flag. */
  holder: s.string(),
  flag: s.string(),
  member: s.anything(),
  /** True adds the member, and false removes it. */
  isIn: s.boolean(),
});

type MemberWrite = s.Infer<typeof schema>;

const documentOf = ({ holder }: MemberWrite): StoredDocument | null => documentAt(holder) as StoredDocument | null;

const flagOf = ({ flag }: MemberWrite): Flag<unknown> =>
  definedFlags.find(({ key }) => key === flag) ?? refuse("undo.garbled");

const storedList = (write: MemberWrite): unknown[] => {
  const list = flagOf(write).get(documentOf(write));
  return Array.isArray(list) ? list : [];
};

const isApplied = (write: MemberWrite): boolean =>
  storedList(write).some((member) => isSame(member, write.member)) === write.isIn;

const memberWrite = defineWrite<MemberWrite>("member", {
  schema,
  apply(write) {
    const list = storedList(write).filter((member) => !isSame(member, write.member));
    if (write.isIn) list.push(write.member);
    return flagOf(write).set(documentOf(write) ?? refuse("request.gone"), list.length ? list : undefined);
  },
  progress: (write) => (isApplied(write) ? "applied" : "not applied"),
  inverse: (write) => (isApplied(write) ? [{ ...write, isIn: !write.isIn }] : []),
  // Only the GM's client plans this write.
  isAllowedFor: () => false,
});

/** If the list has the member already, nothing is planned, so that Undo does not remove it. */
export function planAddToList<Member>(
  consequence: Consequence,
  document: StoredDocument,
  flag: Flag<Member[]>,
  member: Member,
): Consequence {
  const write = { holder: document.uuid ?? "", flag: flag.key, member, isIn: true };
  return isApplied({ ...write, kind: "member" }) ? consequence : consequence.write(memberWrite(write));
}
