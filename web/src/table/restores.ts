/** Detects that the server was restored from a backup, after which a version can be reused. */

import type { Table } from "../api/types";

/** Returns true if `later` starts with all the moves of `earlier`. */
export const continues = (later: Table, earlier: Table) =>
  earlier.log.every(({ move }, step) => later.log[step]?.move === move);

export const hasSameMoves = (one: Table, other: Table) =>
  one.log.length === other.log.length && continues(one, other);

/**
 * Returns true if `later`, which the server sent after `earlier`, comes from a restored database.
 */
export function isRestored(later: Table, earlier: Table) {
  if (later.version < earlier.version) return true;
  // Against bots and in solo, an undo takes moves back too.
  const isAlone = [earlier, later].some(({ kind }) => kind === "solo" || kind === "bots");
  const mayUndo = isAlone && later.version > earlier.version;
  return !mayUndo && !continues(later, earlier);
}
