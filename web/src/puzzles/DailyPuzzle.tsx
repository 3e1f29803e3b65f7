import { about } from "../api/about";
import type { Puzzle, PuzzleLink } from "../api/types";
import { useFetched } from "../api/useFetched";
import { useToday } from "../solo/useToday";
import { CopyField } from "../ui/CopyField";
import { Dialog } from "../ui/Dialog";
import { counted, dayText } from "../words";

export const ABOUT_THE_DAILY =
  "The daily puzzle is the same for everyone, and a new one comes at midnight.";

export const dailyPath = (id: string, day: string) => `/puzzles/${id}?day=${day}`;

/** Returns the date in the address, or else today's, if this is the puzzle of that day. */
export function useDayOf(id: string) {
  const today = useToday();
  const day = new URLSearchParams(location.search).get("day") ?? today;
  const { value } = useFetched<PuzzleLink>(`/puzzles/daily?${new URLSearchParams({ day })}`);
  return value?.id === id && /^\d{4}-\d\d-\d\d$/.test(day) ? day : undefined;
}

interface Props {
  puzzle: Puzzle;
  day: string;
  onClose: () => void;
}

/** Offers a line to pass on, which names no move. */
export function ShareDaily({ puzzle: { id, turns, solved }, day, onClose }: Props) {
  const isLinked = about.share.reach !== "computer";
  const parts = [
    `Splendor daily puzzle ${day}`,
    `win in ${counted(turns, "turn")}`,
    solved !== null && `${solved ? "solved" : "missed"} at the first try`,
    isLinked && `${about.share.url}${dailyPath(id, day)}`,
  ];
  return (
    <Dialog title={`Share the puzzle of ${dayText(day)}`} onClose={onClose}>
      <CopyField label="Text to share" text={parts.filter(Boolean).join(" · ")} />
      <p class="quiet small">
        {ABOUT_THE_DAILY}
        {!isLinked && " Friends find it under Puzzles in their own copy of this program."}
      </p>
    </Dialog>
  );
}
