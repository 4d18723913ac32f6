// Things travel from where they were to where they are. The page is always drawn first, so motion never delays it.

import { tempo } from "./player.js";

const TRAVEL_MS = 380;

/** @type {(node: Element, frames: Keyframe[], delay?: number, ms?: number) => Animation | undefined} */
export function play(node, frames, delay = 0, ms = TRAVEL_MS) {
  const pace = document.hidden ? 0 : tempo();
  const easing = "cubic-bezier(.2,.7,.3,1)";
  return pace
    ? node.animate(frames, { duration: ms * pace, delay: delay * pace, easing, fill: "backwards" })
    : undefined;
}

/** @type {(from: DOMRect, to: DOMRect) => string} */
const shift = (from, to) =>
  `translate(${to.x + to.width / 2 - from.x - from.width / 2}px,${to.y + to.height / 2 - from.y - from.height / 2}px)`;

/** Slides from a place where it just was. @type {(node: Element, was: DOMRect) => void} */
export function slide(node, was) {
  const now = node.getBoundingClientRect();
  if (Math.abs(now.x - was.x) + Math.abs(now.y - was.y) < 1 || !now.width) return;
  play(node, [{ transform: `${shift(now, was)}scale(${was.width / now.width})` }, { transform: "none" }]);
}

/** Comes in from another node, with a spin. @type {(node: Element, source: Element, delay?: number) => void} */
export function arrive(node, source, delay = 0) {
  const from = shift(node.getBoundingClientRect(), source.getBoundingClientRect());
  const frames = [
    { transform: `${from}rotate(-35deg)scale(.6)`, opacity: 0 },
    { opacity: 1, offset: 0.15 },
  ];
  play(node, [...frames, { transform: "none" }], delay);
}

/** Sends a likeness of a node, which is about to go, to another. @type {(node: HTMLElement, target: Element) => void} */
export function depart(node, target) {
  const from = node.getBoundingClientRect();
  if (!from.width || !tempo() || document.hidden) return;
  const ghost = /** @type {HTMLElement} */ (node.cloneNode(true));
  ghost.setAttribute("aria-hidden", "true");
  ghost.style.cssText = `position:fixed;left:${from.x}px;top:${from.y}px;--card:${from.width}px;--chip:${from.width}px`;
  document.body.append(ghost);
  const end = { transform: `${shift(from, target.getBoundingClientRect())}scale(.5)`, opacity: 0 };
  const remove = () => ghost.remove();
  play(ghost, [{ opacity: 1, offset: 0.7 }, end], 0, 520)?.finished.then(remove, remove);
}

/** Turns face up. @param {Element} node */
export const turnOver = (node) =>
  play(node, [{ transform: "perspective(500px)translateY(-8%)rotateY(-100deg)" }, { transform: "none" }]);
