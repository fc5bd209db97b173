// The templates of the sidebar, the panels and the core windows.

const control = (action, icon, label, classes = "combat-control") =>
  `<button type="button" class="inline-control ${classes} icon fa-solid fa-${icon}" data-action="${action}" aria-label="${label}"></button>`;

const largeControl = (action, icon, label) =>
  `<button type="button" class="combat-control combat-control-lg" data-action="${action}"><i class="fa-solid fa-${icon}" inert></i> <span>${label}</span></button>`;

const sceneControls = (id, list, action) => `<menu id="scene-controls-${id}" class="flexcol">{{#each ${list}}}
  <li><button type="button" class="control ui-control ${action} icon {{icon}}" data-action="${action}" data-${action}="{{name}}"
    data-tooltip="{{title}}" aria-label="{{localize title}}" aria-pressed="{{active}}"></button></li>
{{/each}}</menu>`;

export const INTERFACE_TEMPLATES = {
  "templates/ui/controls.hbs": sceneControls("layers", "controls", "control"),
  "templates/ui/tools.hbs": sceneControls("tools", "tools", "tool"),
  "templates/ui/players.hbs": `{{#each lists}}<div id="players-{{@key}}"><ol class="players-list plain">{{#each this}}
    <li class="player flexrow {{#if isGM}}gm{{/if}} {{#if isSelf}}self{{/if}}" data-user-id="{{id}}" style="--player-color: {{color}}">
      <span class="player-name ellipsis">{{name}}</span>
    </li>
  {{/each}}</ol></div>{{/each}}`,
  "templates/hud/token-hud.hbs": `<div class="col left"></div><div class="col middle"></div><div class="col right">
    <button type="button" class="control-icon" data-action="togglePalette" data-palette="effects" aria-label="Assign Status Effects"><i class="fa-solid fa-person-rays" inert></i></button>
    <div class="palette status-effects {{#if open}}active{{/if}}" data-palette="effects">{{#each statuses}}
      <img class="effect-control {{#if active}}active{{/if}}" src="{{img}}" data-action="effect" data-status-id="{{id}}" data-tooltip-text="{{localize name}}" alt="{{localize name}}">
    {{/each}}</div>
  </div>`,
  "templates/scene/config/tab.hbs": `<div class="tab scrollable {{tab.cssClass}}" data-group="sheet" data-tab="{{tab.id}}">{{#each inputs}}
    <div class="form-group"><label for="{{@root.rootId}}-{{name}}">{{label}}</label><div class="form-fields">
      <input id="{{@root.rootId}}-{{name}}" name="{{name}}" type="{{type}}" {{#if (eq type "checkbox")}}{{checked value}}{{else}}step="any" value="{{value}}"{{/if}}>
    </div></div>
  {{/each}}</div>`,
  "templates/dice/roll-resolver.hbs": `<fieldset class="input-grid"><legend>{{formula}}</legend>{{#each dice}}
    <label data-denomination="{{denomination}}" data-method="manual">{{denomination}} <input type="number" name="die-{{@index}}" min="1" max="{{faces}}" step="1"></label>
  {{/each}}</fieldset>`,
  "templates/sidebar/tabs/chat/log.hbs": `<div class="chat-scroll"><ol class="chat-log plain themed theme-light"></ol></div>`,
  "templates/sidebar/tabs/combat/header.hbs": `<header class="combat-tracker-header"><div class="encounter-controls">
    {{#if (and combat user.isGM)}}${control("rollAll", "users", "Roll All")}${control("rollNPC", "users-gear", "Roll NPCs")}{{/if}}
    <strong class="encounter-title">{{#if combat.started}}Round {{combat.round}}{{else if combat}}Not Started{{else}}No Encounter{{/if}}</strong>
  </div></header>`,
  "templates/sidebar/tabs/combat/tracker.hbs": `<ol class="combat-tracker plain">{{#each turns}}
    <li class="combatant {{css}}" data-combatant-id="{{id}}">
      <img class="token-image" src="{{img}}" alt="{{name}}">
      <div class="token-name">
        <strong class="name">{{name}}</strong>
        <div class="combatant-controls">{{#if @root.user.isGM}}
          ${control("toggleHidden", "eye-slash", "Toggle Visibility", "combatant-control {{#if hidden}}active{{/if}}")}
          ${control("toggleDefeated", "skull", "Mark Defeated", "combatant-control {{#if isDefeated}}active{{/if}}")}
        {{/if}}<div class="token-effects"></div></div>
      </div>
      <div class="token-initiative">{{#if hasRolled}}<span>{{initiative}}</span>
        {{else if isOwner}}${control("rollInitiative", "dice-d20", "Roll Initiative", "combatant-control roll")}{{/if}}</div>
    </li>
  {{/each}}</ol>`,
  "templates/sidebar/tabs/combat/footer.hbs": `<nav class="combat-controls">{{#if combat}}
    {{#if user.isGM}}{{#if combat.started}}
      ${control("previousRound", "backward-step", "Previous Round")}${control("previousTurn", "arrow-left", "Previous Turn")}
      ${largeControl("endCombat", "xmark", "End Combat")}
      ${control("nextTurn", "arrow-right", "Next Turn")}${control("nextRound", "forward-step", "Next Round")}
    {{else}}${largeControl("startCombat", "flag", "Begin Combat")}{{/if}}
    {{else if control}}${largeControl("nextTurn", "check", "End Turn")}{{/if}}
  {{/if}}</nav>`,
  "templates/settings/config.hbs": `<div class="categories scrollable">{{#each categories}}
    <fieldset data-category="{{id}}"><legend>{{title}}</legend>
      {{#each menus}}<div class="form-group">
        <label>{{localize name}}</label>
        <div class="form-fields"><button type="button" data-action="openSubmenu" data-key="{{id}}"><i class="{{icon}}" inert></i> {{localize label}}</button></div>
        <p class="hint">{{localize hint}}</p>
      </div>{{/each}}
      {{#each settings}}<div class="form-group">
        <label for="settings-config-{{id}}">{{localize name}}</label>
        <div class="form-fields">{{#if choices}}
          <select id="settings-config-{{id}}" name="{{id}}">{{selectOptions choices selected=value localize=true}}</select>
          {{else}}<input type="checkbox" id="settings-config-{{id}}" name="{{id}}" {{checked value}}>{{/if}}</div>
        {{#if hint}}<p class="hint">{{localize hint}}</p>{{/if}}
      </div>{{/each}}
    </fieldset>
  {{/each}}</div>`,
};
