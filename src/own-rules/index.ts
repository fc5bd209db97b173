// Own rules are rules written as data: the table's, other modules', and some of the built-in ones.
import { AMOUNT_EFFECTS } from "./effects/amounts";
import { ATTACK_EFFECT } from "./effects/attacks";
import { COUNTER_EFFECTS } from "./effects/counters";
import { HIT_POINT_EFFECTS } from "./effects/hit-points";
import { MACRO_EFFECT } from "./effects/macro";
import { RESULT_EFFECTS } from "./effects/results";
import { ASKING_EFFECTS } from "./effects/roll-requests";
import { ROLL_EFFECTS } from "./effects/rolls";
import { TABLE_EFFECT } from "./effects/tables";
import { TIMED_EFFECTS } from "./effects/timed";
import { CREATURE_FACTS } from "./facts/creatures";
import { counterFacts, EVENT_FACTS } from "./facts/events";
import { ROLL_FACTS } from "./facts/rolls";
import { shareHistory } from "./history";
import { registerOtherModules } from "./register";
import { provideOwnRules } from "./storage";
import { BUTTON_TRIGGERS } from "./triggers/buttons";
import { TEST_TRIGGERS } from "./triggers/d20-tests";
import { DICE_TRIGGERS } from "./triggers/dice";
import { DYING_TRIGGERS } from "./triggers/dying";
import { HIT_DIE_TRIGGERS } from "./triggers/hit-dice";
import { HIT_POINT_TRIGGERS } from "./triggers/hit-points";
import { INITIATIVE_TRIGGERS } from "./triggers/initiative";
import { ITEM_TRIGGERS } from "./triggers/items";
import { PLAY_TRIGGERS } from "./triggers/play";
import { TIME_TRIGGERS } from "./triggers/time";
import { effects, facts, factSources, triggers } from "./vocabulary";

// The keys are the headings that the form lists them under.
const TRIGGERS = {
  tests: [...TEST_TRIGGERS, ...INITIATIVE_TRIGGERS],
  dice: [...DICE_TRIGGERS, ...HIT_DIE_TRIGGERS],
  hitPoints: [...HIT_POINT_TRIGGERS, ...DYING_TRIGGERS],
  time: TIME_TRIGGERS,
  play: [...ITEM_TRIGGERS, ...PLAY_TRIGGERS, ...BUTTON_TRIGGERS],
};
const EFFECTS = {
  rolls: ROLL_EFFECTS,
  results: RESULT_EFFECTS,
  hitPoints: HIT_POINT_EFFECTS,
  resources: [...AMOUNT_EFFECTS, ...COUNTER_EFFECTS],
  timed: TIMED_EFFECTS,
  asking: [...ASKING_EFFECTS, TABLE_EFFECT, ATTACK_EFFECT, MACRO_EFFECT],
};

for (const [group, list] of Object.entries(TRIGGERS))
  for (const trigger of list) triggers.set(trigger.id, { ...trigger, group });
for (const [group, list] of Object.entries(EFFECTS))
  for (const effect of list) effects.set(effect.id, { ...effect, group });
for (const fact of [...ROLL_FACTS, ...CREATURE_FACTS, ...EVENT_FACTS]) facts.set(fact.id, fact);
factSources.push(counterFacts);

/** Call this after every module's `init`, and before the rules are started. */
export function provideDataRules(): void {
  registerOtherModules();
  provideOwnRules();
  shareHistory();
}
