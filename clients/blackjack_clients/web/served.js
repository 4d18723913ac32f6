// Constants of the server's, which it writes in as it serves this file.

/** The tags of the languages that there are. */
export const LANGUAGES = "{{languages}}".split(" ");

/** A private table's name, whole or cut off. */
export const looksPrivate = (/** @type {string} */ table) => /{{private}}/.test(table);
