import { usePreference } from "../preferences";

/** The server takes no more. */
const MOST_SKIPPED = 100;

/** The puzzles that were skipped in this browser, oldest first. They come last, in that order. */
export function useSkipped() {
  const [skipped, setSkipped] = usePreference<string[]>("skipped-puzzles", []);
  const skip = (id: string) =>
    setSkipped([...skipped.filter((other) => other !== id), id].slice(-MOST_SKIPPED));
  return { skipped, skip };
}
