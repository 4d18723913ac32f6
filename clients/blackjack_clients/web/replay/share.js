// The link to a round. A table's name is all that it takes to sit there, so a private table's comes after a warning.

import { confirmed, copyable, sheet } from "../sheet.js";
/** @import { Replayed as Replay } from "protocol" */
/** @import { Link } from "../link.js" */
import { publicRoot, scannable } from "../sheets/invite.js";
import { tr } from "../words.js";

/** @param {Replay} replay @param {Link} link */
export async function share({ table, round, private: unlisted }, link) {
  const warning = tr(
    "This table is private, and the link reveals it. Anyone who has the link can watch the table, sit down at it and read all its rounds.",
  );
  if (unlisted && !(await confirmed(tr("Share a private table?"), warning, tr("Show the link")))) return;
  const url = new URL(`t/${table}/r/${round}`, publicRoot(link));
  sheet(
    tr("Share round {round}", { round }),
    scannable(link, url, tr("The link as a QR code")),
    copyable(tr("Link to this round"), url.href),
  );
}
