// dnd5e's calendars know when the sun rises and sets. With any other calendar, day and night are equally long.

interface Calendar {
  days?: { hoursPerDay: number; minutesPerHour: number; secondsPerMinute: number };
  sunrise?(): number;
  sunset?(): number;
}

export interface TimeOfDay {
  /** The number of whole days of world time. */
  day: number;
  /** Returns what `day` will be after this many seconds. */
  dayIn(seconds: number): number;
  night: boolean;
  /** The seconds until the next sunrise or sunset. */
  untilChange: number;
}

export function timeOfDay(): TimeOfDay {
  const { worldTime, components } = game.time;
  const calendar = (game.time.calendar ?? {}) as Calendar;
  const { hoursPerDay = 24, minutesPerHour = 60, secondsPerMinute = 60 } = calendar.days ?? {};
  const hour = minutesPerHour * secondsPerMinute;
  const length = hoursPerDay * hour;
  // Another module's calendar may not start at midnight.
  const now = components.hour * hour + components.minute * secondsPerMinute + components.second;
  const sunrise = (calendar.sunrise?.() ?? hoursPerDay / 4) * hour;
  const sunset = (calendar.sunset?.() ?? (3 * hoursPerDay) / 4) * hour;
  const next = [sunrise, sunset].find((time) => time > now) ?? sunrise + length;
  const day = Math.round((worldTime - now) / length);
  return {
    day,
    dayIn: (seconds) => day + Math.floor((now + seconds) / length),
    night: now < sunrise || now >= sunset,
    untilChange: Math.ceil(next - now),
  };
}
