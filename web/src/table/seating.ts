import type { Seat, Table } from "../api/types";

/** Whether the reader may give away seats that are open, or whose player is away. */
export const hasSay = ({ seats, host, status }: Table) =>
  status !== "over" && (host || seats.some((seat) => seat.mine && !seat.invited));

/** With a clock, one who stays away loses on time. A rated game and a league always have one. */
export const mayUseBot = (table: Table, seat: Seat) =>
  hasSay(table) && !isPersonal(table) && (!table.clock || seat.open || seat.invited);

/** Whether its results go on the record of those who sat down. */
export const isPersonal = ({ rated, league }: Table) => rated || league !== null;

export const isAway = (seat: Seat) => !seat.present && !seat.mine && !seat.open;

/** The reader's seat in a rematch that they have yet to answer. */
export const isOffered = (seat: Seat) => seat.mine && seat.invited;

/** The reader's seat, which a bot has been given and which they can take back. */
export const isOnLoan = (seat: Seat) => seat.held && seat.left === "replaced";

/** A game that is left before its clocks start counts for nobody. */
export const isBeforeClocks = ({ times, seats }: Table) =>
  times?.running === null && !seats.some((seat) => seat.left);
