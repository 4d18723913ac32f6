// A second copy of the player, in a cookie that the server sets. Safari erases what a script has stored after a week
// away, but not such a cookie, and a page put on the home screen starts with the cookies alone.
// Its value is a stored format: see docs/browser.md before changing it.

import { isToken, player, remember, root } from "./player.js";

const COOKIE_CHARACTERS = 1000;

/** Resolves to the cookie's value. @param {Record<string, string>} headers */
async function askForCookie(headers = {}) {
  const request = { headers: { "Blackjack-Root": root.href, ...headers }, signal: AbortSignal.timeout(5000) };
  const response = await fetch(`${root}player`, { ...request, keepalive: true });
  return response.ok ? response.text() : Promise.reject();
}

let [inCookie, cookieTimer] = ["", 0];

function writeCookie() {
  const { token, name, tables, former, settings } = player();
  const least = { token, name, settings: { lang: settings.lang } };
  const value = [{ ...least, tables, former }, { ...least, tables }, least]
    .map((fields) => encodeURIComponent(JSON.stringify(fields)))
    .find((text) => text.length <= COOKIE_CHARACTERS);
  if (!value || value === inCookie) return;
  inCookie = value;
  askForCookie({ "Blackjack-Player": value }).catch(() => (inCookie = ""));
}

/** Gives a browser that has never sat down the cookie's player, and keeps the cookie up to date from then on. */
export async function keepInCookie() {
  const soon = () => {
    clearTimeout(cookieTimer);
    cookieTimer = setTimeout(writeCookie, 1000);
  };
  if (player().name) soon();
  else {
    const value = await askForCookie().catch(() => undefined);
    // A cookie that could not be read is not written over.
    if (value === undefined) return;
    try {
      const kept = JSON.parse(decodeURIComponent(value));
      if (isToken(kept.token)) remember({ ...kept, settings: { ...kept.settings, ...player().settings } });
    } catch {}
  }
  addEventListener("remembered", soon);
  addEventListener("pagehide", () => cookieTimer && writeCookie());
}
