// `npm start`: serves the practice table until it is stopped.
import { PracticeError, startServer } from "./server.mjs";

const DEFAULT_PORT = 30050;

function chosenPort(text = "") {
  if (!text.trim()) return DEFAULT_PORT;
  if (/^\d+$/.test(text.trim()) && Number(text) <= 65535) return Number(text);
  throw new PracticeError(`PORT must be a number up to 65535, not "${text}".`);
}

try {
  const { url, system } = await startServer({ port: chosenPort(process.env.PORT), systemPath: process.env.DND5E_PATH });
  console.log(`The practice table is at ${url}`);
  console.log(system.real ? `It runs dnd5e ${system.version}.` : "It runs a miniature of dnd5e.");
  if (!system.styled) console.log("That folder has no compiled stylesheet, so the system's sheets will look plain.");
  console.log("It is not Foundry. Press Ctrl+C to stop.");
} catch (error) {
  if (!(error instanceof PracticeError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
