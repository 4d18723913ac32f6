// Lets scenes out one at a time, so that the dealer's cards turn in order and the result comes after them.

/** @import { SentScene } from "protocol" */
import { tempo } from "../player.js";

const MOST_BEHIND_SECONDS = 8;

export class Pacer {
  /** @type {SentScene[]} */
  #waiting = [];
  #movedAt = 0;
  #timer = 0;
  #show;
  #pause;

  /**
   * @param {(scene: SentScene) => void} show
   * @param {(scene: SentScene) => number} pause The seconds for which the cards should lie still before a scene.
   */
  constructor(show, pause) {
    this.#show = show;
    this.#pause = pause;
  }

  get behind() {
    return this.#waiting.length > 0;
  }

  /** @param {SentScene[]} scenes */
  add(scenes) {
    this.#waiting.push(...scenes);
    this.#run();
  }

  skip() {
    this.#run(true);
  }

  #run(hurry = false) {
    clearTimeout(this.#timer);
    const late = this.#waiting.reduce((sum, scene) => sum + this.#pause(scene), 0) > MOST_BEHIND_SECONDS;
    const pace = hurry || late || document.hidden ? 0 : tempo();
    while (this.behind) {
      const [scene] = this.#waiting;
      const wait = this.#movedAt + this.#pause(scene) * 1000 * pace - performance.now();
      if (wait > 0) {
        this.#timer = setTimeout(() => this.#run(), wait);
        return;
      }
      this.#waiting.shift();
      if (scene.moves_cards) this.#movedAt = performance.now();
      this.#show(scene);
    }
  }
}
