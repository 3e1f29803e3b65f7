import { useLocation } from "preact-iso";
import { useState } from "preact/hooks";
import { about, soloLevels } from "../api/about";
import type { Daily, Position, SoloDeal, SoloLevel, Table } from "../api/types";
import { useFetched } from "../api/useFetched";
import { useOpenTable } from "../setup/useOpenTable";
import { CopyField } from "../ui/CopyField";
import { Dialog } from "../ui/Dialog";
import { Wait } from "../ui/Notice";
import { capital, counted, dayText } from "../words";
import "./daily.css";

function standingText({ over, won_in, table, seen, yesterday }: Daily) {
  if (over) return won_in ? `Won in ${won_in}` : "Lost";
  if (table) return "Carry on";
  return yesterday ? "Yesterday’s" : seen ? "Retry" : "Play";
}

/** An unfinished game of yesterday has not ended its streak, unless today's game has. */
const streakOf = ({ streak, over, yesterday }: Daily) =>
  over && !streak ? 0 : Math.max(streak, yesterday?.streak ?? 0);

const isDeleted = ({ seen, table }: Daily) => seen && !table;

/** The day's four deals, for the home page. */
export function DailyDeals({ day, standings }: { day: string; standings?: Daily[] }) {
  const { route } = useLocation();
  const { open, busy, wait } = useOpenTable();
  const [asking, setAsking] = useState<Daily>();
  function play(level: SoloLevel, daily?: Daily) {
    setAsking(undefined);
    if (daily?.table) route(`/t/${daily.table}`);
    else open("/daily", { level, day });
  }
  return (
    <section class="daily panel" aria-label="Daily deal">
      <div>
        <h2>Daily deal</h2>
        <p class="quiet small">Solo, for {dayText(day)}. Winnable, and the same for everyone.</p>
      </div>
      <div class="daily-levels">
        {soloLevels().map((level) => {
          const daily = standings?.find((standing) => standing.level === level);
          const streak = daily ? streakOf(daily) : 0;
          const asksFirst = daily && (daily.yesterday || isDeleted(daily));
          return (
            <button
              class={daily?.won_in ? "button won" : "button"}
              disabled={busy}
              onClick={() => (asksFirst ? setAsking(daily) : play(level, daily))}
            >
              {capital(level)} <small>{daily ? standingText(daily) : "…"}</small>{" "}
              {streak > 0 && <span class="badge bright">streak {streak}</span>}
            </button>
          );
        })}
      </div>
      {busy && (
        <div class="floating">
          <Wait>{wait ? `${wait} Other games can start now.` : "Dealing…"}</Wait>
        </div>
      )}
      {asking && (
        <DailyChoice
          daily={asking}
          onToday={() => play(asking.level, asking)}
          onClose={() => setAsking(undefined)}
        />
      )}
    </section>
  );
}

interface ChoiceProps {
  daily: Daily;
  onToday: () => void;
  onClose: () => void;
}

/** What there is to know before today's deal is opened. */
function DailyChoice({ daily, onToday, onClose }: ChoiceProps) {
  const { level, yesterday, table } = daily;
  const deleted = isDeleted(daily);
  return (
    <Dialog title={`Daily deal: ${level}`} onClose={onClose}>
      {yesterday && (
        <p>
          Your game of {dayText(yesterday.day)} is unfinished, and still counts.
          {yesterday.streak > 0 && ` Win it, and your streak of ${yesterday.streak} goes on.`}
        </p>
      )}
      {deleted && (
        <p>
          You deleted today’s game. Another go is a retry, which does not count for your streak.
        </p>
      )}
      <div class="buttons spread">
        {yesterday && (
          <a href={`/t/${yesterday.table}`} class="button primary">
            Finish yesterday’s game
          </a>
        )}
        <button class="button" onClick={onToday}>
          {deleted ? "Retry today’s deal" : table ? "Open today’s game" : "Play today’s deal"}
        </button>
      </div>
    </Dialog>
  );
}

interface ResultProps {
  table: Table;
  deal: SoloDeal;
  position: Position;
}

/** A result to pass on. It names no card and no move. */
export function DailyResult({ table, deal, position }: ResultProps) {
  const { solo, target } = table.rules;
  const { winners, turn, players } = position.view;
  const standings = useFetched<Daily[]>(`/daily?day=${deal.day}`).value;
  const streak = standings?.find((daily) => daily.table === table.id)?.streak;
  const parts = [
    `Splendor daily ${deal.day}, ${solo}`,
    winners.length
      ? `won in ${counted(turn, "turn")} (par ${deal.par})`
      : `${players[0].points} of ${target} points`,
    deal.retry && "retry",
    table.assisted.length && "assisted",
    streak && `streak ${streak}`,
    about.share.reach === "public" && about.share.url,
  ];
  return (
    <section class="rows tight">
      <h3 class="label">Share your result{streak ? ` · streak ${streak}` : ""}</h3>
      <CopyField label="Your result" text={parts.filter(Boolean).join(" · ")} />
    </section>
  );
}
