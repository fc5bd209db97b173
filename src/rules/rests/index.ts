import type { Topic } from "../../core/rules/rule";
import { breakBreathers, breather } from "./breather/rule";
import { campRecovery } from "./camp-recovery";
import { flatExhaustion } from "./flat-exhaustion";
import { exemptFromProvisions, foodAndWater, setDryGoing } from "./food-and-water/rule";
import { fullRest } from "./full-rest";
import { safeLongRest } from "./safe-long-rest";
import { shortAndLongRests } from "./short-and-long/rule";
import { sleepingInArmor } from "./sleeping-in-armor";

export const rests: Topic = {
  id: "rests",
  rules: [
    breather,
    campRecovery,
    safeLongRest,
    shortAndLongRests,
    sleepingInArmor,
    foodAndWater,
    fullRest,
    flatExhaustion,
  ],
  api: {
    breakBreathers,
    setDryGoing,
    exemptFromProvisions,
  },
};
