// Which Foundry this client presents itself as, and the warnings for what that one has deprecated.

const BUILDS = { 13: 351, 14: 366 };

export const release = { generation: 13, build: BUILDS[13], version: "13.351" };

export function setGeneration(generation = 13) {
  if (!BUILDS[generation]) throw new Error(`The stand-in cannot present itself as Foundry ${generation}`);
  Object.assign(release, { generation, build: BUILDS[generation], version: `${generation}.${BUILDS[generation]}` });
}

export const is14 = () => release.generation >= 14;
