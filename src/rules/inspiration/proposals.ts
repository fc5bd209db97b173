// A proposal nominates another player for a point, or asks for a favor. It costs nothing until the GM approves it.
import { ApprovalCard } from "../../core/cards/approval-card";
import { defineRequest } from "../../core/requests";
import { refuse } from "../../foundry/notify";
import * as s from "../../foundry/schema";
import { t } from "../../foundry/text";
import { requirePoint } from "../../game/creatures/inspiration";
import { isPool } from "./options";
import { gainPoint, requirePlayer, requireRoom, requireVariant, spendPoint } from "./points";

const MAX_LENGTH = 500;

const proposalSchema = s.object({
  from: s.nullable(s.string()),
  /** The id of the nominated player. A proposal without one asks for a favor. */
  nominee: s.optional(s.nullable(s.string())),
  heading: s.string(),
  text: s.string(),
  outcome: s.optional(s.oneOf("granted", "declined", "withdrawn")),
});

type Proposal = s.Infer<typeof proposalSchema>;

/** Returns true if the player whose points would change has been deleted. */
const isOrphaned = ({ from, nominee }: Proposal): boolean => !game.users.has(nominee ?? from ?? "");

function outcomeOf(proposal: Proposal): string | undefined {
  const outcome = proposal.outcome ?? (isOrphaned(proposal) ? "orphaned" : undefined);
  return outcome && t(`inspiration.outcomes.${outcome}`);
}

export const proposalCard = new ApprovalCard<Proposal>({
  // Existing worlds store these cards under this kind.
  kind: "wish",
  schema: proposalSchema,
  rule: "inspiration",
  icon: "fa-star",
  template: "inspiration/proposal",
  isOpen: (proposal) => !outcomeOf(proposal),
  view: (proposal) => ({
    ...proposal,
    outcome: outcomeOf(proposal),
    isGM: game.user.isGM,
    isOwn: proposal.from === game.user.id,
  }),
  decisions: {
    grant: {
      decide(proposal, { consequence }) {
        if (proposal.nominee) gainPoint(consequence, requirePlayer(proposal.nominee));
        else spendPoint(consequence, requirePlayer(proposal.from));
        return { ...proposal, outcome: "granted" };
      },
    },
    decline: {
      isOpenTo: (user, { from }) => user.id === from,
      decide: (proposal, { sender }) => ({ ...proposal, outcome: sender.isGM ? "declined" : "withdrawn" }),
    },
  },
});

export const requestProposal = defineRequest({
  name: "proposeInspiration",
  rule: "inspiration",
  schema: s.object({ nominee: s.optional(s.string()), text: s.string() }),
  async run({ nominee: id, text: typed }, sender) {
    const player = requirePlayer(sender.id);
    const nominee = id === undefined ? undefined : requirePlayer(id);
    const text = typed.trim().slice(0, MAX_LENGTH);
    if (nominee) {
      requireVariant("pool");
      if (nominee === player) refuse("inspiration.notYourself");
      requireRoom(nominee);
    } else {
      requirePoint(player);
      if (!text) refuse("inspiration.sayWhat");
    }
    const waiting = proposalCard.waiting().map((message) => proposalCard.read(message));
    if (waiting.some((other) => other?.from === player.id && other.nominee === id && other.text === text))
      refuse("inspiration.askedAlready");
    const favour = isPool() ? "inspiration.asksStory" : "inspiration.asksFavour";
    const heading = t(nominee ? "inspiration.nominates" : favour, { player: player.name, nominee: nominee?.name });
    await proposalCard.post({ from: player.id, nominee: id, heading, text }, { summary: heading });
  },
});
