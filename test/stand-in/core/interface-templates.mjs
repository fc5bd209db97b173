// The templates of the sidebar and the settings window.

const control = (action, icon, label, classes = "combat-control") =>
  `<button type="button" class="inline-control ${classes} icon fa-solid fa-${icon}" data-action="${action}" aria-label="${label}"></button>`;

const largeControl = (action, icon, label) =>
  `<button type="button" class="combat-control combat-control-lg" data-action="${action}"><i class="fa-solid fa-${icon}" inert></i> <span>${label}</span></button>`;

export const INTERFACE_TEMPLATES = {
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
