// Constants of the server's, which it writes in as it serves this file.

/** The tags of the languages that there are. */
export const LANGUAGES = "{{languages}}".split(" ");

/** A private table's name, whole or cut off. */
const PRIVATE_PATTERN = "{{private}}";

export const looksPrivate = (/** @type {string} */ table) => new RegExp(PRIVATE_PATTERN).test(table);
