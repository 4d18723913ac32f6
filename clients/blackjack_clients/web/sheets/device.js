// Moving a player, and with them their funds, between devices. The token travels in a link's fragment or by hand.

/** @import { Link } from "../link.js" */
/** @import { Identity } from "../player.js" */
import { el } from "../dom.js";
import { isToken, player, remember, root } from "../player.js";
import { closeSheets, confirmed, copyable, form, sheet } from "../sheet.js";
import { sentences, tr, trc, trNodes } from "../words.js";
import { onlyHere, publicRoot, scannable } from "./invite.js";

const CUT_OFF = tr("This link is cut off, so it brings no player. Copy the whole of it, and try again.");
const NO_TOKEN = tr("That is neither a player's link nor a token. Copy the whole of it, and try again.");

/** A link's name comes after its token, so a link without one was cut off, and its token may be too.
 * @param {string} text A link or a bare token. @param {string} [name] @returns {Identity} */
function identityIn(text, name = "") {
  const fields = new URLSearchParams(text.split("#")[1]);
  const token = fields.get("player") ?? text.trim();
  if (text.includes("#player") && !fields.has("name")) throw new Error(CUT_OFF);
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

/** Takes in the player of the link that opened this page. */
export async function takeIn() {
  const [link, was] = [location.href, player()];
  history.replaceState(null, "", location.pathname);
  /** @type {Identity} */
  let offered;
  try {
    offered = identityIn(link);
  } catch {
    const goOn = el("button", { onclick: () => dialog.close() }, tr("Go on without it"));
    const dialog = sheet(tr("Your player"), el("p", { role: "alert" }, CUT_OFF), goOn);
    return new Promise((closed) => dialog.addEventListener("close", closed));
  }
  if (offered.token === was.token) return;
  // `blackjack web` opens such a link on this machine. From anywhere else, the link may be somebody else's.
  if (!was.name && onlyHere(root)) return become(offered);
  const title = offered.name ? tr("Continue as {name}?", { name: offered.name }) : tr("Continue as this player?");
  const words = sentences(
    tr("This link carries a player, with their seats and funds. Go on only if it is your own."),
    was.name && tr("{name} is kept, under Your player.", { name: was.name }),
  );
  if (await confirmed(title, words, tr("Continue"), tr("No"))) await become(offered);
}

/** @param {{ link: Link, table?: string, seat?: unknown }} page */
export function show({ link, table, seat }, bringing = false) {
  const { token, name, former = [] } = player();
  const url = new URL(`${table ? `t/${table}` : ""}#${new URLSearchParams({ player: token, name })}`, publicRoot(link));
  const getUp = seat ? () => link.request("leave", { table }) : undefined;
  const pasted = el("input", {
    "aria-label": tr("Link or token"),
    placeholder: tr("Link or token"),
    autocomplete: "off",
    required: true,
  });
  const called = el("input", {
    "aria-label": trc("the name of a player", "Called"),
    value: name,
    maxlength: 32,
    required: true,
  });
  const server = publicRoot(link).href.replace(/\/$/, "");
  const command = `blackjack token --server ${server} --name '${(name || "NAME").replaceAll("'", "'\\''")}'`;
  /** @type {(title: string, open: boolean, ...children: (Node | string | false)[]) => HTMLElement} */
  const part = (title, open, ...children) =>
    el("details", { open }, el("summary", {}, title), el("div", {}, ...children));
  sheet(
    tr("Your player"),
    el(
      "p",
      "aside",
      tr(
        "There are no accounts. A secret token in this browser makes you the same player, with the same funds, each time.",
      ),
    ),
    form(
      () => become({ token, name: called.value.trim() }),
      el("div", "with-button", called, el("button", {}, tr("Rename"))),
    ),
    part(
      tr("Take it to another device, or keep a copy"),
      false,
      scannable(link, url, tr("Your player's link as a QR code")),
      copyable(tr("Your player's link"), url.href),
      el("p", "aside", tr("This is no invite: whoever opens it can play as you.")),
    ),
    part(
      tr("Take it to a terminal"),
      false,
      el("p", "aside", ...trNodes("Run {command} and paste this:", { command: el("code", {}, `${command} --set`) })),
      copyable(tr("Your token"), token),
    ),
    part(
      tr("Bring a player here"),
      bringing,
      el(
        "p",
        "aside",
        ...trNodes("In the other browser, open Your player and copy the link. In a terminal, run {command}", {
          command: el("code", {}, command),
        }),
      ),
      form(
        () => become(identityIn(pasted.value, name), getUp),
        el("div", "with-button", pasted, el("button", {}, tr("Bring"))),
      ),
    ),
    ...former.map((other) =>
      el("button", { onclick: () => become(other, getUp) }, tr("Go back to {name}", { name: other.name })),
    ),
  );
}
