/** What the routes under /api/analysis send. */

import type { LogEntry, Move, Position } from "../api/types";

/** A game, or a way it could have gone. Each position is from the mover's view. */
export interface Line {
  record: string;
  names: string[];
  /** Then the order of the decks is unknown, and each drawn card has to be named. */
  from_position: boolean;
  verdict: string | null;
  log: LogEntry[];
  /** The positions before this one are left out. */
  first: number;
  positions: Position[];
}

/** Which card was it? The request is to be sent again with one of these. */
export interface Question {
  level: number;
  cards: number[];
  /** Whether it may stay unseen. */
  blind: boolean;
}

export interface Candidate {
  move: Move;
  /** For each seat. */
  chances: number[];
  deed: string;
  reason: string;
}

export interface Best {
  simulations: number;
  final: boolean;
  moves: Candidate[];
}

/** A record, and how many of its steps are played. */
export interface Moment {
  record: string;
  at: number;
}
