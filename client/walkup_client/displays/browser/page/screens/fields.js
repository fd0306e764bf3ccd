// Real text fields. The browser edits the line, and the tower is sent the whole of it.

import { h } from "../dom.js";
import { shown } from "../shown.js";

const AUTOCOMPLETE = { "": "off", name: "username", password: "current-password", new_password: "new-password" };

/** It keeps what has been typed for as long as its screen is open. @param {Pick<Wire.Entry, "value" | "longest" | "purpose">} entry */
export function field({ value, longest, purpose }, attributes = {}) {
  const isSecret = purpose.endsWith("password");
  const input = h("input", {
    type: isSecret ? "password" : "text",
    name: purpose || "line",
    autocomplete: AUTOCOMPLETE[purpose],
    autocapitalize: "off",
    spellcheck: "false",
    enterkeyhint: "go",
    "data-longest": longest,
    "data-id": `field ${shown.screen?.number}`,
    ...attributes,
  });
  input.value = isSecret ? "" : value;
  return input;
}

/** A password manager files a password under the name beside it. @param {Wire.Entry} entry */
export const ownerField = ({ owner }) => owner && h("input", { name: "username", autocomplete: "username", value: owner, hidden: true });

/** @param {EventTarget | null} target @returns {target is HTMLInputElement} */
export const isField = (target) => target instanceof HTMLInputElement && target.hasAttribute("data-longest");

/** The key that tells the tower what a field holds. A longer line is cut here too, so that both agree. @param {HTMLInputElement} input */
export function keyFor(input) {
  const letters = [...input.value], longest = Number(input.dataset.longest);
  if (letters.length > longest) input.value = letters.slice(0, longest).join("");
  return `text:${shown.screen?.number}:${input.value}`;
}

/** Puts what was typed before a field was there into it. @param {string[]} keys */
export function absorb(keys) {
  const input = document.activeElement;
  const end = keys.findIndex((key) => [...key].length > 1 && key !== "backspace"), typed = end < 0 ? keys : keys.slice(0, end);
  if (!isField(input) || !typed.length) return keys;
  for (const key of typed) input.value = key === "backspace" ? [...input.value].slice(0, -1).join("") : input.value + key;
  return [keyFor(input), ...keys.slice(typed.length)];
}
