// A write that adds one member to a list in a flag. Undo removes only that member, and keeps any added since.
import { defineWrite, isSame, type Write } from "../../core/consequences/writes/kind";
import type { StoredDocument } from "../../core/consequences/writes/values";
import { definedFlags, type Flag } from "../../foundry/flags";
import { documentAt } from "../../foundry/lookup";
import { refuse } from "../../foundry/notify";
import * as s from "../../foundry/schema";

const schema = s.object({
  kind: s.string(),
  holder: s.string(),
  flag: s.string(),
  member: s.anything(),
  isIn: s.boolean(),
});

type MemberWrite = s.Infer<typeof schema>;

const documentOf = ({ holder }: MemberWrite): StoredDocument | null => documentAt(holder) as StoredDocument | null;

const flagOf = ({ flag }: MemberWrite): Flag<unknown> =>
  definedFlags.find(({ key }) => key === flag) ?? refuse("undo.garbled");

const storedList = (write: MemberWrite): unknown[] => [flagOf(write).get(documentOf(write)) ?? []].flat();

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

export const addToListWrite = <Member>(holder: StoredDocument, flag: Flag<Member[]>, member: Member): Write =>
  memberWrite({ holder: holder.uuid ?? "", flag: flag.key, member, isIn: true });
