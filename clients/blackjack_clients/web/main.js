// Chooses the screen by the address. Only the table's own code is loaded up front.

import { root, tabNote } from "./player.js";
import { TablePage } from "./table/page.js";

const inTelegram = location.hash.includes("tgWebAppData=") || tabNote("telegram");
const telegram = inTelegram ? await import("./telegram.js") : undefined;
telegram?.launch();

const [, table, round] =
  location.pathname
    .slice(root.pathname.length)
    .toLowerCase()
    .match(/^t\/([^/]+)(?:\/r\/(\d+))?/) ?? [];

/** A link from another device carries its player in the fragment, which no server sees. */
const offered = () =>
  !telegram && location.hash.startsWith("#player=") && import("./sheets/device.js").then((device) => device.takeIn());

await offered();
addEventListener("hashchange", offered);
if (!table) (await import("./lobby/page.js")).show();
else if (round) await (await import("./replay/page.js")).show(table, Number(round));
else {
  const page = new TablePage(table);
  telegram?.buzz(page);
}
