// The link to a round. A table's name is all that it takes to sit there, so a private table's comes after a warning.

/** @import { Replayed as Replay } from "protocol" */
/** @import { Link } from "../link.js" */
import { publicRoot, scannable } from "../sheets/invite.js";
import { confirmed, copyable, sheet } from "../sheets/sheet.js";

const WARNING =
  "This table is private, and the link reveals it. Anyone who has the link can watch the table, sit down at it and read all its rounds.";

/** @param {Replay} replay @param {Link} link */
export async function share({ table, round, private: unlisted }, link) {
  if (unlisted && !(await confirmed("Share a private table?", WARNING, "Show the link"))) return;
  const url = new URL(`t/${table}/r/${round}`, publicRoot(link));
  sheet(
    `Share round ${round}`,
    scannable(link, url, "The link as a QR code"),
    copyable("Link to this round", url.href),
  );
}
