// Making up a bet from chips, or in words that the server reads.

/** @import { Prompt } from "protocol" */
import { chipNode } from "../cards.js";
import { el, fill, icon, set } from "../dom.js";
import { tabNote } from "../player.js";
import { money, tr } from "../words.js";

export class BetPicker {
  /** @type {Prompt} */
  #prompt = { kind: "wait" };
  #amount = 0;
  /** Until the player touches it, the amount is only ready, and the first chip takes its place. */
  #touched = false;
  #chips = el("div", "row rack");
  #read;
  #changed;
  field = el("input", {
    "aria-label": tr("Bet amount"),
    autocomplete: "off",
    autocapitalize: "off",
    enterkeyhint: "go",
    maxlength: 24,
  });
  #clear = el(
    "button",
    { type: "button", class: "round", "aria-label": tr("Start the bet again"), onclick: () => this.#reset(0) },
    icon("M7 7l10 10M17 7 7 17"),
  );
  node = el(
    "form",
    {},
    this.#chips,
    el("div", "row", el("div", "amount", this.field, this.#clear), el("button", "gold", tr("Place bet"))),
  );

  /**
   * @param {(text: string) => Promise<number>} read What a typed amount comes to.
   * @param {() => void} changed
   */
  constructor(read, changed) {
    this.#read = read;
    this.#changed = changed;
    set(this.field, { onfocus: () => this.field.select(), oninput: () => this.#preview() });
  }

  /** The chips to show in the betting circle. */
  get offer() {
    return this.#touched ? this.#amount : 0;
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

  /** The amount to stake, which is also ready for the next round. */
  async take() {
    const typed = this.field.value;
    const amount = typed === money(this.#amount) ? this.#amount : await this.#read(typed);
    tabNote("bet", `${amount}`);
    return amount;
  }

  /** Goes to the next chip up or down. @param {1 | -1} way */
  step(way) {
    const beyond = (this.#prompt.chips ?? []).filter((cents) => (cents - this.#amount) * way > 0);
    this.#set(beyond.at(way > 0 ? 0 : -1) ?? this.#amount, true);
  }

  /** @param {number} usual */
  #reset(usual) {
    const { least = 0, most = 0, chips = [], only_chips } = this.#prompt;
    this.#set((only_chips ? chips.includes(usual) : least <= usual && usual <= most) ? usual : least, false);
  }

  /** @param {number} cents */
  #add(cents) {
    if (this.node.closest("[data-locked]")) return;
    const { most = 0, only_chips } = this.#prompt;
    this.#set(only_chips ? cents : Math.min(this.offer + cents, most), true);
  }

  /** @param {number} cents @param {boolean} touched */
  #set(cents, touched) {
    const offered = this.offer;
    [this.#amount, this.#touched, this.field.value] = [cents, touched, money(cents)];
    if (this.offer !== offered) this.#changed();
  }

  async #preview() {
    const typed = this.field.value;
    await new Promise((done) => setTimeout(done, 250));
    if (typed !== this.field.value) return;
    const cents = await this.#read(typed).catch(() => 0);
    if (typed !== this.field.value) return;
    [this.#amount, this.#touched] = [cents, cents > 0];
    this.#changed();
  }
}
