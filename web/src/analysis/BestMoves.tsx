import { post } from "../api/client";
import { useQuery } from "../api/queries";
import type { Best, Candidate, Moment, Move } from "../api/types";
import { CardTag } from "../art/CardFace";
import { GemRow } from "../art/Gem";
import { Icon } from "../art/Icon";
import { Portrait } from "../art/NobleTile";
import { formatMessage } from "../messages";
import { classes } from "../ui/classes";
import { capital, percent, winsIn } from "../words";

/** A search waits this long, so that a held arrow key starts none. */
const SETTLE_MS = 120;

/** Asks for ever deeper searches of a position. The server stops when the page stops asking. */
export function useBest({ record, at }: Moment, wanted: boolean) {
  const { value, failure, wait } = useQuery<Best>(
    ["best", record, at, wanted],
    (known) =>
      post("/api/analysis/best", { body: { record, at, beyond: known?.simulations ?? 0 } }),
    {
      enabled: wanted,
      debounceMs: SETTLE_MS,
      pollMs: ({ final }) => !final && 1,
      inBackground: true,
    },
  );
  return { best: value, failure, wait };
}

/** Shows each seat's winning chance as its share of one bar. */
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
  /** This is the move that comes next in the line. */
  played?: string;
  onPoint: (move: string) => void;
  onPlay: (move: Move) => void;
}

export function BestMoves({ moves, mover, pointed, played, onPoint, onPlay }: Props) {
  return (
    <ol class="best-moves" aria-label="Best moves">
      {moves.map((candidate) => {
        const { move, chances, wins_in: turns, deed: description } = candidate;
        const point = () => onPoint(move.move);
        return (
          <li key={move.move} class={candidate === pointed ? "pointed" : ""} onMouseMove={point}>
            <button class="best-move" aria-pressed={candidate === pointed} onClick={point}>
              <b class={turns ? "proven" : ""}>
                {turns ? <small>{winsIn(turns)}</small> : percent(chances[mover])}{" "}
                {move.move === played && <small>played</small>}
              </b>
              <MovePicture move={move} />
              <span class="unseen">{description}</span>
            </button>
            <button
              class="best-play"
              aria-label={formatMessage({ defaultMessage: "Play: {description}" }, { description })}
              title={capital(description)}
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

function MovePicture({ move: { move, verb, card, tokens, noble } }: { move: Move }) {
  return (
    <span class="move-sign" aria-hidden="true">
      <span class="verb">{verb}</span>
      {card !== null && <CardTag id={card} />}
      {(card === null || move.includes("pay")) && <GemRow letters={tokens} />}
      {noble !== null && <Portrait id={noble} />}
    </span>
  );
}
