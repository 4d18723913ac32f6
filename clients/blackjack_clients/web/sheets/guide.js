/** @import { Link } from "../link.js" */
import { tabNote } from "../player.js";
import { goAndSit } from "./setup.js";

/** The player's 5 and 3 draw a 10 against the dealer's 7, who has 16, must draw, and goes over. */
const CARDS = ["5S", "7D", "3H", "9C", "TH", "KS"];

/** Opens a practice table for one, at which `table/guide.js` leads the first hand. @param {Link} link */
export async function begin(link) {
  const { table } = await link.request("create", { private: true, rules: { seats: 1 }, cards: CARDS });
  tabNote("guide", table);
  goAndSit(table);
}
