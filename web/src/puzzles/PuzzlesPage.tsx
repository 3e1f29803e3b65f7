import { useLocation } from "preact-iso";
import { useEffect } from "preact/hooks";
import type { PuzzleLink } from "../api/types";
import { useFetched } from "../api/useFetched";
import { useToday } from "../solo/useToday";
import { Loading } from "../ui/Notice";
import { TopBar } from "../ui/TopBar";
import { Trouble } from "../ui/Trouble";
import { useTitle } from "../ui/useTitle";
import { dayText } from "../words";
import { ABOUT_THE_DAILY, dailyPath } from "./DailyPuzzle";
import { useSkipped } from "./skipped";
import { THEMES } from "./themes";
import "./puzzles.css";

const KINDS = [
  { query: "turns=1", name: "Win in one", text: "Which purchase ends it?" },
  { query: "turns=2", name: "Win in two", text: "Whatever the reply" },
  { query: "turns=3", name: "Win in three", text: "Plan the whole finish" },
  { query: "solo=false", name: "Two players", text: "Against the best defence" },
  { query: "solo=true", name: "Solo", text: "Against the shrinking bank" },
];

export function PuzzlesPage() {
  useTitle("Puzzles");
  const day = useToday();
  const { value: daily, failure } = useFetched<PuzzleLink>(`/puzzles/daily?day=${day}`);
  const themes = Object.entries(THEMES).map(([theme, words]) => ({
    query: `${new URLSearchParams({ theme })}`,
    ...words,
  }));
  return (
    <>
      <TopBar>
        <a href="/progress" class="button plain">
          Your progress
        </a>
      </TopBar>
      <main class="page rows">
        <h1>Puzzles</h1>
        <p class="quiet">
          Each is a forced win, proven against every reply and every card that could be drawn. Your
          first try moves your rating, and the next puzzle follows it. {ABOUT_THE_DAILY}
        </p>
        <div class="buttons spread">
          <a href="/puzzles/next" class="button primary large">
            Next puzzle
          </a>
          <a href={daily && dailyPath(daily.id, day)} class="button large">
            Daily puzzle: {dayText(day)}
            {typeof daily?.solved === "boolean" && (
              <span class="badge">{daily.solved ? "solved" : "tried"}</span>
            )}
          </a>
        </div>
        <Trouble failure={failure} />
        <Choices title="By kind" choices={KINDS} />
        <Choices title="By theme" choices={themes} />
      </main>
    </>
  );
}

function Choices({ title, choices }: { title: string; choices: typeof KINDS }) {
  return (
    <section class="rows tight">
      <h2 class="label">{title}</h2>
      <div class="puzzle-kinds">
        {choices.map(({ query, name, text }) => (
          <a href={`/puzzles/next?${query}`} class="panel">
            <b>{name}</b>
            <span class="quiet small">{text}</span>
          </a>
        ))}
      </div>
    </section>
  );
}

/** Leads on to a puzzle, which keeps the query so that the one after it is of the same kind. */
export function NextPuzzle() {
  const { route } = useLocation();
  const query = new URLSearchParams(location.search);
  query.delete("skip");
  for (const id of useSkipped().skipped) query.append("skip", id);
  const { value, failure } = useFetched<PuzzleLink>(`/puzzles/next?${query}`);
  useEffect(() => {
    if (value) route(`/puzzles/${value.id}${location.search}`, true);
  }, [value, route]);
  return <Loading failure={failure} />;
}
