// The measuring ruler and a token's drag ruler. They draw nothing: `_labels(points)` gives what they would show.

const rounded = (value) => value.toNearest(0.01);

class Labeller {
  /** The label's context for each waypoint after the first. */
  _labels(points) {
    const path = points.map((point) => ({ elevation: 0, ...point }));
    const measured = canvas.grid.measurePath(path.map((point) => this._centerOf(point))).waypoints;
    const waypoints = path.map((point, index) => ({ ...this._describe(point, measured[index]), index }));
    for (const [index, waypoint] of waypoints.entries()) {
      const [previous = null, next = null] = [waypoints[index - 1], waypoints[index + 1]];
      const [A, B] = [this._centerOf(previous ?? waypoint), this._centerOf(waypoint)];
      const ray = previous && { A, B, distance: Math.hypot(B.x - A.x, B.y - A.y) };
      Object.assign(waypoint, { previous, next, ray });
    }
    const state = {};
    return waypoints.map((waypoint) => this._getWaypointLabelContext(waypoint, state)).slice(1);
  }

  _centerOf({ x, y, elevation }) {
    return { x, y, elevation };
  }
  _describe(point, measurement) {
    return { ...point, measurement };
  }

  _getWaypointLabelContext({ index, elevation, previous, next, ray, measurement }, state) {
    state.hasElevation ||= elevation !== 0;
    if (!previous || (!ray.distance && elevation === previous.elevation)) return undefined;
    const context = {
      cssClass: next ? "" : "last",
      units: canvas.grid.units,
      uiScale: canvas.dimensions.uiScale,
      position: { x: ray.B.x, y: ray.B.y },
      distance: { total: rounded(measurement.distance).toLocaleString(game.i18n.lang) },
      elevation: { total: elevation, icon: "fa-solid fa-arrows-up-down", hidden: !state.hasElevation },
    };
    if (index >= 2) context.distance.delta = rounded(measurement.backward.distance).signedString();
    if (elevation !== previous.elevation) context.elevation.delta = (elevation - previous.elevation).signedString();
    return context;
  }
}

export class Ruler extends Labeller {
  constructor(user) {
    super();
    this.user = user;
  }
}

/** Its points are positions of the token: top-left corners. */
export class TokenRuler extends Labeller {
  constructor(token) {
    super();
    this.token = token;
  }

  _centerOf(point) {
    return this.token.document.getCenterPoint(point);
  }

  _describe(point, measurement) {
    const { width, height, shape } = this.token.document;
    const movement = { action: "walk", actionConfig: CONFIG.Token.movement.actions.walk, stage: "planned" };
    const cost = measurement.backward?.cost ?? 0;
    return {
      width,
      height,
      shape,
      ...movement,
      explicit: true,
      ...point,
      center: this._centerOf(point),
      cost,
      measurement,
    };
  }

  _getWaypointLabelContext(waypoint, state) {
    const context = super._getWaypointLabelContext(waypoint, state);
    return context && { ...context, cost: { ...context.distance, units: context.units } };
  }
}
