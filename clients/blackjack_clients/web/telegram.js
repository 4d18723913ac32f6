// The page as a Telegram Mini App. Telegram's own script would come from another host, so this speaks its events itself.

/** @import { SentScene } from "protocol" */
/** @import { TablePage } from "./table/page.js" */
import { actAs, root, tabNote } from "./player.js";
import { LANGUAGES } from "./served.js";
import { tr } from "./words.js";

const WEB_CLIENT = "https://web.telegram.org";
const SIDES = ["top", "right", "bottom", "left"];
const TOUCHES = { won: "success", lost: "error" };

/** @type {{ TelegramWebviewProxy?: { postEvent: (type: string, json: string) => void }, Telegram?: object, TelegramGameProxy?: object }} */
const app = /** @type {any} */ (window);

/** @param {string} eventType */
function post(eventType, eventData = {}) {
  if (app.TelegramWebviewProxy) app.TelegramWebviewProxy.postEvent(eventType, JSON.stringify(eventData));
  else if (parent !== window) parent.postMessage(JSON.stringify({ eventType, eventData }), WEB_CLIENT);
}

/** What the device covers, and what Telegram's own buttons do. @type {Record<string, Record<string, number>>} */
const covered = {};

/** @type {(type: string, data: any) => void} */
function receiveEvent(type, data) {
  if (type === "back_button_pressed") goBack();
  else if (type === "safe_area_changed" || type === "content_safe_area_changed") {
    covered[type] = data ?? {};
    const width = (/** @type {string} */ side) =>
      Object.values(covered).reduce((sum, area) => sum + (Number(area[side]) || 0), 0);
    document.body.style.padding = SIDES.map((side) => `${width(side)}px`).join(" ");
  }
}

const closeButton = () => /** @type {HTMLElement | null} */ (document.querySelector("dialog .close"));

/** The chat's table, or the lobby if the app was opened with none. */
let start = root.href;

const awayFromStart = () => location.pathname !== new URL(start).pathname;

function goBack() {
  if (closeButton()) closeButton()?.click();
  else if (awayFromStart()) location.assign(start);
}

function dress() {
  // Telegram for Android calls the first, and for iOS and the desktop the second.
  app.Telegram = { WebView: { receiveEvent } };
  app.TelegramGameProxy = { receiveEvent };
  addEventListener("message", ({ origin, source, data }) => {
    if (origin !== WEB_CLIENT || source !== parent || typeof data !== "string") return;
    const { eventType, eventData } = JSON.parse(data);
    receiveEvent(eventType, eventData);
  });
  const color = document.querySelector("meta[name=theme-color]")?.getAttribute("content");
  for (const part of ["header", "background", "bottom_bar"]) post(`web_app_set_${part}_color`, { color });
  post("web_app_setup_swipe_behavior", { allow_vertical_swipe: false });
  for (const wish of ["expand", "request_safe_area", "request_content_safe_area", "ready"]) post(`web_app_${wish}`);
  const offerBack = () => post("web_app_setup_back_button", { is_visible: Boolean(closeButton()) || awayFromStart() });
  new MutationObserver(offerBack).observe(document.body, { childList: true });
  offerBack();
}

/**
 * Takes the launch data out of the address, and goes to its table. The data is kept for this tab alone, and never over
 * the browser's own player. The server judges it; what is read from it here is only a name to show and a place to go.
 * Returns the user's language, if the page has it.
 */
export function launch() {
  const fresh = new URLSearchParams(location.hash.slice(1)).get("tgWebAppData");
  const telegram = fresh ?? tabNote("telegram");
  const fields = new URLSearchParams(telegram);
  // What follows "_" is the pass for a server with a password.
  const table = fields.get("start_param")?.match(/^[a-z0-9-]{1,40}(?=_|$)/i)?.[0];
  if (table) start = new URL(`t/${table}`, root).href;
  if (fresh !== null) {
    tabNote("telegram", fresh);
    // Icons are fetched late, and their links are relative to the address that is about to change.
    for (const link of document.querySelectorAll("link"))
      if (/icon|manifest/.test(link.rel)) link.href = `${link.href}`;
    // Where the tab can keep nothing, a reload must find it in the address still, or it would come back as a guest.
    const kept = fresh && tabNote("telegram") === fresh;
    history.replaceState(null, "", (table ? start : location.pathname) + (kept ? "" : location.hash));
  }
  const { first_name = "", last_name = "", language_code = "" } = userIn(fields);
  actAs({ name: `${first_name} ${last_name}`.trim() || tr("Player"), token: "", telegram });
  dress();
  return LANGUAGES.find((tag) => tag === language_code.split("-")[0]);
}

/** @param {URLSearchParams} fields @returns {Record<string, string>} */
function userIn(fields) {
  try {
    return { ...JSON.parse(fields.get("user") ?? "") };
  } catch {
    return {};
  }
}

/** A tap for one's turn, and one for the result. @param {TablePage} page */
export function buzz(page) {
  let last = "";
  page.on("scene", (/** @type {SentScene} */ { view }) => {
    const tone = view.banners.find((banner) => banner.player === page.me)?.tone ?? "";
    if (tone === last) return;
    last = tone;
    if (tone === "your_turn") post("web_app_trigger_haptic_feedback", { type: "impact", impact_style: "medium" });
    else if (tone === "won" || tone === "lost") {
      post("web_app_trigger_haptic_feedback", { type: "notification", notification_type: TOUCHES[tone] });
    }
  });
}
