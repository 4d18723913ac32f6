// Chooses the screen by the address. Only the table's own code is loaded up front.

import { root } from "./player.js";
import { TablePage } from "./table/page.js";

const [, table, round] =
  location.pathname
    .slice(root.pathname.length)
    .toLowerCase()
    .match(/^t\/([^/]+)(?:\/r\/(\d+))?/) ?? [];

/** A link from another device carries its player in the fragment, which no server sees. */
const offered = () =>
  location.hash.startsWith("#player=") && import("./sheets/device.js").then((device) => device.takeIn());

await offered();
addEventListener("hashchange", offered);
if (!table) (await import("./lobby/page.js")).show();
else if (!round) new TablePage(table);
