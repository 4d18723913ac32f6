// One table: follows its scenes, and sends what the player chooses. Nothing is shown until the server has said it.

/** @import { Choice, Control, Prompt, SentScene, ServerMessage, ShownRules, Snapshot } from "protocol" */
import { el, fill, icon, randomHex, set, write } from "../dom.js";
import { Felt } from "../felt.js";
import { Link, Refusal } from "../link.js";
import { player, remember, root, tabNote } from "../player.js";
import { toast } from "../toast.js";
import { presetName, sentences, tr, trc } from "../words.js";
import { BetPicker } from "./bet.js";
import { Dock } from "./dock.js";
import { startExtras } from "./extras.js";
import { listen } from "./keys.js";
import { Pacer } from "./pacer.js";

const JOURNAL_LINES = 300;
const KEPT_OUT_MS = 15_000;
const HOST_ACTS = /Paused|Resumed|Skipped|Rules|Kicked|Pardoned|ocked|HandedOver|Finish|HostRemoved|SeatPromised/;
const ICONS = {
  invite: "M14 8a4 4 0 1 1-8 0 4 4 0 0 1 8 0M3 20c1-7 13-7 14 0M19 8v6M16 11h6",
  talk: "M4 5h16v11h-9l-5 4v-4H4z",
  menu: "M4 7h16M4 12h16M4 17h16",
};

/** @typedef {{ text: string, speaker?: string, player?: string }} Line */

/**
 * What is loaded later listens here, with `on`: for each `message` as it comes, each `scene` as it is shown, each
 * `line` of the journal, each `prompt`, each `move` of one's own as it is sent, and each `bet` once it is taken.
 */
export class TablePage extends EventTarget {
  link = new Link();
  felt = new Felt();
  picker = new BetPicker(
    (text) => this.ask("read_bet", { text }),
    () => this.#draw(),
  );
  dock = new Dock(
    {
      choose: (choice, prompt) => this.#choose(choice, prompt),
      bet: (prompt) => this.#bet(prompt),
      sit: (name) => this.#sit(name),
    },
    this.picker,
  );
  pacer = new Pacer(
    (scene) => this.#show(scene),
    (scene) => this.#pause(scene),
  );
  /** The scene on the felt. @type {SentScene | undefined} */
  scene;
  /** The newest scene, which may still be waiting its turn. @type {SentScene | undefined} */
  latest;
  /** @type {ShownRules | undefined} */
  rules;
  /** The rules' values, as of the last snapshot. @type {object | undefined} */
  ruleValues;
  /** @type {Line[]} */
  journal = [];
  /** What the player may do as a host. @type {Control[]} */
  controls = [];
  /** The messages and bets that came before the shoe checker could listen. @type {{ type: string, detail: any }[] | undefined} */
  backlog = [];
  bar = el("header", "bar");
  main = el("main", "table");
  #away = el("p", { class: "away", role: "status" });
  #told = el("div", { class: "unseen", role: "log" });
  #about = el("small");
  #current = false;
  #who = "";
  #retry = 0;
  /** @type {Promise<unknown> | undefined} */
  #joining;
  #started = false;
  #tool = (/** @type {keyof typeof ICONS} */ name, /** @type {string} */ label) =>
    el("button", { class: `round ${name}`, "aria-label": label, onclick: () => this.open(name) }, icon(ICONS[name]));
  talkButton = this.#tool("talk", tr("Chat and feed"));
  #company = [
    el("button", { onclick: () => this.open("invite") }, tr("Invite friends")),
    el("button", { onclick: () => this.open("bots") }, tr("Add bots")),
  ];

  /** @param {string} table */
  constructor(table) {
    super();
    this.table = table;
    const home = el("a", { class: "home", href: root.href, "aria-label": tr("Lobby") }, "♠\ufe0e");
    const heading = el("h1", {}, el("span", {}, table), this.#about);
    fill(
      this.bar,
      home,
      heading,
      this.#tool("invite", trc("verb", "Invite")),
      this.talkButton,
      this.#tool("menu", tr("Menu")),
    );
    fill(this.main, this.felt.node, this.dock.node, this.#away, this.#told);
    fill(document.body, this.bar, this.main);
    set(this.felt.node, { onclick: () => this.pacer.skip() });
    this.link.onopen = () => this.#watch();
    this.link.onmessage = (message) => this.#receive(message);
    this.link.onstatus = () => {
      write(this.#away, this.link.online ? "" : this.#whileAway());
      this.#draw();
    };
    addEventListener("settings", () => this.#who && this.#who !== identity() && this.link.reopen());
    listen(this);
  }

  #whileAway() {
    if (!this.latest) return tr("Cannot reach the table. Still trying…");
    const { clock, scene, hosting } = this.latest.view;
    // With company, someone else's bet can start a clock at any time.
    const timed = this.seat && (clock || (scene.seats.length > 1 && !hosting?.paused));
    if (!timed) return tr("Reconnecting… Nothing is lost.");
    return sentences(
      tr("Reconnecting…"),
      this.dock.prompt.kind === "move"
        ? tr("Your clock is still running. If it runs out, you stand.")
        : tr("The game goes on, and so do its clocks."),
    );
  }

  /** Whether the player is Telegram's, and not this browser's to rename or move. */
  get lent() {
    return "telegram" in player();
  }

  get me() {
    return this.link.welcome?.player ?? "";
  }

  /** The player's seat on the felt, if they have one. */
  get seat() {
    return this.#seatIn(this.scene);
  }

  /** @param {SentScene | undefined} scene */
  #seatIn = (scene) => scene?.view.scene.seats.find((seat) => seat.player === this.me);

  /** @param {SentScene | undefined} scene */
  #promptIn = (scene) => scene?.prompts?.[this.me] ?? scene?.prompts?.[""];

  /** A request about this table. @param {string} type */
  ask(type, fields = {}, options = {}) {
    return this.link.request(type, { table: this.table, ...fields }, options);
  }

  /** Opens one of the folder `sheets`. @param {string} name */
  async open(name) {
    await (await import(`../sheets/${name}.js`)).show(this);
  }

  /** @type {(type: string, listener: (detail: any) => unknown, options?: AddEventListenerOptions) => void} */
  on(type, listener, options) {
    this.addEventListener(type, (event) => listener(/** @type {CustomEvent} */ (event).detail), options);
  }

  /** @param {string} type @param {unknown} detail */
  #tell(type, detail) {
    if (type === "message" || type === "bet") this.backlog?.push({ type, detail });
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }

  /** Adds to the journal, and says it to a screen reader. @param {Line} line */
  note(line) {
    this.journal = [...this.journal.slice(1 - JOURNAL_LINES), line];
    this.#told.append(
      el("p", {}, line.speaker ? tr("{name} says: {text}", { name: line.speaker, text: line.text }) : line.text),
    );
    if (this.#told.children.length > 20) this.#told.firstChild?.remove();
    this.#tell("line", line);
  }

  async #watch() {
    const newcomer = this.#who !== identity();
    [this.#who, this.#current] = [identity(), false];
    // A join that is on its way watches the table too, which saves a snapshot.
    if (this.#joining && (await this.#joining.catch(() => false)) && this.#current) return;
    /** @type {Snapshot} */
    let snapshot;
    try {
      snapshot = await this.ask("watch", { scenes: true }, { once: true });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return this.#refused(error);
    }
    if (!this.main.isConnected) return location.reload();
    write(this.#away, "");
    const [seat, { name }] = [snapshot.state.seats?.find(({ player }) => player === this.me), player()];
    if (tabNote("sit", "") === this.table && !seat) {
      if (name) await this.#sit(name);
      else this.dock.focusName();
    } else if (newcomer && name && seat && !seat.leaving && seat.name !== this.link.welcome?.name) {
      // Joining again gives the seat the player's new name.
      await this.#sit(name);
    }
  }

  /** Whoever is kept out asks again now and then, so that a pardon reaches them. @param {Refusal} refusal */
  async #refused(refusal) {
    const keptOut = refusal.code === "not_allowed";
    clearTimeout(this.#retry);
    if (refusal.passing || keptOut)
      this.#retry = setTimeout(() => this.#current || this.#watch(), keptOut ? KEPT_OUT_MS : 1000);
    if (refusal.passing) return write(this.#away, refusal.message);
    if (refusal.code === "lost" || (keptOut && !this.main.isConnected)) return;
    if (keptOut) this.#shut();
    (await import("../sheets/door.js")).absent(this, refusal);
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    this.#tell("message", message);
    if (message.type === "snapshot" && message.scene) {
      [this.latest, this.#current] = [message.scene, true];
      this.ruleValues = message.state.rules;
      this.pacer.add([message.scene]);
      this.pacer.skip();
    } else if (message.type === "scenes") {
      this.latest = message.scenes.at(-1);
      this.pacer.add(message.scenes);
      if (this.pacer.behind) this.#offer();
    } else if (message.type === "said") {
      const speaker = message.label ?? message.name;
      this.note({ speaker, text: message.text, player: message.player });
      if (!this.felt.say(message.player, message.text) && !document.querySelector(".talk-panel, .my-turn")) {
        toast(tr("{name} says: “{text}”", { name: speaker, text: message.text }));
      }
      this.talkButton.classList.toggle("unread", message.player !== this.me);
    } else if (message.type === "closed") {
      // The refusal says why.
      this.#watch();
    }
  }

  /** Leaves nothing of the table on the page. */
  #shut() {
    this.pacer.skip();
    this.felt.time(null, this.link.now);
    [this.journal, this.scene, this.latest] = [[], undefined, undefined];
    tabNote(`feed ${this.table}`, "");
    this.#offer();
    fill(document.body);
  }

  /** No pause may cost the player time: any of their turn, or more than a third of the betting.
   * @param {SentScene} scene */
  #pause(scene) {
    const [clock, kind] = [this.latest?.view.clock, this.#promptIn(this.latest)?.kind];
    const pressed =
      clock && (kind === "move" || (kind === "bet" && clock.deadline - this.link.now() < clock.seconds * 667));
    return pressed || (scene.clears_result && this.#seatIn(scene)?.stake) ? 0 : (scene.pause ?? 0);
  }

  /** @param {SentScene} scene */
  #show(scene) {
    this.scene = scene;
    this.rules = scene.rules ?? this.rules;
    if (scene.controls) this.controls = scene.controls[this.me] ?? [];
    const kind = scene.view.scene.practice ? tr("Practice table") : presetName(this.rules?.preset);
    write(this.#about, `${kind} · ${this.rules?.stakes}`);
    const lines = scene.own_lines?.[this.me] ?? scene.lines;
    for (const text of lines) this.note({ text });
    if (scene.events?.some((event) => HOST_ACTS.test(event))) toast(lines[0]);
    this.felt.time(scene.view.clock, this.link.now);
    this.#draw();
    this.#tell("scene", scene);
    if (!this.#started) startExtras(this);
    this.#started = true;
  }

  #draw() {
    if (!this.scene) return;
    this.#offer();
    const { view } = this.scene;
    this.felt.draw(view, {
      me: this.me,
      offer: this.dock.prompt.kind === "bet" && !this.pacer.behind ? this.picker.offer : undefined,
    });
    const alone =
      this.seat && view.scene.seats.length === 1 && this.rules?.seats !== 1 && view.scene.stage === "betting";
    fill(this.felt.middle, ...(alone ? this.#company : []));
  }

  #offer() {
    const { behind } = this.pacer;
    const prompt = (!behind || !this.seat ? this.#promptIn(this.latest) : undefined) ?? { kind: "wait" };
    const playing = behind || this.scene?.view.scene.stage === "playing";
    this.dock.show(prompt, { seated: Boolean(this.seat), held: !this.link.online || !this.#current, playing });
    this.#tell("prompt", prompt);
    document.body.classList.toggle("my-turn", prompt.kind === "move");
    const { table } = this;
    document.title =
      prompt.kind === "move" ? tr("Your turn · {table} · Blackjack", { table }) : tr("{table} · Blackjack", { table });
  }

  /** A connection has one name, so another name takes another connection. @param {string} name */
  rename(name) {
    if (!name)
      throw new Refusal({ code: "bad_request", message: tr("Type a name first, so that the others know you.") });
    remember({ name });
    if (this.#who !== identity()) this.link.reopen();
  }

  /** @param {string} name */
  async #sit(name) {
    if (!name) this.dock.focusName();
    this.rename(name);
    this.#joining = this.ask("join", { scenes: true });
    await this.#joining.finally(() => {
      this.#joining = undefined;
    });
  }

  /** @param {Prompt} prompt */
  async #bet(prompt) {
    const [stake, entropy] = [await this.picker.take(), randomHex(16)];
    const { seq } = await this.ask("bet", { ...stake, entropy, round: prompt.number });
    this.#tell("bet", { entropy, seq });
  }

  /** @param {Choice} choice @param {Prompt} prompt */
  async #choose({ action }, prompt) {
    if (prompt.kind !== "move") return this.ask(action, { scenes: true });
    const taken = this.ask(action, { turn: prompt.number });
    this.#tell("move", { move: action, turn: prompt.number, taken });
    return taken;
  }

  /** Asks before a move that was typed, or stops asking. @param {Choice | undefined} choice */
  doubt(choice) {
    this.dock.doubt = choice;
    this.#offer();
  }
}

const identity = () => player().token + player().name;
