// What a client pays before play begins.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { collectGarbage, cpuTime, finish, kilobytes, median, ms } from "./measure.mjs";
import { ALL_SETS, newTable, storeLargeWorld } from "./scenes.mjs";

const START_UPS = 9;

export async function startUp(report) {
  const table = await newTable({});
  const { gm, ana } = table.seats;
  ana.discard();
  await storeLargeWorld(table);
  const worlds = { none: JSON.stringify(table.world.data) };
  const times = { none: [], tick: [], all: [] };
  async function time(name, work) {
    await collectGarbage();
    times[name].push(await cpuTime(work));
  }
  async function start(name) {
    finish(table);
    table.world.data = JSON.parse(worlds[name]);
    await time(name, () => gm.join());
  }
  for (let run = 0; run < START_UPS; run++) {
    await start("none");
    await time("tick", () => gm.do(gm.api.configure({ sets: ALL_SETS })));
    worlds.all ??= JSON.stringify(table.world.data);
    await start("all");
  }
  finish(table);

  function reportAgainstNone(what, name, budget) {
    const ratio = median(times[name].map((time, run) => time / times.none[run]));
    const figure = `${ratio.toFixed(2)} × start-up with none (${ms(median(times[name]))}, ${ms(median(times.none))})`;
    report(what, figure, `at most ${budget.toFixed(2)}`, ratio <= budget);
  }
  reportAgainstNone("Start-up with all sets on, 500 actors and 2,000 unlinked tokens", "all", 1.1);
  reportAgainstNone("Ticking all sets there", "tick", 0.3);
}

const hooksOf = ({ seats: { ana } }) =>
  Object.entries(ana.Hooks.events).flatMap(([name, list]) => list.map(() => name));

export async function listeners(report) {
  const [alone, ours] = [await newTable(null), await newTable({})];
  const idle = hooksOf(ours);
  const { gm } = ours.seats;
  await gm.do(gm.api.configure({ sets: ALL_SETS }));
  await gm.do(gm.api.configure({ sets: Object.fromEntries(Object.keys(ALL_SETS).map((set) => [set, false])) }));
  const left = hooksOf(ours).length - idle.length;
  const own = idle.length - hooksOf(alone).length;
  report("Rules' listeners with all sets off", `${left} (the module itself keeps ${own})`, "none", left === 0);
  finish(alone, ours);
}

/** Everything of the module's that a player's client reads as it joins a world with all sets on, and its styles. */
export async function size(report) {
  const table = await newTable(ALL_SETS);
  const { packages, seats } = table;
  const [{ id, styles }] = packages.modules;
  const fetched = new Set(styles.map((path) => packages.locate(`modules/${id}/${path}`)));
  const locate = packages.locate.bind(packages);
  packages.locate = (path) => {
    if (path.includes(`modules/${id}/`)) fetched.add(locate(path));
    return locate(path);
  };
  await seats.ana.reload();
  for (const script of seats.ana.realm.scripts()) if (script.includes("/dist/")) fetched.add(script);
  const bytes = [...fetched].reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0);
  report("Files that a joining player fetches", `${fetched.size}`, "at most 4", fetched.size <= 4);
  report("Their size, gzipped", kilobytes(bytes), "at most 250 KB", bytes <= 250_000);
  finish(table);
}
