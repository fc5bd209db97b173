// Other modules that the rules are compatible with. docs/neighbours.md lists the versions.

export type Neighbour =
  "automated-conditions-5e" | "custom-dnd5e" | "lib-wrapper" | "midi-qol" | "rest-recovery" | "rsreforged";

export const isModuleActive = (id: Neighbour): boolean => !!game.modules.get(id)?.active;

interface DiceSoNice {
  waitFor3DAnimationByMessageID(id: string): Promise<unknown>;
}

export const diceSoNice = (): DiceSoNice | undefined => (game as { dice3d?: DiceSoNice }).dice3d;

/** Returns true while Dice So Nice is animating a message's dice on this client. */
export const isAnimatingDice = (message: object): boolean => "_dice3danimating" in message;
