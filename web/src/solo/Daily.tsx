import { useLocation } from "preact-iso";
import { about, soloLevels } from "../api/about";
import type { Daily, Position, SoloDeal, Table } from "../api/types";
import { useFetched } from "../api/useFetched";
import { useOpenTable } from "../setup/useOpenTable";
import { CopyField } from "../ui/CopyField";
import { Wait } from "../ui/Notice";
import { capital, counted, dayText } from "../words";
import { useToday } from "./useToday";
import "./daily.css";

function standingText(daily?: Daily) {
  if (!daily?.table) return "Play";
  if (!daily.over) return "Carry on";
  return daily.won_in ? `Won in ${daily.won_in}` : "Lost";
}

/** Today's four deals, for the home page. */
export function DailyDeals() {
  const { route } = useLocation();
  const day = useToday();
  const standings = useFetched<Daily[]>(`/daily?day=${day}`).value;
  const { open, busy, wait } = useOpenTable();
  return (
    <section class="daily panel" aria-label="Daily deal">
      <div>
        <h2>Daily deal</h2>
        <p class="quiet small">Solo, for {dayText(day)}. Winnable, and the same for everyone.</p>
      </div>
      <div class="daily-levels">
        {soloLevels().map((level) => {
          const daily = standings?.find((standing) => standing.level === level);
          return (
            <button
              class={daily?.won_in ? "button won" : "button"}
              disabled={busy}
              onClick={() =>
                daily?.table ? route(`/t/${daily.table}`) : open("/daily", { level, day })
              }
            >
              {capital(level)} <small>{standingText(daily)}</small>{" "}
              {!!daily?.streak && <span class="badge bright">streak {daily.streak}</span>}
            </button>
          );
        })}
      </div>
      {busy && <Wait>{wait ? `${wait} Other games can start now.` : "Dealing…"}</Wait>}
    </section>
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
