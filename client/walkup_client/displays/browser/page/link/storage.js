// What the browser keeps: for good, and for as long as the tab is open.

/** The tower's own address. A proxy may have put it under any path. */
export const home = new URL("../..", import.meta.url);

const YEAR_SECONDS = 365 * 24 * 3600;

/** A browser that allows no storage can still play, for one visit. @param {"localStorage" | "sessionStorage"} name */
function storage(name) {
  /** @type {Map<string, string>} */
  const items = new Map();
  /** @type {Pick<Storage, "getItem" | "setItem">} */
  let store = { getItem: (key) => items.get(key) ?? null, setItem: (key, value) => void items.set(key, value) };
  try {
    window[name].getItem("walkup");
    store = window[name];
  } catch {
    // The stand-in stays.
  }
  return {
    /** @param {string} key */
    get: (key) => store.getItem(`walkup ${home.pathname} ${key}`) ?? "",
    /** @param {string} key @param {string} value */
    set: (key, value) => store.setItem(`walkup ${home.pathname} ${key}`, value),
  };
}

export const lasting = storage("localStorage");
export const thisTab = storage("sessionStorage");

/**
 * The visitor's name, token and settings, as text. Tabs share it, so each changes only what it has reason to.
 * @param {Record<string, unknown>} changes
 */
export function remember(changes) {
  let memory = {};
  try {
    memory = JSON.parse(lasting.get("memory") || "{}");
  } catch {
    // What cannot be read is written anew.
  }
  const token = crypto.getRandomValues(new Uint32Array(5)).join("-").padEnd(20);
  const text = JSON.stringify({ token, ...memory, ...changes });
  lasting.set("memory", text);
  return text;
}

/** The plain pages have no script, so the tower is told how they should look. @param {Wire.Settings} settings */
export function shareLook({ language, palette }) {
  document.cookie = `walkup_look=${language}.${palette}; path=${home.pathname}; max-age=${YEAR_SECONDS}; samesite=lax`;
}
