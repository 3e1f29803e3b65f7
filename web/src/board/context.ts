import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { LogEntry, Move, Position, Seat } from "../api/types";
import type { Choice } from "./useChoice";

/** What every part of the board draws from. */
export interface Scene {
  position: Position;
  seats: Seat[];
  log: LogEntry[];
  choice: Choice;
  /** A move whose pieces are pointed out. */
  shown?: Move;
  /** The move that was played in its place, whose card is framed too. */
  instead?: Move;
}

export const BoardContext = createContext<Scene | null>(null);
export const useBoard = () => useContext(BoardContext) as Scene;
