// What only someone with a bet down needs.

/** @import { TablePage } from "./page.js" */
import { coach } from "./hints.js";
import { offerPlans } from "./plans.js";
import { explainMoves } from "./tips.js";

/** @param {TablePage} page */
export function start(page) {
  coach(page);
  explainMoves(page);
  offerPlans(page);
}
