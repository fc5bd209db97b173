import type { Topic } from "../../core/rules/rule";
import { burstOfSpeed, rush } from "./burst/rule";
import { readiedExtraAttack, readyAttacks } from "./readied-extra-attack";
import { rerollInitiative } from "./reroll-initiative";
import { fillSlot, fillSlots, giveSlotBack, setSide } from "./slots/requests";
import { initiativeSlots } from "./slots/rule";
import { swapInitiative } from "./swap-initiative";
import { turnTimer } from "./turn-timer";
import { delayTo, letAllyGoFirst, youFirst } from "./you-first";

export const initiative: Topic = {
  id: "initiative",
  rules: [initiativeSlots, youFirst, swapInitiative, rerollInitiative, turnTimer, burstOfSpeed, readiedExtraAttack],
  api: { fillSlot, fillSlots, giveSlotBack, setSide, letAllyGoFirst, delayTo, rush, readyAttacks },
};
