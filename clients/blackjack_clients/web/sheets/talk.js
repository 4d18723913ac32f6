// Chat, and the feed of all that has happened: a sheet on a phone, and a panel beside a wide table.

/** @import { Line, TablePage } from "../table/page.js" */
import { el, set } from "../dom.js";
import { player, tabNote } from "../player.js";
import { form, sheet } from "../sheet.js";
import { tr } from "../words.js";

/** @param {Line} line */
const item = ({ speaker, text }) =>
  speaker ? el("li", "said", el("bdi", {}, speaker), el("bdi", {}, text)) : el("li", {}, text);

/** @param {TablePage} page @param {AbortSignal} signal Ends the following of the journal. */
function talk(page, signal) {
  const lines = el("ol", { class: "lines", tabindex: 0, "aria-label": tr("Chat and feed") }, ...page.journal.map(item));
  // Only the reader's own scrolling ends the following. A box that shrinks moves its end out of view too.
  let [following, top] = [true, 0];
  const toEnd = () => {
    following = true;
    lines.scrollTo(0, lines.scrollHeight);
  };
  lines.onscroll = () => {
    following = lines.scrollHeight - lines.scrollTop - lines.clientHeight < 40 || (following && lines.scrollTop >= top);
    top = lines.scrollTop;
  };
  const resized = new ResizeObserver(() => following && toEnd());
  resized.observe(lines);
  signal.addEventListener("abort", () => resized.disconnect());
  const follow = (/** @type {Line} */ line) => {
    lines.append(item(line));
    if (lines.children.length > page.journal.length) lines.firstChild?.remove();
    if (following) toEnd();
  };
  page.on("line", follow, { signal });
  const draft = `draft ${page.table}`;
  /** @type {HTMLInputElement} */
  const field = el("input", {
    "aria-label": tr("Message"),
    placeholder: tr("Say something"),
    maxlength: 300,
    autocomplete: "off",
    enterkeyhint: "send",
    dir: "auto",
    value: tabNote(draft),
    oninput: () => tabNote(draft, field.value),
  });
  const name = el("input", { "aria-label": tr("Chat as"), placeholder: tr("What are you called?"), maxlength: 32 });
  const send = async () => {
    const text = field.value.trim();
    if (!text) return;
    if (!player().name) {
      if (!name.isConnected) {
        row.before(name);
        return name.focus();
      }
      page.rename(name.value.trim());
    }
    name.remove();
    await page.ask("say", { text }, { once: true });
    if (field.value.trim() === text) field.value = "";
    tabNote(draft, field.value);
    toEnd();
  };
  const row = el("div", "with-button", field, el("button", {}, tr("Send")));
  return { field, nodes: [lines, form(send, row)] };
}

/** @param {TablePage} page */
export function show(page) {
  /** @type {HTMLElement | null} */
  const beside = document.querySelector(".talk-panel .with-button input");
  if (beside) return beside.focus();
  const closed = new AbortController();
  const { field, nodes } = talk(page, closed.signal);
  set(field, { autofocus: matchMedia("(hover: hover)").matches });
  set(sheet(tr("Chat and feed"), ...nodes), {
    onclose: () => {
      closed.abort();
      page.talkButton.classList.remove("unread");
    },
  });
}

/** Stands beside the felt for as long as `room` matches. @param {TablePage} page @param {MediaQueryList} room */
export function beside(page, room) {
  const gone = new AbortController();
  const { field, nodes } = talk(page, gone.signal);
  set(field, { onkeydown: (event) => event.key === "Escape" && page.dock.node.focus() });
  const panel = el(
    "section",
    { class: "talk-panel", "aria-labelledby": "talk-title" },
    el("h2", { id: "talk-title" }, tr("Table talk")),
    ...nodes,
  );
  const remove = () => {
    gone.abort();
    panel.remove();
  };
  if (!room.matches) return remove();
  page.main.append(panel);
  room.addEventListener("change", remove, { once: true });
}
