// Making elements, and bringing those on show into line with new ones.

/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/**
 * An element. Text becomes text, and never markup. An attribute named `--x` is a style's variable.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) continue;
    if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...flattened(children));
  return element;
}

/** @param {Array<string | false | null | undefined>} names */
export const classes = (...names) => names.filter(Boolean).join(" ");

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element;
}

/**
 * Gives an element new children, but keeps each old one that can be changed into its successor.
 * So focus, selected text, scrolling and a click under way all last. One whose `data-id` differs is replaced.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  const wanted = flattened(children).map((one) => (typeof one === "string" ? new Text(one) : one));
  wanted.forEach((node, index) => {
    const old = parent.childNodes[index];
    if (!old) parent.append(node);
    else if (!changeInto(old, node)) old.replaceWith(node);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

/** @param {Node} old @param {Node} wanted */
function changeInto(old, wanted) {
  if (old instanceof Text && wanted instanceof Text) {
    if (old.data !== wanted.data) old.data = wanted.data;
    return true;
  }
  if (!(old instanceof Element && wanted instanceof Element) || old.tagName !== wanted.tagName) return false;
  if (old.getAttribute("data-id") !== wanted.getAttribute("data-id")) return false;
  for (const name of old.getAttributeNames()) if (!wanted.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of wanted.attributes) {
    if (old.getAttribute(name) === value) continue;
    // The security policy lets a script change a style only through its own interface.
    if (name === "style" && old instanceof HTMLElement) old.style.cssText = value;
    else old.setAttribute(name, value);
  }
  fill(old, ...wanted.childNodes);
  return true;
}

/** @param {Child[]} children @returns {Array<Node | string>} */
const flattened = (children) => children.flatMap((one) => (Array.isArray(one) ? flattened(one) : one ? [one] : []));
