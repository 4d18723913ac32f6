// A sheet lies over the page: it rises from the foot of a phone, and is centred on anything larger.

/** @import { Child } from "./dom.js" */
import { el, icon, set, styled } from "./dom.js";
import { toast } from "./toast.js";
import { tr } from "./words.js";

let hasStyles = false;
const styles = styled("sheet.css").then(() => (hasStyles = true));

/** The page's address as the latest sheet opened. */
let address = "";

// Back closes a sheet, since each has a step in the history. A button that closes one leaves that step for the next
// sheet to use: going back by script would cancel a link that is followed meanwhile.
addEventListener("popstate", ({ state }) => {
  if (state !== "under a sheet" || !document.querySelector("dialog .close")) return;
  history.replaceState(null, "", address);
  document.querySelector("dialog")?.close();
});

function addStep() {
  address = location.href;
  if (history.state === "sheet") return;
  history.replaceState("under a sheet", "");
  history.pushState("sheet", "");
}

/** Opens a sheet in place of any other. It is removed when it closes. @param {string} title @param {Child[]} children */
export function sheet(title, ...children) {
  closeSheets();
  /** @type {() => void} */
  const close = () => dialog.close();
  const head = el(
    "header",
    {},
    el("h2", { id: "sheet-title", tabindex: -1, autofocus: true }, title),
    el("button", { class: "gold to-turn", onclick: close }, tr("Your turn")),
    el("button", { class: "round close", "aria-label": tr("Close"), onclick: close }, icon("M6 6l12 12M18 6 6 18")),
  );
  const dialog = el(
    "dialog",
    { class: "sheet", "aria-labelledby": "sheet-title" },
    head,
    el("div", { class: "body", tabindex: 0 }, ...children),
  );
  let opened = 0;
  set(dialog, {
    onclose: () => dialog.remove(),
    // The second tap of a double tap would land on the backdrop, or on whatever has risen under the finger.
    onclick: (event) => event.target === dialog && event.timeStamp - opened > 400 && close(),
  });
  document.body.append(dialog);
  const show = () => {
    if (!dialog.isConnected) return;
    opened = performance.now();
    addStep();
    dialog.showModal();
    /** @type {HTMLElement | null} */ (dialog.querySelector("input[autofocus]"))?.focus();
  };
  if (hasStyles) show();
  else styles.then(show);
  return dialog;
}

export function closeSheets() {
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.close();
    dialog.remove();
  }
}

/** A sheet that stays until it is answered. @param {string} title @param {Child[]} children */
export function gate(title, ...children) {
  const dialog = sheet(title, ...children);
  dialog.querySelector(".close")?.remove();
  dialog.close = () => {};
  return set(dialog, {
    oncancel: (event) => event.preventDefault(),
    onkeydown: (event) => event.key === "Escape" && event.preventDefault(),
  });
}

/** Resolves to whether the person said yes. @type {(title: string, words: string, yes: string, no?: string) => Promise<boolean>} */
export function confirmed(title, words, yes, no = tr("Cancel")) {
  return new Promise((resolve) => {
    const answer = (/** @type {boolean} */ agreed) => () => {
      resolve(agreed);
      dialog.close();
    };
    const buttons = el(
      "div",
      "row",
      el("button", { onclick: answer(false) }, no),
      el("button", { class: "gold", onclick: answer(true) }, yes),
    );
    const dialog = set(sheet(title, el("p", {}, words), buttons), { onclose: () => resolve(false) });
  });
}

/** A form that is sent by Enter or its button, once at a time. A refusal is said inside it.
 * @param {() => unknown} send @param {Child[]} children */
export function form(send, ...children) {
  const trouble = el("p", { class: "trouble", role: "alert" });
  let sending = false;
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (sending) return;
    [sending, trouble.textContent] = [true, ""];
    try {
      await send();
    } catch (error) {
      trouble.textContent = /** @type {Error} */ (error).message;
    }
    sending = false;
  };
  return el("form", { onsubmit }, ...children, trouble);
}

/** One choice among a few, side by side.
 * @param {string} label @param {Record<string, string>} options Words by value. @param {string} chosen @param {(value: string) => unknown} choose */
export function segments(label, options, chosen, choose) {
  const option = (/** @type {[string, string]} */ [value, words]) =>
    el(
      "label",
      {},
      el("input", { type: "radio", name: label, value, checked: value === chosen, onchange: () => choose(value) }),
      el("span", {}, words),
    );
  return el("fieldset", "segments", el("legend", {}, label), el("div", {}, ...Object.entries(options).map(option)));
}

/** Text with a button that copies it. @param {string} label @param {string} text */
export function copyable(label, text) {
  const field = el("input", { readonly: true, dir: "ltr", "aria-label": label, value: text });
  field.onfocus = () => field.select();
  const onclick = () => {
    // A page on plain http has no `navigator.clipboard`.
    field.select();
    toast(document.execCommand("copy") ? tr("Copied.") : tr("It is selected. Copy it from your browser's menu."));
  };
  return el(
    "div",
    "with-button",
    field,
    el("button", { type: "button", "aria-label": tr("Copy: {label}", { label }), onclick }, tr("Copy")),
  );
}
