// Who this browser is, and how they like the table. It is a stored format: see docs/browser.md before changing it.

import { randomHex } from "./dom.js";

/** The lobby's address, which a proxy may have put under a prefix. */
export const root = new URL("../../", import.meta.url);

/** Each server has a player of its own, so that none learns another's token. */
const KEY = `blackjack:${root.pathname}`;

const SETTINGS = { hints: "before", motion: "auto", deck: "two", sound: "on", keys: "on" };

/**
 * `former` holds the players that one from another device has replaced, and `tables` those lately sat at.
 * @typedef {{ token: string, name: string }} Identity
 * @typedef {Identity & { version: number, password?: string, former?: Identity[], tables?: string[], settings: Record<string, string> }} Player
 */

/** The player, where the browser refuses storage. @type {Player} */
let inMemory = { version: 1, token: randomHex(32), name: "", settings: {} };

/** Inside Telegram, its user stands in for the browser's own player. @type {(Identity & { telegram: string }) | undefined} */
let lent;

/** @param {NonNullable<typeof lent>} identity */
export function actAs(identity) {
  lent = identity;
}

/** @returns {Player & { telegram?: string }} */
export const player = () => ({ ...own(), ...lent });

/** The stored player is read each time, since another tab may have changed it. @returns {Player} */
function own() {
  try {
    const text = localStorage.getItem(KEY);
    const stored = parsed(text);
    if (stored) inMemory = stored;
    else {
      if (text) localStorage.setItem(`${KEY}:damaged`, text);
      localStorage.setItem(KEY, JSON.stringify(inMemory));
    }
  } catch {}
  return inMemory;
}

/** @param {string | null} text */
function parsed(text) {
  try {
    const stored = JSON.parse(text ?? "");
    return isToken(stored.token) ? { name: "", settings: {}, ...stored } : null;
  } catch {
    return null;
  }
}

/** @param {unknown} text */
export const isToken = (text) => typeof text === "string" && /^[!-~]{32,128}$/.test(text);

/** Changes some fields, and keeps the rest, even those of a later version. @param {Partial<Player>} changes */
export function remember(changes) {
  inMemory = { ...own(), ...(lent ? { settings: changes.settings ?? own().settings } : changes) };
  try {
    localStorage.setItem(KEY, JSON.stringify(inMemory));
  } catch {}
  dispatchEvent(new Event("remembered"));
}

/** @param {string} name */
export const setting = (name) => player().settings[name] ?? /** @type {Record<string, string>} */ (SETTINGS)[name];

/** Changes a setting, and tells those who listen for `settings` on the window. @type {(name: string, value: string) => void} */
export function choose(name, value) {
  remember({ settings: { ...player().settings, [name]: value } });
  dispatchEvent(new Event("settings"));
}

/** How long motion takes, as a share of normal. 0 is none. */
export function tempo() {
  const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  return { normal: 1, fast: 0.5, off: 0 }[setting("motion")] ?? (calm ? 0 : 1);
}

/** A note that lasts as long as this tab does. Returns what it was. @type {(name: string, value?: string) => string} */
export function tabNote(name, value) {
  try {
    const was = sessionStorage.getItem(KEY + name) ?? "";
    if (value !== undefined) sessionStorage.setItem(KEY + name, value);
    return was;
  } catch {
    return "";
  }
}

function applySettings() {
  Object.assign(document.documentElement.dataset, { deck: setting("deck"), tempo: tempo(), keys: setting("keys") });
}

applySettings();
addEventListener("settings", applySettings);
addEventListener("storage", () => dispatchEvent(new Event("settings")));
