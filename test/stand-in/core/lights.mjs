// A scene's light sources, as stored data. Nothing is lit on the canvas.
import { Document } from "./document.mjs";
import * as f from "./fields.mjs";
import { number } from "./prototype-token.mjs";

export class AmbientLightDocument extends Document {
  static metadata = { name: "AmbientLight", collection: "lights", label: "DOCUMENT.AmbientLight" };

  static defineSchema() {
    return {
      ...super.defineSchema(),
      x: number(0),
      y: number(0),
      hidden: new f.BooleanField(),
      config: new f.ObjectField(),
    };
  }
}
