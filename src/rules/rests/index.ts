import type { Topic } from "../../core/rules/rule";
import { breakBreathers, breather } from "./breather/rule";
import { campRecovery } from "./camp-recovery";
import { exemptFromProvisions, foodAndWater, setDryGoing } from "./food-and-water/rule";
import { fullHitDice } from "./full-hit-dice";
import { fullRest } from "./full-rest";
import { safeLongRest } from "./safe-long-rest";
import { sleepingInArmor } from "./sleeping-in-armor";

export const rests: Topic = {
  id: "rests",
  rules: [breather, campRecovery, safeLongRest, fullHitDice, sleepingInArmor, foodAndWater, fullRest],
  api: {
    /** Starts a creature's count of breathers again, as strenuous activity does. */
    breakBreathers,
    /** For a GM: calls the going dry, or with `false` puts water at hand again. */
    setDryGoing,
    /** For a GM: says that a creature needs neither food nor water, or with `false` that it does. */
    exemptFromProvisions,
  },
};
