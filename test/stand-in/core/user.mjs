// User: roles, permissions and targets.
import { DOCUMENT_OWNERSHIP_LEVELS as LEVELS, USER_PERMISSIONS, USER_ROLES } from "./constants.mjs";
import { Document, common } from "./document.mjs";
import * as f from "./fields.mjs";

export class User extends Document {
  static metadata = {
    name: "User",
    collection: "users",
    label: "DOCUMENT.User",
    permissions: {
      update: (user, target, change) => user === target && !("role" in change || "permissions" in change),
    },
  };

  static defineSchema() {
    return {
      ...super.defineSchema(),
      name: common.name(),
      role: new f.NumberField({ required: true, initial: USER_ROLES.PLAYER }),
      avatar: new f.FilePathField(),
      color: new f.ColorField({ initial: "#888888" }),
      permissions: new f.ObjectField(),
      character: new f.ForeignDocumentField({ documentName: "Actor" }),
    };
  }

  targets = new Set();

  get active() {
    return game._solo || game._online.has(this.id);
  }
  get isGM() {
    return this.hasRole("ASSISTANT");
  }
  get isActiveGM() {
    return this === game.users.activeGM;
  }
  get isSelf() {
    return this.id === game.userId;
  }

  /** Another client reports whom its user has targeted. */
  _setTargets(ids) {
    const targets = new Set(ids.map((id) => canvas.tokens.get(id)).filter(Boolean));
    const changed = this.targets.symmetricDifference(targets);
    this.targets = targets;
    for (const token of changed) Hooks.callAll("targetToken", this, token, targets.has(token));
  }

  _onUpdate(changes, options, userId) {
    super._onUpdate(changes, options, userId);
    if (["name", "role", "color", "character"].some((key) => key in changes)) ui.players.render();
  }

  can(action) {
    return action in USER_PERMISSIONS ? this.hasPermission(action) : this.hasRole(action);
  }
  getUserLevel(user) {
    return user === this ? LEVELS.OWNER : LEVELS.NONE;
  }
  hasPermission(name) {
    const roles = game.settings.get("core", "permissions")[name];
    return this.permissions[name] ?? roles?.includes(this.role) ?? this.role >= USER_PERMISSIONS[name].defaultRole;
  }
  hasRole(role) {
    return this.role >= (USER_ROLES[role] ?? role);
  }
}
