// A keyboard's events, by the names that a terminal's keys have.

/** @type {Record<string, string>} */
const NAMES = {
  ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right", Home: "home", End: "end",
  PageUp: "pgup", PageDown: "pgdown", Enter: "enter", Escape: "esc", Backspace: "backspace",
  Tab: "tab", Clear: "center", Delete: "delete", Insert: "insert",
};
/** A terminal cannot tell these from other keys, so they cannot be bound. */
const UNBINDABLE = /[hijm[]/i;

/** Empty for a key that the game has no name for. @param {KeyboardEvent} event */
export function nameOf(event) {
  // Autofill sends events with no key at all.
  if (event.metaKey || event.isComposing || !event.key) return "";
  if ([...event.key].length === 1) {
    // AltGr arrives as Ctrl and Alt together, or on a Mac as Alt, and types characters that have no key of their own.
    if (event.altKey && !event.ctrlKey && /[a-z\d ]/i.test(event.key)) return "";
    if (!event.ctrlKey || event.altKey) return event.key;
    if (!/[a-z[\\\]^_ ]/i.test(event.key) || (event.shiftKey && /[a-z]/i.test(event.key))) return "";
    return UNBINDABLE.test(event.key) ? "" : "ctrl+" + (event.key === " " ? "space" : event.key.toLowerCase());
  }
  const name = /^F\d+$/.test(event.key) ? event.key.toLowerCase() : NAMES[event.key];
  if (!name) return "";
  if (["enter", "esc", "backspace", "tab"].includes(name)) {
    if (event.ctrlKey || event.altKey) return "";
    return name === "tab" && event.shiftKey ? "backtab" : name;
  }
  return [event.ctrlKey && "ctrl", event.altKey && "alt", event.shiftKey && "shift", name].filter(Boolean).join("+");
}
