// What waits for the GM's yes: a point for another player, or a favour bought with one's own. Until then it costs nothing.
import type { Message5e } from "../../dnd5e/documents";
import { refuse } from "../../foundry/notify";
import { recentMessages } from "../../foundry/recent-messages";
import { t } from "../../foundry/text";
import { Card } from "../../play/cards/card";
import { exchangePoints, pointsOf, spendPoint } from "../../play/creatures/inspiration";
import { defineRequest, requireGM } from "../../play/requests/request";
import { isPool, playerWith, requirePoint, requireRoom, requireVariant } from "./points";

interface Wish {
  from: string | null;
  /** Who is nominated. Without it, the wish is for a favour. */
  nominee?: string | null;
  heading: string;
  text: string;
  outcome?: "granted" | "declined" | "withdrawn";
}

const MAX_LENGTH = 500;

export const requestWish = defineRequest<Pick<Wish, "nominee" | "text">>({
  name: "wishForInspiration",
  rule: "inspiration",
  async run({ nominee: id, text: given }, sender) {
    const player = playerWith(sender.id);
    const nominee = id === undefined ? undefined : playerWith(id);
    const text = typeof given === "string" ? given.trim().slice(0, MAX_LENGTH) : "";
    if (nominee) {
      requireVariant("pool");
      if (nominee === player) refuse("inspiration.notYourself");
      requireRoom(nominee);
    } else {
      requirePoint(player);
      if (!text) refuse("inspiration.sayWhat");
    }
    if (waitingWishes().some((wish) => wish.from === player.id && wish.nominee === id && wish.text === text))
      refuse("inspiration.askedAlready");
    const names = { player: player.name, nominee: nominee?.name };
    const favour = isPool() ? "inspiration.asksStory" : "inspiration.asksFavour";
    const heading = t(nominee ? "inspiration.nominates" : favour, names);
    await wishCard.post({ from: player.id, nominee: id, heading, text }, { summary: heading });
  },
});

export const requestAnswer = defineRequest<{ message: string | null; granted: boolean }>({
  name: "answerWish",
  rule: "inspiration",
  async run({ message: id, granted }, sender) {
    const message = game.messages.get(id ?? "");
    const wish = wishCard.readTrusted(message);
    if (!message || !wish || wish.outcome) refuse("inspiration.answeredAlready");
    if (granted || wish.from !== sender.id) requireGM(sender);
    const close = (outcome: Wish["outcome"]): Promise<void> => wishCard.write(message, { ...wish, outcome });
    if (!granted) return close(sender.isGM ? "declined" : "withdrawn");
    const [receipt, grant] = [{ uuid: message.uuid, path: "flags" }, () => close("granted")];
    if (!wish.nominee) return spendPoint(playerWith(wish.from), receipt, grant);
    const nominee = playerWith(wish.nominee);
    requireRoom(nominee);
    await exchangePoints(nominee, pointsOf(nominee) + 1, receipt, grant);
  },
});

const OUTCOMES = {
  granted: "inspiration.granted",
  declined: "inspiration.declined",
  withdrawn: "inspiration.withdrawn",
};

const wishCard: Card<Wish> = new Card<Wish>({
  kind: "wish",
  rule: "inspiration",
  icon: "fa-star",
  template: "inspiration/wish",
  view: (wish) => ({
    ...wish,
    outcome: wish.outcome && t(OUTCOMES[wish.outcome]),
    isGM: game.user.isGM,
    isOwn: wish.from === game.user.id,
  }),
  actions: (_wish, { id }) => ({
    grant: () => requestAnswer({ message: id, granted: true }),
    decline: () => requestAnswer({ message: id, granted: false }),
  }),
});

export const isWish = (message: Message5e): boolean => !!wishCard.read(message);

export function waitingWishes(): (Wish & { id: string | null })[] {
  return recentMessages().flatMap((message) => {
    const wish = wishCard.readTrusted(message);
    return wish && !wish.outcome ? { ...wish, id: message.id } : [];
  });
}
