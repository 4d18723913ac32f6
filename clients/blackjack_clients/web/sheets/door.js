// What is shown in place of a table that is not there.

/** @import { Refusal } from "../link.js" */
/** @import { TablePage } from "../table/page.js" */
import { el } from "../dom.js";
import { root, tabNote } from "../player.js";
import { looksPrivate } from "../served.js";
import { closeSheets, form, gate } from "../sheet.js";
import { tr } from "../words.js";

const toLobby = (style = "") => el("a", { class: `button ${style}`, href: root.href }, tr("Go to the lobby"));

export function deleted() {
  gate(
    tr("This table was deleted"),
    el("p", {}, tr("Its seats and funds went with it. Pick another table, or open a new one.")),
    toLobby("gold"),
  );
}

/** @param {TablePage} page @param {Refusal} refusal */
export function absent(page, refusal) {
  const missing = refusal.code === "no_such_table";
  if (missing && page.scene) return deleted();
  if (!missing || looksPrivate(page.table))
    return gate(tr("This table cannot be shown"), el("p", {}, refusal.message), toLobby("gold"));
  const opened = () => {
    tabNote("sit", page.table);
    closeSheets();
    page.link.reopen();
  };
  const open = async () => {
    await page.ask("create").catch((error) => error.code === "table_exists" || Promise.reject(error));
    opened();
  };
  const choose = async () =>
    (await import("./setup.js")).setUp(page.link, page.table).addEventListener("close", () => absent(page, refusal));
  return gate(
    tr("Nobody has opened this table yet"),
    el("p", {}, tr("You can open “{table}” now, and anyone with this link will find it.", { table: page.table })),
    form(open, el("button", "gold", tr("Open this table"))),
    el("div", "row", el("button", { onclick: choose }, tr("Choose rules")), toLobby()),
  );
}
