/** A review, as the server sends it. Chances and losses run from 0 to 1. */

export type Mark = "forced" | "best" | "good" | "inaccuracy" | "mistake" | "blunder";

/** One for each entry of the log. */
export interface Decision {
  /** Its number in the record. */
  turn: number;
  seat: number;
  move: string;
  best: string;
  /** The mover's chance with the best move. */
  win: number;
  loss: number;
  mark: Mark;
  /** For an inaccuracy or worse: the better move, and why. */
  advice: string | null;
  /** Each seat's chance after the move, before any card that it draws is seen. */
  chances: number[];
  /** What that card then added to each seat's chance. */
  luck: number[];
}

export interface SeatReport {
  /** 0 to 100; null for a seat that had no choice to make. */
  accuracy: number | null;
  inaccuracies: number;
  mistakes: number;
  blunders: number;
  given_up: number;
  luck: number;
  /** Places among the decisions: this seat's three costliest. */
  moments: number[];
  /** For a seat that lost: the place where its game slipped, and what happened there. */
  slipped: number | null;
  story: string | null;
}

/** POST /api/tables/{id}/review */
export interface Review {
  /** The place of the first of `decisions`. */
  first: number;
  decisions: Decision[];
  /** Null until every decision is reviewed. */
  seats: SeatReport[] | null;
}

/** POST /api/tables/{id}/review/tries */
export interface Attempt {
  accepted: boolean;
  mark: Mark;
  loss: number;
}
