// The settings window: each package's menus and the settings that it marked `config`.
import { ApplicationV2, HandlebarsApplicationMixin } from "./application.mjs";

export class SettingsConfig extends HandlebarsApplicationMixin(ApplicationV2) {
  static DEFAULT_OPTIONS = {
    id: "settings-config",
    tag: "form",
    position: { width: 640 },
    window: { title: "Game Settings", icon: "fa-solid fa-gears", contentClasses: ["standard-form"] },
    actions: {
      openSubmenu: (event, button) => new (game.settings.menus.get(button.dataset.key).type)().render({ force: true }),
    },
    form: {
      closeOnSubmit: true,
      async handler(event, form, { object }) {
        for (const [id, value] of Object.entries(object)) {
          const { namespace, key } = game.settings.settings.get(id);
          if (value !== game.settings.get(namespace, key)) await game.settings.set(namespace, key, value);
        }
      },
    },
  };

  static PARTS = {
    main: { template: "templates/settings/config.hbs" },
    footer: { template: "templates/generic/form-footer.hbs" },
  };

  async _prepareContext() {
    const mayConfigure = game.user.can("SETTINGS_MODIFY");
    const menus = [...game.settings.menus]
      .map(([id, menu]) => ({ ...menu, id }))
      .filter((menu) => mayConfigure || !menu.restricted);
    const settings = [...game.settings.settings.values()]
      .filter(
        ({ config, scope, type, choices }) =>
          config && (mayConfigure || scope !== "world") && (type === Boolean || choices),
      )
      .map((setting) => ({ ...setting, value: game.settings.get(setting.namespace, setting.key) }));
    const categories = [...game.modules, game.system].map(({ id, title }) => ({
      id,
      title,
      menus: menus.filter((menu) => menu.namespace === id),
      settings: settings.filter((setting) => setting.namespace === id),
    }));
    return { categories, buttons: [{ label: "Save Changes" }] };
  }
}
