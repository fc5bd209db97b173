// ChatMessage: speakers, roll modes, visibility and rendering.
import { DICE_ROLL_MODES as MODES, DOCUMENT_OWNERSHIP_LEVELS as LEVELS } from "./constants.mjs";
import { Document, common } from "./document.mjs";
import * as f from "./fields.mjs";
import { renderTemplate } from "./templates.mjs";
import { parseHTML } from "./utils.mjs";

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
    if (mode === "roll") mode = game.settings.get("core", "rollMode");
    if (mode === MODES.PUBLIC) data.whisper = [];
    else if (mode === MODES.SELF) data.whisper = [game.user.id];
    else if (!data.whisper?.length) data.whisper = this.getWhisperRecipients("GM").map((user) => user.id);
    data.blind = mode === MODES.BLIND;
    return data;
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
    this.updateSource(this.constructor.applyRollMode({ whisper: this.whisper }, mode));
  }

  async _preCreate(data, options, user) {
    if ((await super._preCreate(data, options, user)) === false) return false;
    if (options.rollMode) this.applyRollMode(options.rollMode);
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
