// One member of a list in a flag. Undo takes back that member alone, and keeps those that have joined since.
import { defineWrite, isSame, type Write } from "../../core/consequences/writes/kind";
import type { Stored } from "../../core/consequences/writes/values";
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

const holderOf = ({ holder }: MemberWrite): Stored | undefined => (documentAt(holder) as Stored | null) ?? undefined;

const flagOf = ({ flag }: MemberWrite): Flag<unknown> =>
  definedFlags.find(({ key }) => key === flag) ?? refuse("undo.garbled");

const listIn = (write: MemberWrite): unknown[] => [flagOf(write).get(holderOf(write)) ?? []].flat();

const isMade = (write: MemberWrite): boolean => listIn(write).some((one) => isSame(one, write.member)) === write.isIn;

const memberWrite = defineWrite<MemberWrite>("member", {
  schema,
  apply(write) {
    const list = listIn(write).filter((one) => !isSame(one, write.member));
    if (write.isIn) list.push(write.member);
    return flagOf(write).set(holderOf(write) ?? refuse("request.gone"), list.length ? list : undefined);
  },
  progress: (write) => (isMade(write) ? "made" : "not made"),
  inverse: (write) => (isMade(write) ? [{ ...write, isIn: !write.isIn }] : []),
  // Only the GM's client plans one.
  isAllowedFor: () => false,
});

export const joining = <Member>(holder: Stored, flag: Flag<Member[]>, member: Member): Write =>
  memberWrite({ holder: holder.uuid ?? "", flag: flag.key, member, isIn: true });
