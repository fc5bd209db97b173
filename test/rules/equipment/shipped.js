import { gm } from "../../support/table.js";

/** The data of every item of one type and of these kinds in a compendium of the real system, out of any container. */
export async function shipped(pack, type, ...kinds) {
  const items = await gm.game.packs.get(pack).getDocuments({ type });
  return items
    .filter(({ system }) => kinds.includes(system.type.value))
    .map((item) => item.toObject())
    .map((data) => ({ ...data, system: { ...data.system, container: null } }));
}
