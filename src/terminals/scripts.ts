// AppleScripts. Values reach them as arguments, never as part of the text.

/** The error number with which our scripts say that the tab was not found. */
export const NO_SUCH_TAB = 1404;
/** macOS has not allowed ccperch to control the app. */
const NOT_PERMITTED = -1743;
/** An app with no scripting dictionary, such as Ghostty before 1.3, makes its script a syntax error. */
const SYNTAX_ERRORS = [-2740, -2741];

/** Goes by the number that ends an error of `osascript`, because the words are in the user's language. */
export function scriptErrorKind(error: string): 'noSuchTab' | 'notPermitted' | undefined {
  const number = Number(/\((-?\d+)\)$/.exec(error)?.[1]);
  if (number === NO_SUCH_TAB || SYNTAX_ERRORS.includes(number)) return 'noSuchTab';
  return number === NOT_PERMITTED ? 'notPermitted' : undefined;
}

// Windows go by id, because selecting a tab or restoring a window changes their order.
export const TERMINAL_APP = `on run argv
  tell application id "com.apple.Terminal"
    repeat with listed in (get id of every window)
      set windowId to contents of listed
      try
        set theTab to first tab of window id windowId whose tty is (item 1 of argv)
        set selected of theTab to true
        set miniaturized of window id windowId to false
        set index of window id windowId to 1
        activate
        return
      on error message number code
        -- A window without that tab is an error too. Only a refusal ends the search.
        if code is ${NOT_PERMITTED} then error message number code
      end try
    end repeat
  end tell
  error "No such tab" number ${NO_SUCH_TAB}
end run`;

export const ITERM = `on run argv
  tell application id "com.googlecode.iterm2"
    repeat with theWindow in windows
      repeat with theTab in tabs of theWindow
        repeat with theSession in sessions of theTab
          if tty of theSession is (item 1 of argv) then
            -- The window comes last, because selecting it changes the order that the three go by.
            tell theSession to select
            tell theTab to select
            tell theWindow to select
            return
          end if
        end repeat
      end repeat
    end repeat
  end tell
  error "No such tab" number ${NO_SUCH_TAB}
end run`;

// In Ghostty 1.3 a terminal has no `tty` property. There the word compiles as an unset variable and fails inside the
// `try`, so the script falls back to matching the working directory.
export const GHOSTTY = `on run argv
  tell application id "com.mitchellh.ghostty"
    try
      if item 1 of argv is "" then error
      set found to every terminal whose tty is (item 1 of argv)
    on error
      set found to every terminal whose working directory is (item 2 of argv)
    end try
    if (count of found) is not 1 then error "No such tab" number ${NO_SUCH_TAB}
    focus (item 1 of found)
  end tell
end run`;

/** Each script, with the app against whose dictionary it compiles. */
export const SCRIPTS = [
  { app: 'Terminal', bundle: '/System/Applications/Utilities/Terminal.app', script: TERMINAL_APP },
  { app: 'iTerm2', bundle: '/Applications/iTerm.app', script: ITERM },
  { app: 'Ghostty', bundle: '/Applications/Ghostty.app', script: GHOSTTY },
];
