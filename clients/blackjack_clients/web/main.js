// Chooses the screen by the address. Only the table's own code is loaded up front.

import { root } from "./player.js";
import { settleIn } from "./start.js";
import { TablePage } from "./table/page.js";

// A sheet that was closed by a button leaves its step in the history, and Back goes on past that: see sheet.js.
addEventListener("popstate", ({ state }) => {
  if (state === "under a sheet" && !document.querySelector("dialog .close")) history.back();
});

const telegram = await settleIn();
const path = location.pathname.slice(root.pathname.length);
const [, table, round] = path.toLowerCase().match(/^t\/([^/]+)(?:\/r\/(\d+))?/) ?? [];

/** A link from another device carries its player in the fragment, which no server sees. */
const offered = () =>
  !telegram && location.hash.startsWith("#player") && import("./sheets/device.js").then((device) => device.takeIn());

await offered();
addEventListener("hashchange", offered);
if (round || path.startsWith("r/")) await (await import("./replay/page.js")).show(path);
else if (table) {
  const page = new TablePage(table);
  telegram?.buzz(page);
} else await (await import("./lobby/page.js")).show();
