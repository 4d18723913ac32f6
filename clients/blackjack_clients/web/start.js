// What comes before any screen: who the player is, and which language they read.

import { keepInCookie } from "./cookie.js";
import { setting, tabNote } from "./player.js";

/** Resolves to the Mini App's module, if the page is in Telegram. */
export async function settleIn() {
  const asked = new URLSearchParams(location.search).get("lang");
  const inTelegram = location.hash.includes("tgWebAppData=") || tabNote("telegram");
  const telegram = inTelegram ? await import("./telegram.js") : undefined;
  const spoken = telegram ? telegram.launch() : await keepInCookie();
  const wanted = setting("lang") || spoken;
  if (wanted && wanted !== document.documentElement.lang && wanted !== asked) {
    reloadIn(wanted);
    await new Promise(() => {});
  }
  return telegram;
}

/** The server translates a page, and keeps `?lang=` in a cookie for the next. @param {string} tag Empty for the browser's own. */
export function reloadIn(tag) {
  const address = new URL(location.href);
  if (tag) address.searchParams.set("lang", tag);
  else {
    address.searchParams.delete("lang");
    // biome-ignore lint/suspicious/noDocumentCookie: Safari 16 has no other way.
    document.cookie = "lang=;path=/;max-age=0";
  }
  history.replaceState(history.state, "", address);
  location.reload();
}
