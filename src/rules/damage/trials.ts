import type { Rule } from "../../rulebook/rule";

/** The type of creature on which "Check this world" can see a rule work. */
export const triedOn = ({ options }: Rule): "npc" | "character" =>
  ["players", "characters"].includes(String(options.appliesTo)) ? "character" : "npc";
