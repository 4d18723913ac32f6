// The count at a table: shown above the buttons, or hidden and asked for now and then. The server does the counting.

/** @import { CountReply } from "protocol" */
/** @import { TablePage } from "../table/page.js" */
import { el, fill, styled, write } from "../dom.js";
import { Refusal } from "../link.js";
import { sentences, trc } from "../words.js";
import { keypad } from "./keypad.js";
import { option } from "./options.js";

/** @param {TablePage} page */
export async function start(page) {
  await styled("learn/count.css");
  const [line, quiz] = [el("p", { class: "count", "aria-live": "off" }), el("div", "quiz")];
  page.dock.strip.append(line, quiz);
  let [latest, askedIn] = [0, -1];

  /** Null if the table has moved on, since a count is only as good as the cards on the felt. @returns {Promise<CountReply | null>} */
  async function counted(fields = {}) {
    const number = ++latest;
    const reply = await page.ask("count", { system: option("system"), ...fields }, { once: true });
    return number === latest ? reply : null;
  }

  /** @param {string | null} guess */
  async function answer(guess) {
    // The pad stays a moment, or the second tap of a double tap would land on the bet.
    const [reply] = await Promise.all([counted({ guess }), new Promise((done) => setTimeout(done, 500))]);
    fill(quiz);
    page.dock.node.focus();
    if (reply) write(line, sentences(reply.feedback?.words, reply.words));
  }

  async function update() {
    const [mode, scene] = [option("count"), page.scene?.view.scene];
    const due = mode === "ask" && page.dock.prompt.kind === "bet";
    line.hidden = mode === "off";
    line.ariaLive = mode === "ask" ? "polite" : "off";
    if (due && askedIn === scene?.round) return;
    latest++;
    fill(quiz);
    if (mode === "ask") write(line, "");
    if (page.pacer.behind || !(due || mode === "show")) return;
    try {
      const reply = await counted();
      if (reply && mode === "show") write(line, reply.words);
      else if (reply?.question) {
        askedIn = scene?.round ?? -1;
        const { node, field } = keypad(reply.question, answer);
        fill(
          quiz,
          el(
            "div",
            {},
            el("p", {}, reply.question),
            el("button", { onclick: () => answer(null) }, trc("give no answer", "Pass")),
          ),
          node,
        );
        field.focus({ preventScroll: true });
      }
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      write(line, error.code === "illegal_move" ? error.message : "");
    }
  }

  // The pacer is still behind while it shows a scene.
  page.on("scene", () => queueMicrotask(update));
  addEventListener("settings", update);
  update();
}
