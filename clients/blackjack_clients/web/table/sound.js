// Sounds, made on the spot, and the warning of a low clock.
// They start after a touch, mix with one's music, and come from the last tab used alone.

/** @import { SentScene } from "protocol" */
/** @import { TablePage } from "./page.js" */
import { setting } from "../player.js";

/** Each is notes of a pitch in Hz, a start and a length in seconds. Pitch 0 is the hiss of a card. @type {Record<string, number[][]>} */
const SOUNDS = {
  card: [[0, 0, 0.09]],
  chips: [
    [2600, 0, 0.03],
    [3100, 0.05, 0.03],
    [2800, 0.09, 0.04],
  ],
  your_turn: [
    [660, 0, 0.2],
    [880, 0.11, 0.35],
  ],
  won: [
    [523, 0, 0.25],
    [659, 0.09, 0.25],
    [784, 0.18, 0.25],
    [1047, 0.27, 0.5],
  ],
  tick: [[1320, 0, 0.08]],
  lost: [
    [247, 0, 0.25],
    [196, 0.14, 0.4],
  ],
};

const LOW_SECONDS = 5;

/** @param {TablePage} page */
export function sound(page) {
  /** @type {AudioContext | undefined} */
  let audio;
  let lastUsed = true;
  let [tone, cards] = ["", ""];
  const tabs = new BroadcastChannel("blackjack sound");
  tabs.onmessage = () => {
    lastUsed = false;
  };
  const used = () => {
    lastUsed = true;
    tabs.postMessage("used");
    if (setting("sound") === "off") return;
    // Safari then obeys the silent switch, and leaves other audio playing.
    Object.assign(/** @type {any} */ (navigator).audioSession ?? {}, { type: "ambient" });
    audio ??= new AudioContext();
    audio.resume();
  };
  addEventListener("click", used);
  addEventListener("keydown", used);
  if (navigator.userActivation?.hasBeenActive) used();

  /** @param {(string | false)[]} names */
  const ring = (...names) => {
    if (audio?.state !== "running" || !lastUsed || setting("sound") === "off") return;
    for (const note of names.flatMap((name) => SOUNDS[name || ""] ?? [])) strike(audio, note);
  };

  let warnedOf = 0;
  setInterval(() => {
    const [clock, { kind }] = [page.latest?.view.clock, page.dock.prompt];
    const awaited = kind === "move" || (kind === "bet" && !page.seat?.sitting_out);
    const left = clock && awaited ? clock.deadline - page.link.now() : 0;
    if (!clock || left <= 0 || left > Math.min(LOW_SECONDS, clock.seconds / 2) * 1000) return;
    ring("tick");
    if (warnedOf !== clock.deadline && navigator.userActivation?.hasBeenActive) navigator.vibrate?.([120, 80, 120]);
    warnedOf = clock.deadline;
  }, 1000);

  page.on("scene", (/** @type {SentScene} */ { view, events = [] }) => {
    const before = { tone, cards };
    tone = view.banners.find((banner) => banner.player === page.me)?.tone ?? "";
    cards =
      `${[view.scene.dealer, ...view.scene.seats.flatMap((seat) => seat.hands)].map((hand) => hand?.cards ?? [])}`.replaceAll(
        ",",
        "",
      );
    ring(tone !== before.tone && tone, cards !== before.cards && "card", events.includes("BetPlaced") && "chips");
  });
}

/** @type {(audio: AudioContext, note: number[]) => void} */
function strike(audio, [frequency, after, seconds]) {
  const start = audio.currentTime + after;
  const fade = new GainNode(audio);
  fade.gain.setValueAtTime(0.09, start).exponentialRampToValueAtTime(0.001, start + seconds);
  const source = frequency ? new OscillatorNode(audio, { type: "triangle", frequency }) : hiss(audio, seconds);
  source.connect(fade).connect(audio.destination);
  source.start(start);
  source.stop(start + seconds);
}

/** @type {(audio: AudioContext, seconds: number) => AudioBufferSourceNode} */
function hiss(audio, seconds) {
  const buffer = audio.createBuffer(1, audio.sampleRate * seconds, audio.sampleRate);
  buffer.copyToChannel(
    new Float32Array(buffer.length).map(() => Math.random() * 2 - 1),
    0,
  );
  return new AudioBufferSourceNode(audio, { buffer });
}
