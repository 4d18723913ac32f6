// The guided first hand. At the practice table that `sheets/guide.js` has opened, this says what to do at each step.

/** @import { TablePage } from "./page.js" */
import { el, fill, write } from "../dom.js";
import { root, tabNote } from "../player.js";
import { sentences, tr } from "../words.js";

/** @param {TablePage} page */
export function start(page) {
  const step = el("p", "step");
  const onward = el("a", { class: "button", href: root.href }, tr("Go to the lobby"));
  const dealer = tr("The dealer plays last, and must draw to at least 17.");
  const over = new AbortController();
  const update = () => {
    const { prompt, tips } = page.dock;
    const [hand] = page.seat?.hands ?? [];
    if (hand?.verdict) {
      write(step, sentences(dealer, tr("That is the whole game. Bet again, or find a table with friends.")));
      fill(tips, step, onward);
      tabNote("guide", "");
      over.abort();
      return page.on("bet", () => fill(tips), { once: true });
    }
    if (prompt.kind === "move") {
      const total = tr("Your cards add up to {total}.", { total: hand.total });
      const advice =
        hand.points < 12
          ? tr("No card can take you over 21, so take one.")
          : tr("Another card could take you over 21. The ★ marks the best move.");
      write(step, sentences(total, advice));
    } else if (hand?.status && hand.status !== "open") {
      write(step, dealer);
    } else if (!hand) {
      const next = page.seat
        ? tr("Place a bet to get your cards. It is play money.")
        : tr("Type a name, and sit down.");
      write(step, sentences(page.rules?.aim, next));
    }
  };
  page.dock.tips.prepend(step);
  page.on("prompt", update, { signal: over.signal });
  update();
}
