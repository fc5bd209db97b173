// ChatMessage: speakers, roll modes, visibility and rendering.
import { DOCUMENT_OWNERSHIP_LEVELS as LEVELS } from "./constants.mjs";
import { deprecatedIn14 } from "./deprecations.mjs";
import { Document, common } from "./document.mjs";
import * as f from "./fields.mjs";
import { is14 } from "./release.mjs";
import { renderTemplate } from "./templates.mjs";
import { parseHTML } from "./utils.mjs";

export const MESSAGE_MODES = {
  public: { label: "Public as User" },
  gm: { label: "Private to Gamemasters" },
  blind: { label: "Blind to Gamemasters" },
  self: { label: "Self Only" },
  ic: { label: "Public as Character" },
};

const defaultMode = () => game.settings.get("core", is14() ? "messageMode" : "rollMode").replace(/roll$/, "");

/** Foundry 13's names for the modes end in "roll", and Foundry 14 accepts them where it still takes a `rollMode`. */
export const fromRollMode = (rollMode) => rollMode?.replace(/roll$/, "") || defaultMode();

/** The mode that the options of a method ask for, if any. Foundry 13 knows no `messageMode`. */
export function askedMode({ rollMode, messageMode } = {}) {
  if (rollMode) deprecatedIn14("The rollMode option");
  return (is14() && messageMode) || (rollMode && fromRollMode(rollMode));
}

export const modeOptions = (mode) => (is14() ? { messageMode: mode } : { rollMode: mode && `${mode}roll` });

export function applyMode(data, mode) {
  if (!(mode in MESSAGE_MODES)) mode = defaultMode();
  if (mode === "public" || mode === "ic") data.whisper = [];
  else if (mode === "self") data.whisper = [game.user.id];
  else if (!data.whisper?.length) data.whisper = ChatMessage.getWhisperRecipients("GM").map((user) => user.id);
  data.blind = mode === "blind";
  return data;
}

/** Foundry 13 does nothing with a mode that it does not know, such as one of Foundry 14's. */
const applyRollMode = (data, mode) =>
  is14() || !mode || mode.endsWith("roll") ? applyMode(data, fromRollMode(mode)) : data;

export class ChatMessage extends Document {
  static metadata = {
    name: "ChatMessage",
    collection: "messages",
    label: "DOCUMENT.ChatMessage",
    permissions: { create: (user, message) => message.author === user },
  };

  static defineSchema() {
    const id = () => new f.DocumentIdField();
    return {
      ...super.defineSchema(),
      ...common.typed(this, "base"),
      style: new f.NumberField({ required: true, initial: 0 }),
      author: new f.ForeignDocumentField({ documentName: "User" }, { initial: () => game.userId }),
      timestamp: new f.NumberField({ required: true, initial: Date.now }),
      title: new f.StringField(),
      flavor: new f.HTMLField(),
      content: new f.HTMLField(),
      speaker: new f.SchemaField({ scene: id(), actor: id(), token: id(), alias: new f.StringField() }),
      whisper: new f.ArrayField(id()),
      blind: new f.BooleanField(),
      rolls: new f.ArrayField(new f.JSONField()),
      sound: new f.FilePathField(),
      emote: new f.BooleanField(),
    };
  }

  static applyRollMode(data, mode) {
    deprecatedIn14("ChatMessage.applyRollMode");
    return applyRollMode(data, mode);
  }

  static async createDocuments(data, options) {
    askedMode(options);
    return super.createDocuments(data, options);
  }

  static getWhisperRecipients(name) {
    if (/^[gd]m$/i.test(name)) return game.users.filter((user) => user.isGM);
    return /^players$/i.test(name)
      ? game.users.players
      : game.users.filter((u) => [u.name, u.character?.name].includes(name));
  }

  static getSpeaker({ scene, actor, token, alias } = {}) {
    token ??= actor ? (actor.token ?? actor.getActiveTokens()[0]) : canvas.tokens.controlled[0];
    token = token?.document ?? token;
    actor ??= token?.actor ?? game.user.character;
    return {
      scene: (token?.parent ?? scene ?? canvas.scene)?.id ?? null,
      actor: actor?.id ?? null,
      token: token?.id ?? null,
      alias: alias ?? token?.name ?? actor?.name ?? game.user.name,
    };
  }

  static getSpeakerActor({ scene, token, actor } = {}) {
    return game.scenes.get(scene)?.tokens.get(token)?.actor ?? game.actors.get(actor) ?? null;
  }

  get alias() {
    return this.speaker.alias || this.speakerActor?.name || this.author?.name;
  }
  get isAuthor() {
    return this.author === game.user;
  }
  get isRoll() {
    return this.rolls.length > 0;
  }
  get speakerActor() {
    return this.constructor.getSpeakerActor(this.speaker);
  }
  get visible() {
    return this.isRoll || this.isContentVisible || this.isAuthor;
  }
  get isContentVisible() {
    return !this.whisper.length || this.whisper.includes(game.userId) || (this.isAuthor && !this.blind);
  }

  getRollData() {
    return this.speakerActor?.getRollData() ?? {};
  }
  getUserLevel(user) {
    return user === this.author ? LEVELS.OWNER : LEVELS.NONE;
  }
  prepareDerivedData() {
    this.rolls = this._source.rolls.map((json) => Roll.fromJSON(json));
  }
  applyRollMode(mode) {
    deprecatedIn14("ChatMessage#applyRollMode");
    this.updateSource(applyRollMode({ whisper: this.whisper }, mode));
  }

  async _preCreate(data, options, user) {
    if ((await super._preCreate(data, options, user)) === false) return false;
    if (is14() && options.messageMode) this.applyMode(options.messageMode);
    else if (options.rollMode) this.updateSource(applyRollMode({ whisper: this.whisper }, options.rollMode));
  }

  _onCreate(data, options, userId) {
    super._onCreate(data, options, userId);
    ui.chat.postOne(this);
  }

  _onUpdate(changes, options, userId) {
    super._onUpdate(changes, options, userId);
    ui.chat.updateMessage(this);
  }

  _onDelete(options, userId) {
    super._onDelete(options, userId);
    ui.chat.deleteMessage(this.id);
  }

  async renderHTML() {
    const isPrivate = !this.isContentVisible;
    let content = await CONFIG.ux.TextEditor.enrichHTML(this.content, { rollData: this.getRollData() });
    if (this.isRoll && (isPrivate || !content.includes("<"))) {
      content = (await Promise.all(this.rolls.map((roll) => roll.render({ isPrivate })))).join("");
    }
    const context = {
      message: { ...this.toObject(), content, flavor: isPrivate ? "Private roll" : this.flavor },
      alias: isPrivate ? this.author?.name : this.alias,
      author: this.author,
      canDelete: game.user.isGM,
      whisperTo: this.whisper.map((id) => game.users.get(id)?.name).filterJoin(", "),
    };
    const html = parseHTML(await renderTemplate(CONFIG.ChatMessage.template, context));
    Hooks.callAll("renderChatMessageHTML", this, html, context);
    return html;
  }
}
