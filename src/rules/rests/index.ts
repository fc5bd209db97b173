import type { Topic } from "../../rulebook/rule";
import { breather } from "./breather/rule";
import { fullHitDice } from "./full-hit-dice";
import { breakBreathers } from "./breather/run";

export const rests: Topic = { id: "rests", rules: [breather, fullHitDice], api: { breakBreathers } };
