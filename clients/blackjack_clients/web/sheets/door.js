// What stands between a person and a table: a password, or a table that is not there.

/** @import { Refusal } from "../link.js" */
/** @import { TablePage } from "../table/page.js" */
import { el } from "../dom.js";
import { player, remember, root, tabNote } from "../player.js";
import { closeSheets, form, gate } from "./sheet.js";

const toLobby = (style = "") => el("a", { class: `button ${style}`, href: root.href }, "Go to the lobby");

/** Resolves when there is something new to try. @param {{ code: string, message: string }} error @param {object} hello */
export function refused({ code, message }, hello) {
  return new Promise((resolve) => {
    /** @type {(changes: Parameters<typeof remember>[0]) => void} */
    const retry = (changes) => {
      remember(changes);
      closeSheets();
      resolve(undefined);
    };
    if (!("token" in hello) || code === "unsupported_protocol") {
      gate(
        "The table did not let you in",
        el("p", {}, message),
        el("button", { class: "gold", onclick: () => location.reload() }, "Reload"),
      );
    } else if (code === "bad_request") {
      const name = el("input", { "aria-label": "Another name", maxlength: 32, required: true, autofocus: true });
      gate(
        "That name will not do",
        el("p", {}, message),
        form(() => retry({ name: name.value.trim() }), name, el("button", "gold", "Use this name")),
      );
    } else {
      const field = el("input", {
        type: "password",
        "aria-label": "Password",
        autocomplete: "current-password",
        required: true,
        autofocus: true,
      });
      const wrong =
        code === "bad_password"
          ? player().password && "That is not the password. Ask your host, and try again."
          : message;
      const words = el(
        "p",
        wrong ? "trouble" : "aside",
        wrong || "Whoever invited you has it. This browser will remember it.",
      );
      gate(
        "This server has a password",
        words,
        form(() => retry({ password: field.value }), field, el("button", "gold", "Go in")),
      );
    }
  });
}

export function deleted() {
  gate(
    "This table was deleted",
    el("p", {}, "Its seats and funds went with it. Pick another table, or open a new one."),
    toLobby("gold"),
  );
}

/** @param {TablePage} page @param {Refusal} refusal */
export function absent(page, refusal) {
  if (refusal.code !== "no_such_table")
    return gate("This table cannot be shown", el("p", {}, refusal.message), toLobby("gold"));
  if (page.scene) return deleted();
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
    "Nobody has opened this table yet",
    el("p", {}, `You can open “${page.table}” now, and anyone with this link will find it.`),
    form(open, el("button", "gold", "Open this table")),
    el("div", "row", el("button", { onclick: choose }, "Choose rules"), toLobby()),
  );
}
