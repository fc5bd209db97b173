name: Bug report
description: A rule or a control does not do what it says.
body:
  - type: textarea
    id: happened
    attributes:
      label: What happened?
      description: Name the rule, who did what (the GM or a player), and what you expected instead.
    validations:
      required: true
  - type: textarea
    id: rehearsal
    attributes:
      label: The rehearsal's lines
      description: >-
        As the GM, with no fight on, open Pick the rules, then Check this world, then Rehearse. Click Begin, and afterwards
        Copy for a bug report. The lines hold your versions and active modules. If it does not run, say what it did.
      render: text
    validations:
      required: true
  - type: textarea
    id: check
    attributes:
      label: The lines of Check this world
      description: They show which rules you have on.
      render: text
  - type: textarea
    id: console
    attributes:
      label: Errors in the console
      description: Press F12 in the browser in which it went wrong, and copy any red lines.
      render: text
