import type { ComponentChildren } from "preact";
import { isOrWasYou } from "../api/seats";
import type { Summary } from "../api/types";
import { clockText, termsText } from "../time";
import { classes } from "../ui/classes";
import { counted, declinedText, listed, roundOf, soloText, houseText } from "../words";
import { isOffer, standing } from "./standing";
import "./history.css";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const BRIGHT = ["Your turn", "Won", "Rematch offered"];

function playersText({ seats }: Summary) {
  const names = seats.map(({ name, left_by, invited }, place) => {
    const reader = isOrWasYou(seats, place);
    if (left_by) return `${name} (for ${reader ? "you" : left_by})`;
    if (reader) return "You";
    return invited ? `${name} (invited)` : name || "open seat";
  });
  return names.join(" · ");
}

function progressText({ seats, turn, termination, rules }: Summary) {
  const points = `${seats.map((seat) => seat.points).join("–")} points`;
  if (termination !== "resignation" && termination !== "timeout")
    return `${points} · ${counted(turn, "turn")}`;
  const quitter = seats.find((seat) => seat.left && !seat.bot);
  const who = quitter && isOrWasYou(seats, seats.indexOf(quitter)) ? "you" : quitter?.name;
  const left = termination === "timeout" ? "ran out of time" : "resigned";
  return `${points} · ${who ?? "a player"} ${left} in ${rules.solo ? "turn" : "round"} ${roundOf(turn, seats.length)}`;
}

/** Names the winners of an opened record, whose badge cannot say "Won" or "Lost". */
function winnersText({ imported, winners, seats }: Summary) {
  if (!imported || !winners.length) return "";
  return `${listed(winners.map((place) => seats[place].name))} won · `;
}

interface Props {
  game: Summary;
  onDecline: () => void;
  /** The tools of any game but an offer. */
  children?: ComponentChildren;
}

export function GameRow({ game, onDecline, children }: Props) {
  const badge = standing(game);
  const offer = isOffer(game);
  return (
    <div class="game-row panel">
      <a href={`/t/${game.id}${game.status === "over" ? "/replay" : ""}`}>
        <b class="name">{soloText(game.rules) || playersText(game)}</b>
        <span class={classes("badge", { bright: BRIGHT.includes(badge) })}>{badge}</span>
        {game.my_turn && game.seconds_left !== null && (
          <span class="badge">{clockText(game.seconds_left)} left</span>
        )}
        <span class="quiet small">
          {game.declined_by.length > 0 && `${declinedText(game.declined_by)} `}
          {offer ? "Open it to join" : winnersText(game) + progressText(game)}
          {houseText(game.rules)}
          {game.league && " · league game"}
          {game.clock && ` · ${termsText(game)}`}
          {game.assisted.length > 0 && " · assisted"} · {WHEN.format(game.updated * 1000)}
        </span>
      </a>
      {offer ? (
        <button class="button" onClick={onDecline}>
          Decline
        </button>
      ) : (
        children
      )}
    </div>
  );
}
