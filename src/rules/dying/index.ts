import type { Topic } from "../../core/rules/rule";
import { secretDeathSaves } from "./death-saves/rule";
import { deathSaveTally } from "./death-saves/tally";
import { deathsDoor } from "./deaths-door/rule";
import { tryToStabilise } from "./deaths-door/stabilising";
import { offerInjury } from "./injuries/draft";
import { lingeringInjuries } from "./injuries/rule";
import { openRite } from "./resurrection/opening";
import { resurrection } from "./resurrection/rule";

export const dying: Topic = {
  id: "dying",
  rules: [secretDeathSaves, lingeringInjuries, deathsDoor, resurrection],
  api: {
    /** For a GM: an actor's true `{ successes, failures }`, secret or not. */
    deathSaveTally,
    /** For a GM: posts the card on which an actor's lingering injury is rolled, with no save. */
    offerInjury,
    /** `(helper, patient)`: one actor tries to stabilise another who is on Death's Door, noticing first if need be. */
    tryToStabilise,
    /** For a GM: `(fallen, { spell, caster })` opens a rite of resurrection; the caster is an actor or a name. */
    openRite,
  },
};
