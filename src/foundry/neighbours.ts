// Other modules that the rules are compatible with. docs/neighbours.md lists the versions.

export const NEIGHBOURS = {
  "automated-conditions-5e": "Automated Conditions 5e",
  "custom-dnd5e": "Custom D&D 5e",
  "lib-wrapper": "libWrapper",
  "midi-qol": "Midi-QOL",
  "rest-recovery": "Rest Recovery",
  rsreforged: "RSReforged",
};

export type Neighbour = keyof typeof NEIGHBOURS;

export const isModuleActive = (id: Neighbour): boolean => !!game.modules.get(id)?.active;

interface DiceSoNice {
  waitFor3DAnimationByMessageID(id: string): Promise<unknown>;
}

export const diceSoNice = (): DiceSoNice | undefined => (game as { dice3d?: DiceSoNice }).dice3d;

/** Returns true while Dice So Nice is animating a message's dice on this client. */
export const isAnimatingDice = (message: object): boolean => "_dice3danimating" in message;
