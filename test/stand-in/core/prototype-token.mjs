// The fields a placed token shares with an actor's prototype token.
import { DEFAULT_TOKEN, TOKEN_DISPOSITIONS } from "./constants.mjs";
import { DataModel } from "./data-model.mjs";
import * as f from "./fields.mjs";
import { is14 } from "./release.mjs";

export const number = (initial) => new f.NumberField({ required: true, nullable: false, initial });

export function tokenSchema() {
  const bar = (initial) =>
    new f.SchemaField({ attribute: new f.StringField({ nullable: true, blank: false, initial }) });
  return {
    name: new f.StringField({ required: true }),
    actorLink: new f.BooleanField(),
    width: number(1),
    height: number(1),
    ...(is14() && { depth: number(1) }),
    rotation: number(0),
    displayName: number(0),
    displayBars: number(0),
    disposition: number(TOKEN_DISPOSITIONS.HOSTILE),
    texture: new f.SchemaField({
      src: new f.FilePathField({ initial: DEFAULT_TOKEN }),
      scaleX: number(1),
      scaleY: number(1),
    }),
    bar1: bar(() => game.system.primaryTokenAttribute ?? null),
    bar2: bar(null),
    light: new f.ObjectField(),
    sight: new f.ObjectField(),
    ring: new f.SchemaField({ enabled: new f.BooleanField(), subject: new f.ObjectField() }),
    flags: new f.DocumentFlagsField(),
  };
}

export class PrototypeToken extends DataModel {
  static defineSchema() {
    return { ...tokenSchema(), randomImg: new f.BooleanField() };
  }
  get actor() {
    return this.parent;
  }
}
