// Drives the practice table in Chromium, for the browser tests and for taking pictures.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { startServer } from "../../practice/server.mjs";

const BROWSERS = ["chromium", "chromium-browser", "google-chrome"];
const FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];

function findBrowser() {
  const onPath = BROWSERS.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  const found = (process.env.CHROMIUM_PATH ? [process.env.CHROMIUM_PATH] : onPath).find((file) => existsSync(file));
  if (!found) throw new Error("Chromium was not found. Install it, or set CHROMIUM_PATH to its program file.");
  return found;
}

/** One user's view. Each action brings it to the front first, and waits for what follows on every client. */
class Seat {
  constructor(table, user) {
    Object.assign(this, { table, user });
  }

  /** Playwright's frame. It exists once the user has been shown or has joined. */
  get frame() {
    return this.table.page.frame(this.user);
  }

  locator(selector, options) {
    return this.frame.locator(selector, options);
  }

  token(name) {
    return this.locator(`#board .token[data-name=${JSON.stringify(name)}]`);
  }

  /** Connects the user, without showing their view. */
  async join() {
    await this.table.page.evaluate(async (user) => void (await window.practiceTable.join(user)), this.user);
    await this.table.settle();
  }

  async show() {
    const button = this.table.page.locator(`#seats [value=${this.user}][aria-pressed=false]`);
    if (await button.count()) await button.click();
    await this.join();
  }

  /** Runs a function in the user's client, where `game`, `canvas` and `ui` are theirs. Return only plain data. */
  async evaluate(work, argument) {
    await this.join();
    const result = await this.frame.evaluate(work, argument);
    await this.table.settle();
    return result;
  }

  /** Does something with a locator, or with the last visible match of a selector. */
  async #act(target, action) {
    await this.show();
    await action(typeof target === "string" ? this.locator(target).filter({ visible: true }).last() : target);
    await this.table.settle();
  }

  click(target, options) {
    return this.#act(target, (found) => found.click(options));
  }

  fill(target, text) {
    return this.#act(target, (found) => found.fill(text).then(() => found.blur()));
  }

  /** Double-clicks a token, and returns a locator of its sheet. */
  async openSheet(name) {
    await this.show();
    await this.#act(this.token(name), (token) => token.dblclick());
    return this.locator(".application.sheet").last();
  }

  async target(name) {
    await this.show();
    await this.#act(this.token(name), (token) => token.hover().then(() => this.table.page.keyboard.press("t")));
  }

  /** Drags from a token by [columns, rows]. */
  async drag(name, [columns, rows]) {
    await this.show();
    await this.#act(this.token(name), async (token) => {
      const { mouse } = this.table.page;
      const { x, y, width, height } = await token.boundingBox();
      const square = await token.evaluate(
        (view) => (canvas.grid.size * view.getBoundingClientRect().width) / view.offsetWidth,
      );
      await token.hover();
      await mouse.down();
      await mouse.move(x + width / 2 + columns * square, y + height / 2 + rows * square, { steps: 3 });
      await mouse.up();
    });
  }

  closeWindows() {
    return this.evaluate(async () => {
      for (const app of [...foundry.applications.instances.values()]) if (app.hasFrame) await app.close();
    });
  }

  /** Saves a picture of the whole page as this user sees it, or of one selector's last match or a locator. */
  async screenshot(path, target) {
    await this.show();
    const subject = typeof target === "string" ? this.locator(target).last() : (target ?? this.table.page);
    await subject.screenshot({ path, animations: "disabled" });
  }
}

class Table {
  /** Uncaught errors, console errors and failed requests, from the page and every frame. */
  errors = [];

  constructor(server, browser, page) {
    Object.assign(this, { server, browser, page, real: server.system.real });
    for (const user of ["gm", "ana", "ben", "cleo", "dev"]) this[user] = new Seat(this, user);
    page.on("pageerror", (error) => this.errors.push(error.stack ?? error.message));
    page.on("console", (line) => line.type() === "error" && this.errors.push(`${line.text()} ${line.location().url}`));
  }

  async ready() {
    await this.page.waitForFunction(() => !!window.practiceTable?.ready);
    await this.page.evaluate(() => window.practiceTable.ready);
  }

  settle() {
    return this.page.evaluate(() => window.practiceTable.settle());
  }

  /** Sets the faces of the next dice. With none, dice are random again. */
  dice(...faces) {
    return this.page.locator("#faces").fill(faces.join(" "));
  }

  theme(name) {
    return this.page.evaluate((theme) => window.practiceTable.setTheme(theme), name);
  }

  async advance(seconds) {
    await this.page.evaluate((time) => window.practiceTable.advance(time), seconds);
    await this.settle();
  }

  /** As the module's `api.configure`. */
  configure(changes) {
    return this.gm.evaluate(
      async (data) => void (await game.modules.get("house-rules-5e").api.configure(data)),
      changes,
    );
  }

  async close() {
    await this.browser.close();
    await this.server.close();
  }
}

/** Serves the table on a free port and opens it as the GM. With no `systemPath` the system is the miniature. */
export async function openTable({ systemPath = process.env.DND5E_PATH, width = 1600, height = 960, scale = 1 } = {}) {
  const browser = await chromium.launch({ executablePath: findBrowser(), args: FLAGS });
  let server;
  try {
    server = await startServer({ systemPath });
    const options = { viewport: { width, height }, deviceScaleFactor: scale, reducedMotion: "reduce" };
    const table = new Table(server, browser, await browser.newPage(options));
    table.page.setDefaultTimeout(60_000);
    await table.page.goto(server.url);
    await table.ready();
    return table;
  } catch (error) {
    await Promise.all([browser.close(), server?.close()]);
    throw error;
  }
}
