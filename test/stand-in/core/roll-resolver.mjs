// The window in which a user who rolls real dice types their faces. A face left blank is rolled for them.
import { ApplicationV2, HandlebarsApplicationMixin } from "./application.mjs";

export class RollResolver extends HandlebarsApplicationMixin(ApplicationV2) {
  static DEFAULT_OPTIONS = {
    id: "roll-resolver-{id}",
    tag: "form",
    classes: ["roll-resolver"],
    position: { width: 500 },
    window: { title: "Roll Resolution", icon: "fa-solid fa-dice", contentClasses: ["standard-form"] },
    form: {
      handler(event, form, { object }) {
        this._answer(object);
      },
    },
  };

  static PARTS = {
    form: { template: "templates/dice/roll-resolver.hbs" },
    footer: { template: "templates/generic/form-footer.hbs" },
  };

  #asked = [];
  #resolve = null;
  #dismissed = false;

  /** The faces that were typed and not yet used, by term. */
  #faces = new Map();

  constructor(roll, options) {
    super(options);
    this.roll = roll;
  }

  /** Asks for every die whose number and faces are known. */
  async awaitFulfillment(terms) {
    const known = terms.filter(({ number, faces }) => number !== undefined && faces !== undefined);
    for (const term of known) term._id = foundry.utils.randomID();
    await this.#ask(known.flatMap((term) => Array(Math.abs(term.number)).fill(term)));
  }

  /** For a term whose number was itself rolled. */
  addTerm(term) {
    return this.awaitFulfillment([term]);
  }

  /** The next face of a term. One more than was asked for, as after an explosion, is asked for now. */
  async resolveResult(term) {
    if (!this.#faces.get(term)?.length) await this.#ask([term]);
    return this.#faces.get(term)?.shift() ?? undefined;
  }

  async #ask(dice) {
    if (this.#dismissed || !dice.length) return;
    this.#asked = dice;
    const answered = new Promise((resolve) => (this.#resolve = resolve));
    await this.render({ force: true });
    await answered;
  }

  _answer(typed) {
    for (const [index, term] of this.#asked.splice(0).entries())
      this.#faces.set(term, [...(this.#faces.get(term) ?? []), typed[`die-${index}`]]);
    this.#resolve?.();
  }

  _onClose() {
    this.#dismissed = true;
    this._answer({});
  }

  async _prepareContext() {
    return { formula: this.roll.formula, dice: this.#asked, buttons: [{ label: "Submit Rolls" }] };
  }
}
