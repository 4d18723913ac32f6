// What the page asks when the server refuses its hello: a password, or another name.

import { el } from "./dom.js";
import { player, remember } from "./player.js";
import { closeSheets, form, gate } from "./sheet.js";
import { tr } from "./words.js";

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
        tr("The table did not let you in"),
        el("p", {}, message),
        el("button", { class: "gold", onclick: () => location.reload() }, tr("Reload")),
      );
    } else if (code === "bad_request") {
      const name = el("input", { "aria-label": tr("Another name"), maxlength: 32, required: true, autofocus: true });
      gate(
        tr("That name will not do"),
        el("p", {}, message),
        form(() => retry({ name: name.value.trim() }), name, el("button", "gold", tr("Use this name"))),
      );
    } else {
      const field = el("input", {
        type: "password",
        "aria-label": tr("Password"),
        autocomplete: "current-password",
        required: true,
        autofocus: true,
      });
      const wrong =
        code === "bad_password"
          ? player().password && tr("That is not the password. Ask your host, and try again.")
          : message;
      const words = el(
        "p",
        wrong ? "trouble" : "aside",
        wrong || tr("Whoever invited you has it. This browser will remember it."),
      );
      gate(
        tr("This server has a password"),
        words,
        form(() => retry({ password: field.value }), field, el("button", "gold", tr("Go in"))),
      );
    }
  });
}
