// Building nodes. A string is only ever text, so no name or chat line can become markup.

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * Sets attributes. A function named `onclick` listens for clicks, and null or false removes the attribute.
 * @template {Element} T
 * @param {T} node
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function set(node, attributes, ...children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name.slice(2), value);
    else if (value === false || value == null) node.removeAttribute(name);
    else node.setAttribute(name, `${value}`);
  }
  node.append(...present(children));
  return node;
}

/**
 * `el("button", { class: "gold", onclick }, "Hit")`. A string in place of the attributes is the class.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes | string} attributes
 * @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
  const named = typeof attributes === "string" ? { class: attributes || null } : attributes;
  return set(document.createElement(tag), named, ...children);
}

/** @type {(tag: string, attributes?: Attributes, ...children: Child[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, ...children);

/** @param {Child[]} children */
const present = (children) => /** @type {(Node | string)[]} */ (children.filter(Boolean));

/**
 * Makes these the children of `parent`. Those that are already in order stay put, with their focus and motion.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  const wanted = present(children).map((child) => (typeof child === "string" ? new Text(child) : child));
  for (const child of [...parent.childNodes]) if (!wanted.includes(child)) child.remove();
  wanted.forEach((child, index) => {
    if (parent.childNodes[index] !== child) parent.insertBefore(child, parent.childNodes[index] ?? null);
  });
}

/**
 * A screen reader says a live region's text again whenever it is set, so this sets it only if it differs.
 * @param {Element} node
 * @param {string} text
 */
export function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** An outline drawn on a 24 by 24 grid. @param {string} d */
export const icon = (d) => svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d }));

/** Loads one of this folder's style sheets, once. @param {string} path */
export function styled(path) {
  const href = new URL(path, import.meta.url).href;
  sheets[href] ??= new Promise((done) => {
    const load = (tries = 5) => {
      // The page goes on without the styles, which may yet come when the network is back.
      const onerror = () => done(tries && setTimeout(load, 3000, tries - 1));
      document.head.append(el("link", { rel: "stylesheet", href, onload: done, onerror }));
    };
    load();
  });
  return sheets[href];
}
/** @type {Record<string, Promise<unknown>>} */
const sheets = {};

/** The key in lower case or, on a layout that is not Latin, the Latin letter in its place. @param {KeyboardEvent} event */
export const keyOf = ({ key, code }) =>
  (/^[ -~]+$/.test(key) ? key : (code.match(/^Key(.)/)?.[1] ?? key)).toLowerCase();

/** Random hex digits. A page on plain http has no `randomUUID`. @param {number} bytes */
export const randomHex = (bytes) =>
  Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) => byte.toString(16).padStart(2, "0")).join("");
