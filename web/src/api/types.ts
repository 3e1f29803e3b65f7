/** What the server sends and accepts. The page holds no rules: it draws these. */

export type Gem = "W" | "U" | "G" | "R" | "K";
export type Colour = Gem | "Y";
/** Tokens as letters in the order WUGRKY, as in "WWY". */
export type Letters = string;
type Step = "action" | "return" | "noble" | "box";
export type SoloLevel = "easy" | "medium" | "hard" | "insane";
export type Goal = "points" | "cards" | "both";

interface Card {
  id: number;
  level: number;
  bonus: Gem;
  points: number;
  cost: Record<Gem, number>;
}

interface Noble {
  id: number;
  points: number;
  needs: Record<Gem, number>;
}

/** The shares of `deals` won by the solver, which sees the decks, and by the fair bot. */
interface Odds {
  level: SoloLevel;
  goal: Goal;
  winnable: boolean;
  solver: number;
  bot: number;
  deals: number;
}

/** GET /api/about. It also gives a new visitor their cookie. */
export interface About {
  cards: Card[];
  nobles: Noble[];
  /** The built-in ones, weakest first, and then those that this server adds. */
  bots: string[];
  /** Where links to this server start (no final slash), and who can open them. */
  share: { url: string; reach: "computer" | "network" | "public" };
  limits: { name: number; tokens: number; hand: number; bonus_goal: number };
  /** How many turns the tokens last. */
  solo_turns: Record<SoloLevel, number>;
  /** Only what has been measured, under the standard rules. */
  odds: Odds[];
}

export interface Rules {
  solo: SoloLevel | null;
  goal: Goal | null;
  target: number;
  takes: "three" | "up-to-three";
}

interface PlayerView {
  tokens: Record<Colour, number>;
  cards: number[];
  /** A negative number is an unseen card of that level. */
  reserved: number[];
  blind: boolean[];
  nobles: number[];
  points: number;
}

export interface View {
  rules: Rules;
  seat: number | null;
  turn: number;
  to_move: number | null;
  step: Step | null;
  passes: number;
  over: boolean;
  winners: number[];
  bank: Record<Colour, number>;
  market: (number | null)[][];
  decks: number[];
  nobles: number[];
  players: PlayerView[];
}

/** A move with its parts, so that the page parses no notation. */
export interface Move {
  /** The canonical spelling. */
  move: string;
  verb: "take" | "reserve" | "buy" | "pass" | "return" | "noble" | "box";
  /** Minus the level for the top of a deck. */
  card: number | null;
  /** Taken, returned, boxed or paid (the usual payment too); the gold of a reserve; or "". */
  tokens: Letters;
  noble: number | null;
}

/** A step that was played. `noble` is also set when one came by itself after it. */
export interface LogEntry extends Move {
  /** Finished turns before it. */
  turn: number;
  seat: number;
  /** Follows the mover's name: "took 2 rubies". */
  text: string;
}

export interface Position {
  view: View;
  /** The viewing seat's moves: none unless it is to move. A card's usual payment comes first. */
  legal: Move[];
  /** For each seat. */
  bonuses: Record<Gem, number>[];
  /** By card id, for the table and the viewing seat's hand: the gems it lacks before gold. */
  missing: Record<string, Letters>;
  /**
   * Why the viewing seat cannot do a thing at its action step. Keys: "take R" for an empty pile
   * (and "take Y"), "take RR", and "reserve" for a full hand.
   */
  refusals: Record<string, string>;
  last_round: boolean;
}

export interface Seat {
  /** Empty while the seat is open. */
  name: string;
  bot: string | null;
  open: boolean;
  mine: boolean;
  /** A bot, or a person with a live connection. */
  present: boolean;
  /** A bot that the table waits for while the engine is compiled, or its program starts. */
  warming: boolean;
}

export interface SoloDeal {
  /** The turns of the shortest win found; null unless the deal is proven winnable. */
  par: number | null;
  arranged: boolean;
  /** The date of a daily deal. */
  day: string | null;
  retry: boolean;
  /** It spells out the decks, so it comes only once the game is over. */
  code: string | null;
}

export interface Table {
  id: string;
  /** Grows with every change but presence. A move names the version that it answers. */
  version: number;
  status: "waiting" | "playing" | "over";
  /** solo; one person against bots; several people on one device; or friends by link. */
  kind: "solo" | "bots" | "device" | "link";
  rules: Rules;
  /** In turn order. */
  seats: Seat[];
  /** Whether this visitor is the host. */
  host: boolean;
  watchers: number;
  /**
   * Null while waiting. The view is of the visitor's seat. With several, it is of the one to move,
   * or a spectator's when none of them is.
   */
  position: Position | null;
  log: LogEntry[];
  can_undo: boolean;
  assisted: string[];
  /** Who won and why, once it is over. */
  verdict: string | null;
  /** The table that follows this one, once a player has asked for it. */
  rematch: string | null;
  /** In solo. */
  deal: SoloDeal | null;
}

export type SeatRequest =
  { kind: "me"; name: string } | { kind: "friend" } | { kind: "bot"; bot: string };

/** POST /api/tables */
export interface NewTable {
  seats: SeatRequest[];
  /** A place in `seats`; the order is kept and turned so that it starts. */
  first?: number | "random";
  solo?: SoloLevel;
  goal?: Goal;
  target?: number;
  takes?: Rules["takes"];
  winnable?: boolean;
}

/** One of GET /api/tables?before=&limit=, newest first. */
export interface Summary {
  id: string;
  status: Table["status"];
  kind: Table["kind"];
  rules: Rules;
  seats: { name: string; bot: string | null; mine: boolean; points: number }[];
  turn: number;
  my_turn: boolean;
  winners: number[];
  assisted: string[];
  /** Seconds since 1970, with a fraction. Pass the last as `before` for the next page. */
  updated: number;
}

/** One of GET /api/results: this visitor's finished solo games at a level and goal. */
export interface SoloResults {
  level: SoloLevel;
  goal: Goal;
  /** First attempts without help. */
  played: number;
  won: number;
  fewest_turns: number | null;
  /** Retries and assisted games. */
  other_played: number;
  other_won: number;
}

/** GET /api/tables/{id}/replay, once it is over: `positions[n]` follows n entries of `log`. */
export interface Replay {
  positions: Position[];
  log: LogEntry[];
}

/** GET /api/tables/{id}/solution?rescue=: a won solo game. */
export interface Solution extends Replay {
  /** The entries of `log` before this are the player's own. */
  start: number;
}

/** GET /api/tables/{id}/hindsight, for a lost solo game. */
export interface Hindsight {
  /** The last turn, counted from 1, at whose start the solver found a win. */
  turn: number | null;
  /** Whether no later turn can be won; with no `turn`, whether none can. */
  proven: boolean;
}

/** POST /api/tables/{id}/hint */
export interface Hint {
  /** Of the table, now that it is marked assisted. */
  version: number;
  move: Move;
  deed: string;
  reason: string;
}

/** One of GET /api/daily?day= */
export interface Daily {
  level: SoloLevel;
  table: string | null;
  over: boolean;
  won_in: number | null;
  /** Days in a row won at the first attempt, without help. */
  streak: number;
}

/** GET /api/deals/{code} */
export interface SharedDeal {
  rules: Rules;
  par: number | null;
  arranged: boolean;
  /** Whether this visitor has met the deal before. */
  seen: boolean;
}

/** What the WebSocket at /api/tables/{id}/live sends. */
export type Message = { type: "table"; table: Table } | { type: "ping" } | { type: "gone" };

/** GET /api/lessons/{name}: a replay in which the learner, in seat 0, plays some steps. */
export interface Lesson extends Replay {
  names: string[];
  stops: {
    /** The position at which it is shown. */
    at: number;
    title: string;
    text: string;
    /** Whether the learner plays the next step of the log, or only reads. */
    task: boolean;
  }[];
}
