// Making up a bet from chips, or in words that the server reads.

/** @import { Amount, Prompt } from "protocol" */
/** @import { Offer } from "../felt.js" */
import { chipNode } from "../cards.js";
import { el, fill, icon, set } from "../dom.js";
import { Refusal } from "../link.js";
import { tabNote } from "../player.js";
import { money, tr } from "../words.js";

/** @typedef {Pick<Amount, "amount" | "spots" | "side">} Stake */

/** At a table that has them, it adds the spots and side bets that the player has chosen to an amount.
 * @typedef {{ stake: (amount: number) => Stake, offer: (amount: number) => Offer, read: (text: string) => Promise<Stake> }} Spread */

export class BetPicker {
  /** @type {Spread} */
  spread;
  /** @type {Prompt} */
  #prompt = { kind: "wait" };
  #amount = 0;
  /** Until the player touches it, the amount is only ready, and the first chip takes its place. */
  #touched = false;
  #chips = el("div", "row rack");
  /** Has the bet drawn again. */
  changed;
  field = el("input", {
    "aria-label": tr("Bet amount"),
    autocomplete: "off",
    autocapitalize: "off",
    enterkeyhint: "go",
    maxlength: 48,
    dir: "auto",
  });
  #clear = el(
    "button",
    { type: "button", class: "round", "aria-label": tr("Start the bet again"), onclick: () => this.#reset(0) },
    icon("M7 7l10 10M17 7 7 17"),
  );
  place = el("button", "gold", tr("Place bet"));
  node = el("form", {}, this.#chips, el("div", "row", el("div", "amount", this.field, this.#clear), this.place));

  /**
   * @param {Spread["read"]} read What a typed bet comes to.
   * @param {() => void} changed
   */
  constructor(read, changed) {
    this.spread = { stake: (amount) => ({ amount }), offer: (amount) => ({ amount }), read };
    this.changed = changed;
    set(this.field, { onfocus: () => this.field.select(), oninput: () => this.#preview() });
  }

  /** The last amount that the table would take. */
  get amount() {
    return this.#amount;
  }

  /** What to show in the betting circles. */
  get offer() {
    return this.spread.offer(this.#touched ? this.#amount : 0);
  }

  /** @param {Prompt} prompt */
  ask(prompt) {
    const was = this.#prompt;
    this.#prompt = prompt;
    if (`${was.chips}` !== `${prompt.chips}`) {
      const chip = (/** @type {number} */ cents) =>
        el(
          "button",
          {
            type: "button",
            "aria-label": tr("{amount} chip", { amount: money(cents) }),
            onclick: () => this.#add(cents),
          },
          chipNode(cents),
        );
      fill(this.#chips, ...(prompt.chips ?? []).map(chip));
    }
    if (was.number !== prompt.number || was.least !== prompt.least || was.most !== prompt.most)
      this.#reset(Number(tabNote("bet")));
  }

  /** The bet to place, whose amount is also ready for the next round. @returns {Promise<Stake>} */
  async take() {
    const typed = this.field.value.trim();
    if (!typed) throw new Refusal({ code: "bad_bet", message: tr("Tap a chip, or type an amount.") });
    const { amount, spots, side } =
      typed === money(this.#amount) ? this.spread.stake(this.#amount) : await this.spread.read(typed);
    if (this.#takes(amount)) tabNote("bet", `${amount}`);
    return { amount, spots, side };
  }

  /** Goes to the next chip up or down. @param {1 | -1} way */
  step(way) {
    const beyond = (this.#prompt.chips ?? []).filter((cents) => (cents - this.#amount) * way > 0);
    this.#set(beyond.at(way > 0 ? 0 : -1) ?? this.#amount, true);
  }

  /** @param {number} usual */
  #reset(usual) {
    this.#set(this.#takes(usual) ? usual : (this.#prompt.least ?? 0), false);
  }

  /** @param {number} cents */
  #takes(cents) {
    const { least = 0, most = 0, chips = [], only_chips } = this.#prompt;
    return only_chips ? chips.includes(cents) : least <= cents && cents <= most && cents % 100 === 0;
  }

  /** @param {number} cents */
  #add(cents) {
    if (this.node.closest("[data-locked]")) return;
    const { most = 0, only_chips } = this.#prompt;
    this.#set(only_chips ? cents : Math.min(this.offer.amount + cents, most), true);
  }

  /** @param {number} cents @param {boolean} touched */
  #set(cents, touched) {
    [this.#amount, this.#touched, this.field.value] = [cents, touched, money(cents)];
    queueMicrotask(this.changed);
  }

  async #preview() {
    const typed = this.field.value;
    await new Promise((done) => setTimeout(done, 250));
    if (typed !== this.field.value) return;
    const { amount } = await this.spread.read(typed).catch(() => ({ amount: 0 }));
    if (typed !== this.field.value) return;
    this.#touched = this.#takes(amount);
    if (this.#touched) this.#amount = amount;
    this.changed();
  }
}
