name: Bug report
description: ccperch shows something wrong, or does not work
labels: [bug]
body:
  - type: textarea
    id: what-happened
    attributes:
      label: What happened?
      description: Say what the terminal showed, what ccperch showed, and what you did just before.
    validations:
      required: true
  - type: textarea
    id: report
    attributes:
      label: The output of `ccperch doctor --report`
      description: It holds no paths, titles or commands. In a clone, run `npm start -- doctor --report`.
    validations:
      required: true
  - type: input
    id: terminal
    attributes:
      label: Which terminal or editor was the session in?
      placeholder: iTerm2 with tmux, over ssh
