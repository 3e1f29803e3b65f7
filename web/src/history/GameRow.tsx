import type { ComponentChildren } from "preact";
import { isYou } from "../api/seats";
import type { Summary } from "../api/types";
import { counted, soloText } from "../words";
import "./history.css";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function standing({ status, my_turn, winners, seats }: Summary) {
  if (status === "waiting") return "Waiting";
  if (status === "playing") return my_turn ? "Your turn" : "In play";
  if (!seats.some((_, place) => isYou(seats, place))) return "Finished";
  return winners.some((seat) => seats[seat].mine) ? "Won" : "Lost";
}

export function GameRow({ game, children }: { game: Summary; children?: ComponentChildren }) {
  const names = game.seats.map((seat) => seat.name || "open seat").join(" · ");
  const points = game.seats.map((seat) => seat.points).join("–");
  const badge = standing(game);
  return (
    <div class="game-row panel">
      <a href={`/t/${game.id}${game.status === "over" ? "/replay" : ""}`}>
        <b class="name">{soloText(game.rules) || names}</b>
        <span class={["Your turn", "Won"].includes(badge) ? "badge bright" : "badge"}>{badge}</span>
        <span class="quiet small">
          {points} points · {counted(game.turn, "turn")}
          {game.assisted.length > 0 && " · assisted"} · {WHEN.format(game.updated * 1000)}
        </span>
      </a>
      {children}
    </div>
  );
}
