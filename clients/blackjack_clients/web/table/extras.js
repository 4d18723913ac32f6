/** @import { TablePage } from "./page.js" */
/** @param {TablePage} _page */
export function start(_page) {}
