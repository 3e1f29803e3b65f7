import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { LogEntry, Move, Position, Seat } from "../api/types";
import type { Choice } from "./useChoice";

/** Every part of the board reads these values from `BoardContext`. */
export interface Scene {
  position: Position;
  seats: Seat[];
  log: LogEntry[];
  /** This is the time that each entry of the log took, where that is known. */
  seconds?: (number | null)[];
  choice: Choice;
  /** The pieces of this move are highlighted. */
  shown?: Move;
  /** This move was played instead of `shown`. Its card gets a frame too. */
  instead?: Move;
}

export const BoardContext = createContext<Scene | null>(null);
export const useBoard = () => useContext(BoardContext) as Scene;
