// Own rules are rules written as data: the table's, other modules', and some of the built-in ones.
import { AMOUNT_EFFECTS } from "./effects/amounts";
import { REROLL_EFFECT } from "./effects/reroll";
import { ASKING_EFFECTS } from "./effects/roll-requests";
import { ROLL_EFFECTS } from "./effects/rolls";
import { TIMED_EFFECTS } from "./effects/timed";
import { CREATURE_FACTS } from "./facts/creatures";
import { ROLL_FACTS } from "./facts/rolls";
import { shareHistory } from "./history";
import { registerOtherModules } from "./register";
import { provideOwnRules } from "./storage";
import { BUTTON_TRIGGERS } from "./triggers/buttons";
import { TEST_TRIGGERS } from "./triggers/d20-tests";
import { DICE_TRIGGERS } from "./triggers/dice";
import { DYING_TRIGGERS } from "./triggers/dying";
import { HIT_DIE_TRIGGERS } from "./triggers/hit-dice";
import { INITIATIVE_TRIGGERS } from "./triggers/initiative";
import { PLAY_TRIGGERS } from "./triggers/play";
import { effects, facts, triggers } from "./vocabulary";

const TRIGGERS = [
  TEST_TRIGGERS,
  INITIATIVE_TRIGGERS,
  DICE_TRIGGERS,
  HIT_DIE_TRIGGERS,
  DYING_TRIGGERS,
  PLAY_TRIGGERS,
  BUTTON_TRIGGERS,
];
const FACTS = [ROLL_FACTS, CREATURE_FACTS];
const EFFECTS = [ROLL_EFFECTS, REROLL_EFFECT, AMOUNT_EFFECTS, TIMED_EFFECTS, ASKING_EFFECTS];

for (const trigger of TRIGGERS.flat()) triggers.set(trigger.id, trigger);
for (const fact of FACTS.flat()) facts.set(fact.id, fact);
for (const effect of EFFECTS.flat()) effects.set(effect.id, effect);

/** Call this after every module's `init`, and before the rules are started. */
export function provideDataRules(): void {
  registerOtherModules();
  provideOwnRules();
  shareHistory();
}
