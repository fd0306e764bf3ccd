// Where the visitor is, as the address bar shows it and as the tower is told on connecting.

import { byId } from "../dom.js";
import { home, thisTab } from "./storage.js";

const { kind = "", subject = "" } = byId("game").dataset;
const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
// Any site can link here, so the tower asks before it follows a stranger's link under the player's name.
const isForeign = !document.referrer.startsWith(home.href) && arrival?.type !== "reload";
const [keptKind, keptSubject] = JSON.parse(thisTab.get("place") || '["", ""]');

/** @type {Wire.Open["entry_link"]} */
export let entryLink = kind ? [kind, subject, isForeign, false] : [keptKind, keptSubject, false, false];

// The links are relative, for the sake of proxies, and would follow the address as it changes.
for (const link of document.querySelectorAll("a, link")) {
  link.setAttribute("href", new URL(link.getAttribute("href") ?? "", location.href).href);
}

if (location.hash) {
  thisTab.set("secret", location.hash.slice(1));
  history.replaceState(null, "", location.pathname);
}

/** @param {Wire.MessagesPlace} place */
export function moveTo({ kind, subject }) {
  const hasAddress = kind && kind !== "resume" && document.querySelector("nav");
  entryLink = [kind, subject, false, false];
  thisTab.set("place", JSON.stringify(hasAddress ? ["", ""] : [kind, subject]));
  history.replaceState(null, "", new URL(hasAddress ? `${kind}/${subject}` : ".", home));
}

/** A watcher whose link is lost waits for the run to come back. */
export function noteLostLink() {
  const [kind, subject, isForeign] = entryLink;
  if (kind === "live") entryLink = [kind, subject, isForeign, !isForeign];
}
