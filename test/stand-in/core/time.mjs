// World time and a plain calendar. Leap years are not modelled.
import { DataModel } from "./data-model.mjs";
import * as f from "./fields.mjs";

const MONTHS = {
  January: 31,
  February: 28,
  March: 31,
  April: 30,
  May: 31,
  June: 30,
  July: 31,
  August: 31,
  September: 30,
  October: 31,
  November: 30,
  December: 31,
};

export const SIMPLIFIED_GREGORIAN_CALENDAR_CONFIG = {
  name: "Simplified Gregorian",
  years: { yearZero: 0, firstWeekday: 0 },
  months: { values: Object.entries(MONTHS).map(([name, days], i) => ({ name, days, ordinal: i + 1 })) },
  days: {
    values: ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"].map((name, i) => ({ name, ordinal: i + 1 })),
    daysPerYear: 365,
    hoursPerDay: 24,
    minutesPerHour: 60,
    secondsPerMinute: 60,
  },
};

export class CalendarData extends DataModel {
  static defineSchema() {
    const parts = ["years", "months", "days", "seasons"].map((key) => [key, new f.ObjectField()]);
    return { name: new f.StringField(), ...Object.fromEntries(parts) };
  }

  /** Seconds in each unit, largest first. */
  get _units() {
    const { secondsPerMinute: minute, minutesPerHour, hoursPerDay, daysPerYear } = this.days;
    const day = minute * minutesPerHour * hoursPerDay;
    return Object.entries({ year: day * daysPerYear, day, hour: minute * minutesPerHour, minute, second: 1 });
  }

  isLeapYear() {
    return false;
  }
  componentsToTime(components) {
    return this._units.reduce((sum, [unit, size]) => sum + (components[unit] ?? 0) * size, 0);
  }

  timeToComponents(time = 0) {
    const parts = { leapYear: false, month: 0 };
    for (const [unit, size] of this._units) {
      parts[unit] = Math.floor(time / size);
      time -= parts[unit] * size;
    }
    for (parts.dayOfMonth = parts.day; parts.dayOfMonth >= this.months.values[parts.month].days; parts.month++) {
      parts.dayOfMonth -= this.months.values[parts.month].days;
    }
    parts.dayOfWeek =
      (parts.year * this.days.daysPerYear + parts.day + this.years.firstWeekday) % this.days.values.length;
    return parts;
  }
}

export class GameTime {
  worldTime = 0;
  averageLatency = 0;
  _serverStart = 0;
  #calendar;

  /** In Foundry this counts milliseconds from the server's start, so it tells nothing of the date. */
  get serverTime() {
    return Date.now() - this._serverStart;
  }
  get calendar() {
    return (this.#calendar ??= new CONFIG.time.worldCalendarClass(structuredClone(CONFIG.time.worldCalendarConfig)));
  }
  get components() {
    return this.calendar.timeToComponents(this.worldTime);
  }

  #seconds(time) {
    return typeof time === "number" ? time : this.calendar.componentsToTime(time);
  }

  async advance(delta, options = {}) {
    if (!game.user.can("SETTINGS_MODIFY"))
      throw new Error(`User ${game.user.name} lacks permission to change the world time`);
    return game._link.request({ type: "time", delta: this.#seconds(delta), options });
  }

  set(time, options) {
    return this.advance(this.#seconds(time) - this.worldTime, options);
  }

  _advanced(delta, options, userId) {
    this.worldTime += delta;
    for (const actor of game.actors) actor.effects.forEach((effect) => effect.updateDuration());
    Hooks.callAll("updateWorldTime", this.worldTime, delta, options, userId);
    return this.worldTime;
  }
}
