// Other modules that the rules work beside. docs/neighbours.md says which versions were read.

/** Each one's id, and the name that it goes by in any language. */
export const NEIGHBOURS = {
  "automated-conditions-5e": "Automated Conditions 5e",
  "custom-dnd5e": "Custom D&D 5e",
  "lib-wrapper": "libWrapper",
  "midi-qol": "Midi-QOL",
  "rest-recovery": "Rest Recovery",
  rsreforged: "RSReforged",
};

export type Neighbour = keyof typeof NEIGHBOURS;

export const isActive = (id: Neighbour): boolean => !!game.modules.get(id)?.active;

interface DiceSoNice {
  waitFor3DAnimationByMessageID(id: string): Promise<unknown>;
}

export const diceSoNice = (): DiceSoNice | undefined => (game as { dice3d?: DiceSoNice }).dice3d;

/** Whether Dice So Nice is showing a message's dice on this client. */
export const hasDiceInTheAir = (message: object): boolean => "_dice3danimating" in message;
