// Moving a player, and with them their funds, between devices. The token travels in a link's fragment or by hand.

/** @import { Link } from "../link.js" */
/** @import { Identity } from "../player.js" */
import { el } from "../dom.js";
import { toast } from "../link.js";
import { isToken, player, remember } from "../player.js";
import { publicRoot, scannable } from "./invite.js";
import { closeSheets, confirmed, copyable, form, sheet } from "./sheet.js";

const NO_TOKEN = "That is neither a player's link nor a token. Copy the whole of it, and try again.";

/** @param {string} text A link or a bare token. @param {string} [name] @returns {Identity} */
function identityIn(text, name = "") {
  const fields = new URLSearchParams(text.split("#")[1]);
  const token = fields.get("player") ?? text.trim();
  if (!isToken(token) || token.includes("://")) throw new Error(NO_TOKEN);
  return { token, name: fields.get("name")?.slice(0, 32) || name };
}

/** The player who was here is kept, to go back to. @param {Identity} identity @param {() => Promise<unknown>} [getUp] */
async function become({ token, name }, getUp) {
  const was = player();
  if (token !== was.token) await getUp?.().catch(() => {});
  const former = [{ token: was.token, name: was.name }, ...(was.former ?? [])];
  remember({ token, name, former: former.filter((other) => other.name && other.token !== token) });
  dispatchEvent(new Event("settings"));
  closeSheets();
}

/** Asks before taking in the player of the link that opened this page. */
export async function takeIn() {
  const link = location.href;
  history.replaceState(null, "", location.pathname);
  try {
    const [offered, was] = [identityIn(link), player()];
    const words = `This link carries a player, with their seats and funds. Go on only if it is your own.${was.name ? ` ${was.name} is kept, under Your player.` : ""}`;
    if (
      offered.token !== was.token &&
      (await confirmed(`Continue as ${offered.name || "this player"}?`, words, "Continue", "No"))
    )
      await become(offered);
  } catch {
    toast(NO_TOKEN);
  }
}

/** @param {{ link: Link, table?: string, seat?: unknown }} page */
export function show({ link, table, seat }, bringing = false) {
  const { token, name, former = [] } = player();
  const url = new URL(`${table ? `t/${table}` : ""}#${new URLSearchParams({ player: token, name })}`, publicRoot(link));
  const getUp = seat ? () => link.request("leave", { table }) : undefined;
  const pasted = el("input", {
    "aria-label": "Link or token",
    placeholder: "Link or token",
    autocomplete: "off",
    required: true,
  });
  const called = el("input", { "aria-label": "Called", value: name, maxlength: 32, required: true });
  const server = publicRoot(link).href.replace(/\/$/, "");
  const command = `blackjack token --server ${server} --name '${(name || "NAME").replaceAll("'", "'\\''")}'`;
  /** @type {(title: string, open: boolean, ...children: (Node | string | false)[]) => HTMLElement} */
  const part = (title, open, ...children) =>
    el("details", { open }, el("summary", {}, title), el("div", {}, ...children));
  sheet(
    "Your player",
    el(
      "p",
      "aside",
      "There are no accounts. A secret token in this browser makes you the same player, with the same funds, each time.",
    ),
    form(
      () => become({ token, name: called.value.trim() }),
      el("div", "with-button", called, el("button", {}, "Rename")),
    ),
    part(
      "Take it to another device, or keep a copy",
      false,
      scannable(link, url, "Your player's link as a QR code"),
      copyable("Your player's link", url.href),
      el("p", "aside", "This is no invite: whoever opens it can play as you."),
    ),
    part(
      "Take it to a terminal",
      false,
      el("p", "aside", "Run ", el("code", {}, `${command} --set`), " and paste this:"),
      copyable("Your token", token),
    ),
    part(
      "Bring a player here",
      bringing,
      el(
        "p",
        "aside",
        "In the other browser, open Your player and copy the link. In a terminal, run ",
        el("code", {}, command),
      ),
      form(
        () => become(identityIn(pasted.value, name), getUp),
        el("div", "with-button", pasted, el("button", {}, "Bring")),
      ),
    ),
    ...former.map((other) => el("button", { onclick: () => become(other, getUp) }, `Go back to ${other.name}`)),
  );
}
