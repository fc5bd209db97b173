// One floor of a scene, in Foundry 14. It has a name and decides which walls count; nothing is drawn.
import { Document, common } from "./document.mjs";

export class Level extends Document {
  static metadata = { name: "Level", collection: "levels", label: "DOCUMENT.Level" };

  static defineSchema() {
    return { ...super.defineSchema(), name: common.name() };
  }
}
