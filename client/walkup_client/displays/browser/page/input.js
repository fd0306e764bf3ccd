// Keys, the mouse, the touch pad and pasted text, all as the names of keys.

const NAMES = {
  ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right", Home: "home", End: "end",
  PageUp: "pgup", PageDown: "pgdown", Enter: "enter", Escape: "esc", Backspace: "backspace",
  Tab: "tab", Clear: "center", Delete: "delete", Insert: "insert",
};
const AS_IN_A_TERMINAL = { "ctrl+h": "backspace", "ctrl+i": "tab", "ctrl+j": "enter", "ctrl+m": "enter", "ctrl+[": "esc" };
// The browser keeps its shortcuts until the player binds them. It keeps fewer while the game asks
// for text or for a key.
const SHORTCUT = /^(ctrl|alt)\+|(^|\+)f\d+$/, SHORTCUT_WHILE_TYPING = /^ctrl\+[clrvz]$|(^|\+)f(5|11|12)$|^shift\+insert$/;
const HOVER_MS = 40, HOLD_MS = 350, REPEAT_MS = 130, SWIPE_PIXELS = 16;

function nameOf(event) {
  if (event.metaKey || event.isComposing) return null;
  if ([...event.key].length === 1) {
    // AltGr arrives as Ctrl and Alt together, or on a Mac as Alt, and types ordinary characters.
    if (!event.ctrlKey || event.altKey) return event.key;
    if (!/[a-z[\\\]^_ ]/i.test(event.key) || (event.shiftKey && /[a-z]/i.test(event.key))) return null;
    const name = "ctrl+" + (event.key === " " ? "space" : event.key.toLowerCase());
    return AS_IN_A_TERMINAL[name] ?? name;
  }
  const name = /^F\d+$/.test(event.key) ? event.key.toLowerCase() : NAMES[event.key];
  if (!name) return null;
  if (["enter", "esc", "backspace", "tab"].includes(name)) {
    if (event.ctrlKey || event.altKey) return null;
    return name === "tab" && event.shiftKey ? "backtab" : name;
  }
  return [...["ctrl", "alt", "shift"].filter((held) => event[held + "Key"]), name].join("+");
}

const pasted = (text) => [...text].slice(0, 300).map((letter) => "paste:" + letter);

export function listen(screen, press, isSpoken, game) {
  const typing = document.getElementById("typing"), canvas = screen.canvas;

  addEventListener("keydown", (event) => {
    const name = nameOf(event);
    const onControl = event.target.matches("a, button, #link input");
    const leaves = isSpoken() && event.key === "Tab" && event.shiftKey;
    if (!name || leaves || (onControl && ["enter", "tab", "backtab", " "].includes(name))) return;
    if (!game.claimed.includes(name) && (game.typing ? SHORTCUT_WHILE_TYPING : SHORTCUT).test(name)) return;
    if (event.target === typing && name !== "enter" && name !== "esc") return;
    event.preventDefault();
    press([name], event.repeat);
  });
  addEventListener("paste", (event) => {
    if (event.target !== typing) press(pasted(event.clipboardData.getData("text")));
  });

  // A phone's keyboard rewrites words as it goes, so only the difference in the text can be trusted.
  let sent = [];
  typing.addEventListener("input", () => {
    const now = [...typing.value];
    let same = 0;
    while (same < sent.length && sent[same] === now[same]) same++;
    press([...Array(sent.length - same).fill("backspace"), ...pasted(now.slice(same).join(""))]);
    sent = now;
  });
  const forget = () => { typing.value = ""; sent = []; };
  typing.addEventListener("blur", forget);
  typing.addEventListener("keyup", (event) => event.key === "Enter" && forget());

  let hovered = null, timer = null;
  const hover = (at) => {
    if (at === hovered) return;
    hovered = at;
    timer ??= setTimeout(() => { timer = null; press(["hover:" + hovered]); }, HOVER_MS);
  };
  canvas.addEventListener("pointermove", (event) => event.pointerType === "mouse" && hover(screen.cellAt(event)));
  canvas.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && hover(""));
  canvas.addEventListener("click", (event) => {
    clearTimeout(timer);
    timer = null;
    press(["click:" + screen.cellAt(event)]);
  });
  canvas.addEventListener("contextmenu", (event) => { event.preventDefault(); press(["do:back"]); });
  canvas.addEventListener("wheel", (event) => press([event.deltaY < 0 ? "wheel_up" : "wheel_down"]), { passive: true });
  let swiped = null;
  canvas.addEventListener("touchstart", (event) => { swiped = event.touches[0].clientY; }, { passive: true });
  canvas.addEventListener("touchmove", (event) => {
    const rows = Math.trunc((swiped - event.touches[0].clientY) / SWIPE_PIXELS);
    swiped -= rows * SWIPE_PIXELS;
    press(Array(Math.abs(rows)).fill(rows < 0 ? "wheel_up" : "wheel_down"));
  }, { passive: true });

  for (const button of document.querySelectorAll("[data-key]")) {
    button.addEventListener("click", () => { button.blur(); press([button.dataset.key]); });
  }
  for (const button of document.querySelectorAll("#compass button")) repeatWhileHeld(button, press);
  const sheets = [...document.querySelectorAll(".sheet")];
  document.getElementById("more").addEventListener("click", () => {
    const next = (sheets.findIndex((sheet) => !sheet.hidden) + 1) % sheets.length;
    sheets.forEach((sheet, at) => { sheet.hidden = at !== next; });
  });
}

function repeatWhileHeld(button, press) {
  let timer;
  const again = (wait) => { timer = setTimeout(() => { press([button.dataset.key], true); again(REPEAT_MS); }, wait); };
  button.addEventListener("pointerdown", () => again(HOLD_MS));
  button.addEventListener("contextmenu", (event) => event.preventDefault());
  for (const end of ["pointerup", "pointerleave", "pointercancel"]) {
    button.addEventListener(end, () => clearTimeout(timer));
  }
}
