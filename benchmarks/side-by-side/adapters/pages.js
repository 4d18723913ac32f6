import { open as openOurs } from "./ours.js";

export { command, health, usesRedis, warmUpSeconds } from "./ours.js";
export const open = (port, table, seats, fail) => openOurs(port, table, seats, fail, true);
