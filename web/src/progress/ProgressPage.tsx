import type { Progress } from "../api/types";
import { signed } from "../review/chances";
import { dateText } from "../time";
import { Part } from "../ui/Part";
import { BarPlot, LinePlot } from "../ui/Plots";
import { TopBar } from "../ui/TopBar";
import { Trouble } from "../ui/Trouble";
import { useTitle } from "../ui/useTitle";
import { capital, counted, goalText } from "../words";
import { KINDS } from "./kinds";
import { useProgress } from "./useProgress";

const TREND_GAMES = 5;
const SHOWN_PUZZLES = 50;

const mean = (values: number[]) => values.reduce((a, b) => a + b) / values.length;

export function ProgressPage() {
  useTitle("Your progress");
  const { progress, failure } = useProgress();
  return (
    <>
      <TopBar>
        <a href="/games" class="button plain">
          Your games
        </a>
      </TopBar>
      <main class="page rows">
        <h1>Your progress</h1>
        <Trouble failure={failure} />
        {progress && (
          <div class="plots">
            <Results {...progress} />
            <Accuracy {...progress} />
            <Mistakes {...progress} />
            <Puzzles {...progress} />
          </div>
        )}
      </main>
    </>
  );
}

function Results({ against, solo }: Progress) {
  const rows = [
    ...against.map((row) => ({
      ...row,
      name: capital(row.bot ?? "people") + (row.players > 2 ? `, ${row.players} players` : ""),
    })),
    ...solo.map((row) => ({ ...row, name: `Solo ${row.level}: ${goalText(row.goal)}` })),
  ];
  const bars = rows.map(({ name, won, played, other_won, other_played }) => ({
    name,
    share: won / Math.max(1, played),
    figure: [
      played && `${won} of ${played} won`,
      other_played && `${other_won} of ${other_played} won in practice`,
    ]
      .filter(Boolean)
      .join(", "),
  }));
  return (
    <Part title="Results">
      <BarPlot title="Games won" bars={bars} />
      <p class="quiet small">
        {bars.length ? (
          "Each game counts against its strongest opponent. Games with house rules are left out, and those with help, a retry or a chosen deal count as practice."
        ) : (
          <>
            <a href="/">Finish a game</a>, and it shows here.
          </>
        )}
      </p>
    </Part>
  );
}

function Accuracy({ games, unreviewed }: Progress) {
  const values = games.map(({ accuracy }) => accuracy);
  const trend = values.map((_, n) => mean(values.slice(Math.max(0, n + 1 - TREND_GAMES), n + 1)));
  const points = games.map(({ table, ended, accuracy }) => ({
    value: accuracy,
    label: `${Math.round(accuracy)}% on ${dateText(ended)}`,
    href: `/t/${table}/replay?review`,
  }));
  const latest = games.length > 1 ? `${Math.min(TREND_GAMES, games.length)} games` : "game";
  return (
    <Part title="Accuracy">
      {games.length > 0 && (
        <>
          <p>
            <b>{Math.round(trend[trend.length - 1])}%</b> in your last {latest}
          </p>
          <LinePlot title="Each game" points={points} trend={trend} low={0} high={100} />
        </>
      )}
      {unreviewed ? (
        <p class="wait quiet small" role="status">
          Reviewing {counted(unreviewed, "game")}…
        </p>
      ) : (
        <p class="quiet small">
          {games.length
            ? "Each dot opens a game's review. The line is the mean of up to five."
            : "Your finished games are reviewed for this."}
        </p>
      )}
    </Part>
  );
}

function Mistakes({ mistakes, games, due, next_due }: Progress) {
  const bars = mistakes.map(({ kind, count, loss }) => ({
    name: <a href={`/practice?kind=${kind}`}>{KINDS[kind]}</a>,
    share: loss && loss / mistakes[0].loss,
    figure: `${counted(count, "mistake")}, ${signed(-loss)}`,
  }));
  return (
    <Part title="What costs you most">
      <BarPlot title="Kinds of mistake" bars={bars} />
      <p class="quiet small">
        {bars.length
          ? `The mistakes in ${counted(games.length, "game")}, and the points of winning chance that they gave up. An oversight repeated within a game counts once. Each kind leads to its exercises.`
          : "No mistake has been found yet."}
        {!due && next_due && ` The next exercise is due on ${dateText(next_due)}.`}
      </p>
      {due > 0 && (
        <a href="/practice" class="button primary">
          Learn from {counted(due, "mistake")}
        </a>
      )}
    </Part>
  );
}

function Puzzles({ puzzles, rating }: Progress) {
  const points = puzzles.slice(-SHOWN_PUZZLES).map(({ id, solved, rating: value }) => ({
    value,
    label: `${solved ? "Solved" : "Missed"}, rating ${value}`,
    href: `/puzzles/${id}`,
    hollow: !solved,
  }));
  const hundreds = points.map(({ value }) => Math.floor(value / 100));
  const [low, high] = [100 * Math.min(...hundreds), 100 * Math.max(...hundreds) + 100];
  const solved = puzzles.filter((puzzle) => puzzle.solved).length;
  return (
    <Part title="Puzzles">
      <p>
        Rating <b>{rating}</b>.
        {puzzles.length > 0 && ` Solved at the first try: ${solved} of ${puzzles.length}`}
      </p>
      {points.length > 0 && <LinePlot title="Rating" points={points} low={low} high={high} />}
      <a href="/puzzles/next" class="button">
        Next puzzle
      </a>
    </Part>
  );
}
