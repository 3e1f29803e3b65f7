import type { Candidate, Move } from "../api/types";
import { CardTag } from "../art/CardFace";
import { GemRow } from "../art/Gem";
import { Icon } from "../art/Icon";
import { Portrait } from "../art/NobleTile";
import { classes } from "../ui/classes";
import { capital, percent } from "../words";

/** Each seat's share of one bar. */
export function Chances({ names, chances }: { names: string[]; chances?: number[] }) {
  return (
    <div class={classes("odds", { unknown: !chances })}>
      <div class="odds-bar" aria-hidden="true">
        {names.map((_, seat) => (
          <i
            class={`odds-${seat}`}
            style={{ width: percent(chances?.[seat] ?? 1 / Math.max(2, names.length)) }}
          />
        ))}
      </div>
      <ul class="odds-key" aria-label="Chances to win">
        {names.map((name, seat) => (
          <li>
            <i class={`odds-${seat}`} />
            <span class="name">{names.length > 1 ? name : "Chance to win"}</span>
            <b>{chances ? percent(chances[seat]) : "…"}</b>
          </li>
        ))}
      </ul>
    </div>
  );
}

interface Props {
  moves: Candidate[];
  mover: number;
  pointed?: Candidate;
  /** The move that comes next in the line. */
  played?: string;
  onPoint: (move: string) => void;
  onPlay: (move: Move) => void;
}

export function BestMoves({ moves, mover, pointed, played, onPoint, onPlay }: Props) {
  return (
    <ol class="best-moves" aria-label="Best moves">
      {moves.map((candidate) => {
        const { move, chances, deed } = candidate;
        const point = () => onPoint(move.move);
        return (
          <li key={move.move} class={candidate === pointed ? "pointed" : ""} onMouseMove={point}>
            <button class="best-move" aria-pressed={candidate === pointed} onClick={point}>
              <b>
                {percent(chances[mover])} {move.move === played && <small>played</small>}
              </b>
              <Pictured move={move} />
              <span class="unseen">{deed}</span>
            </button>
            <button
              class="best-play"
              aria-label={`Play: ${deed}`}
              title={capital(deed)}
              onFocus={point}
              onClick={() => onPlay(move)}
            >
              <Icon name="next" />
            </button>
          </li>
        );
      })}
    </ol>
  );
}

function Pictured({ move: { move, verb, card, tokens, noble } }: { move: Move }) {
  return (
    <span class="deed" aria-hidden="true">
      <span class="verb">{verb}</span>
      {card !== null && <CardTag id={card} />}
      {(card === null || move.includes("pay")) && <GemRow letters={tokens} />}
      {noble !== null && <Portrait id={noble} />}
    </span>
  );
}
