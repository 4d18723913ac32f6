/** @import { Link } from "../link.js" */
/** @import { TablePage } from "../table/page.js" */
import { el, set, svg } from "../dom.js";
import { root } from "../player.js";
import { copyable, sheet } from "../sheet.js";
import { tr, trc, trNodes } from "../words.js";

const QUIET_ZONE = 4;

/** @param {URL} url */
export const onlyHere = (url) => /^(localhost|127\.[\d.]+|\[::1\])$/.test(url.hostname);

/** The lobby's address for another device: this page's own, unless that is good only here. @param {Link} link */
export function publicRoot(link) {
  const told = link.welcome?.url;
  return onlyHere(root) && told ? new URL(told.replace("ws", "http").replace(/\/?$/, "/")) : root;
}

/** A QR code of a link or, where no other device could follow it, the reason. @param {Link} link @param {URL} url @param {string} label */
export function scannable(link, url, label) {
  if (onlyHere(url)) {
    return el(
      "p",
      "trouble",
      tr("This link works only on this machine. For other devices, start the table with: blackjack web --share"),
    );
  }
  const picture = svg("svg", { class: "qr", role: "img", "aria-label": label, "shape-rendering": "crispEdges" });
  link.request("qr", { text: url.href }).then((/** @type {{ rows: string[] }} */ { rows }) => {
    const d = rows.flatMap((row, y) =>
      [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}`),
    );
    const side = rows.length + 2 * QUIET_ZONE;
    set(picture, { viewBox: `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}` }, svg("path", { d: d.join("") }));
  });
  return picture;
}

/** @param {TablePage} page */
export function show({ link, table }) {
  const url = new URL(`t/${table}`, publicRoot(link));
  const share = () => navigator.share({ title: trc("the game", "Blackjack"), url: url.href }).catch(() => {});
  sheet(
    tr("Invite friends"),
    scannable(link, url, tr("The invite as a QR code")),
    copyable(tr("Invite link"), url.href),
    "share" in navigator && el("button", { class: "gold", onclick: share }, trc("verb", "Share")),
    el(
      "p",
      "aside",
      ...trNodes("Anyone with this link can watch and sit down. From a terminal: {command}", {
        command: el("code", {}, `blackjack play ${url}`),
      }),
    ),
  );
}
