// Walls, and the test of whether they block a line. Only the viewed scene's walls count, as the canvas holds them.
import { WALL_DOOR_STATES, WALL_SENSE_TYPES as SENSE } from "./constants.mjs";
import { Document } from "./document.mjs";
import * as f from "./fields.mjs";
import { number } from "./prototype-token.mjs";
import { is14 } from "./release.mjs";

export class WallDocument extends Document {
  static metadata = { name: "Wall", collection: "walls", label: "DOCUMENT.Wall" };

  static defineSchema() {
    return {
      ...super.defineSchema(),
      c: new f.ArrayField(new f.NumberField({ required: true, integer: true, nullable: false }), { min: 4, max: 4 }),
      ...Object.fromEntries(["light", "move", "sight", "sound"].map((type) => [type, number(SENSE.NORMAL)])),
      dir: number(0),
      door: number(0),
      ds: number(WALL_DOOR_STATES.CLOSED),
      ...(is14() && { levels: new f.SetField(new f.DocumentIdField()) }),
    };
  }

  get isOpen() {
    return this.door > 0 && this.ds === WALL_DOOR_STATES.OPEN;
  }
}

const cross = (ax, ay, bx, by) => ax * by - ay * bx;

/** Where the line from `a` to `b` meets a wall, and how far along. A wall through `a` itself does not count. */
function crossing(a, b, [x0, y0, x1, y1]) {
  const [dx, dy, wx, wy] = [b.x - a.x, b.y - a.y, x1 - x0, y1 - y0];
  const scale = cross(dx, dy, wx, wy);
  const [along, onWall] = [cross(x0 - a.x, y0 - a.y, wx, wy) / scale, cross(x0 - a.x, y0 - a.y, dx, dy) / scale];
  return along > 0 && along <= 1 && onWall >= 0 && onWall <= 1 && { x: a.x + along * dx, y: a.y + along * dy, along };
}

/** A wall that names no level is on all. */
const isOn = (wall, level) => !level || !wall.levels.size || wall.levels.has(level.id);

/** Nearest first. The first limited wall lets a sense through. One-way and proximity walls block like any other. */
export function collisions(scene, origin, destination, type, level) {
  const hits = scene.walls
    .filter((wall) => wall[type] !== SENSE.NONE && !wall.isOpen && isOn(wall, level))
    .map((wall) => ({ wall, point: crossing(origin, destination, wall.c) }))
    .filter(({ point }) => point)
    .sort((a, b) => a.point.along - b.point.along);
  if (hits[0]?.wall[type] === SENSE.LIMITED) hits.shift();
  return hits.map(({ point: { x, y } }) => ({ x, y }));
}

export class ClockwiseSweepPolygon {
  static testCollision(origin, destination, { mode = "all", type, level = canvas.level } = {}) {
    if (!["light", "move", "sight", "sound"].includes(type)) throw new Error("A collision test needs a wall type");
    if (!canvas.ready) throw new Error("A collision test needs a viewed scene");
    const hits = collisions(canvas.scene, origin, destination, type, is14() && level);
    return { any: hits.length > 0, closest: hits[0] ?? null, all: hits }[mode];
  }
}
