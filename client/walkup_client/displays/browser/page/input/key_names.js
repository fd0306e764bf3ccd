// A keyboard's events, by the names that a terminal's keys have.

/** @type {Record<string, string>} */
const NAMES = {
  ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right", Home: "home", End: "end",
  PageUp: "pgup", PageDown: "pgdown", Enter: "enter", Escape: "esc", Backspace: "backspace",
  Tab: "tab", Clear: "center", Delete: "delete", Insert: "insert",
};
/** @type {Record<string, string>} */
const AS_IN_A_TERMINAL = { "ctrl+h": "backspace", "ctrl+i": "tab", "ctrl+j": "enter", "ctrl+m": "enter", "ctrl+[": "esc" };

/** Empty for a key that the game has no name for. @param {KeyboardEvent} event */
export function nameOf(event) {
  // Autofill sends events with no key at all.
  if (event.metaKey || event.isComposing || !event.key) return "";
  if ([...event.key].length === 1) {
    // AltGr arrives as Ctrl and Alt together, or on a Mac as Alt, and types ordinary characters.
    if (!event.ctrlKey || event.altKey) return event.key;
    if (!/[a-z[\\\]^_ ]/i.test(event.key) || (event.shiftKey && /[a-z]/i.test(event.key))) return "";
    const name = "ctrl+" + (event.key === " " ? "space" : event.key.toLowerCase());
    return AS_IN_A_TERMINAL[name] ?? name;
  }
  const name = /^F\d+$/.test(event.key) ? event.key.toLowerCase() : NAMES[event.key];
  if (!name) return "";
  if (["enter", "esc", "backspace", "tab"].includes(name)) {
    if (event.ctrlKey || event.altKey) return "";
    return name === "tab" && event.shiftKey ? "backtab" : name;
  }
  return [event.ctrlKey && "ctrl", event.altKey && "alt", event.shiftKey && "shift", name].filter(Boolean).join("+");
}
