import type { Actions } from "../../foundry/actions";
import { notify } from "../../foundry/notify";
import { templatePath } from "../../foundry/templates";
import { stringKey, t } from "../../foundry/text";
import { versions } from "../../foundry/versions";
import { HouseWindow } from "../../foundry/window";
import { requireReady, runRehearsal, stepName } from "./run";
import type { StepReport } from "./stage";

const ICONS = {
  passed: "fa-check hr-good",
  differs: "fa-circle-info",
  skipped: "fa-forward",
  failed: "fa-triangle-exclamation hr-bad",
};

export class Rehearsal extends HouseWindow {
  static override DEFAULT_OPTIONS = {
    id: "house-rules-rehearsal",
    position: { width: 720, top: 60 },
    window: { title: stringKey("rehearsal.title"), icon: "fa-solid fa-masks-theater" },
  };

  static override PARTS = { report: { template: templatePath("rehearsal"), scrollable: [".hr-scroll"] } };

  #lines: StepReport[] = [];
  #text = "";
  #isPlaying = false;

  protected view(): object {
    return {
      versions: versions(),
      isPlaying: this.#isPlaying,
      isOver: !!this.#text,
      failed: this.#lines.filter(({ ok }) => !ok).length,
      all: this.#lines.length,
      lines: this.#lines.map((line) => ({
        ...line,
        name: stepName(line.id),
        icon: ICONS[line.outcome],
        label: t(`rehearsal.outcomes.${line.outcome}`),
      })),
    };
  }

  async #play(): Promise<void> {
    requireReady();
    this.#lines = [];
    this.#text = "";
    this.#isPlaying = true;
    try {
      const report = await runRehearsal((line) => {
        this.#lines.push(line);
        void this.render();
      });
      this.#text = report.text;
    } finally {
      this.#isPlaying = false;
      await this.open();
    }
  }

  protected override controls(): Actions {
    return {
      begin: () => this.#play(),
      copy: async () => {
        await game.clipboard.copyPlainText(this.#text);
        notify("info", t("check.copied"));
      },
    };
  }
}
