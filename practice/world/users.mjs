// Who can sit at the table, and the world before anything is put in it.

export const USERS = {
  gm: { name: "Gamemaster", role: 4, color: "#e0a63c", avatar: "practice/art/d20.svg" },
  ana: { name: "Ana", role: 1, color: "#e5604d", plays: "Ilsa" },
  ben: { name: "Ben", role: 1, color: "#4fb477", plays: "Pim" },
  cleo: { name: "Cleo", role: 1, color: "#4da3e5", plays: "Oren" },
  dev: { name: "Dev", role: 1, color: "#b07ce8", plays: "Yara" },
};

export const SQUARE = 100;

export const userId = (user) => user.padEnd(16, "0");

export function emptyTable(system) {
  const users = Object.entries(USERS).map(([user, { plays, ...data }]) => ({ _id: userId(user), ...data }));
  const scene = {
    _id: "tollhouse0000000",
    name: "The Old Tollhouse",
    active: true,
    width: 14 * SQUARE,
    height: 12 * SQUARE,
    padding: 0,
    ownership: { default: 2 },
  };
  return {
    documents: { User: users, Scene: [scene] },
    settings: { "dnd5e.systemMigrationVersion": JSON.stringify(system.version) },
    time: 9 * 3600,
  };
}
