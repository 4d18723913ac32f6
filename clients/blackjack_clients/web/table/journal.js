// The feed outlasts a reload, and is told what the player missed of their round while the connection was away.

/** @import { ServerMessage } from "protocol" */
/** @import { TablePage } from "./page.js" */
import { tabNote } from "../player.js";

/** @param {TablePage} page */
export function keepJournal(page) {
  const note = `feed ${page.table}`;
  /** `round` is the one that the player had a bet on, as of commit `seq`. */
  let { lines = [], seq = 0, round = 0 } = JSON.parse(tabNote(note) || "{}");
  page.journal = [...lines, ...page.journal];

  /** @type {(round: number, after: number, upTo: number) => Promise<void>} */
  const catchUp = async (round, after, upTo) => {
    // It is refused if the round has not been dealt yet.
    const { scenes = [] } = await page.ask("replay", { round }).catch(() => ({}));
    for (const { seq, lines } of scenes) if (after < seq && seq <= upTo) for (const text of lines) page.note({ text });
  };
  /** @param {ServerMessage} message */
  const follow = (message) => {
    if (message.type !== "snapshot" && message.type !== "scenes") return;
    if (message.type === "snapshot" && round && message.seq > seq) catchUp(round, seq, message.seq);
    const scene = (message.type === "scenes" ? message.scenes.at(-1) : message.scene)?.view.scene;
    const staked = scene?.seats.some(({ player, stake }) => player === page.me && stake);
    [seq, round] = [message.seq, scene && staked ? scene.round + Number(scene.stage === "settled") : 0];
  };
  for (const { detail } of page.backlog ?? []) follow(detail);
  page.on("message", follow);

  const keep = () => tabNote(note, JSON.stringify({ lines: page.journal, seq, round }));
  addEventListener("pagehide", keep);
  document.addEventListener("visibilitychange", keep);
}
