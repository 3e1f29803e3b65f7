import { useState } from "preact/hooks";
import type { Candidate, Position } from "../api/types";
import { Draws } from "../review/Draws";
import { ExactMove, Steps } from "../review/Steps";
import { Check } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { Wait } from "../ui/Notice";
import { capital } from "../words";
import { type Search, figureOf } from "./useBest";

interface Props {
  search: Search;
  position: Position;
  names: string[];
  played?: string;
  onClose: () => void;
}

/** Lists each move with its continuation, gives any other a figure, and compares two of them. */
export function LinesDialog({ search, position, names, played, onClose }: Props) {
  const mover = position.view.to_move ?? 0;
  const listed = search.moves.map(({ move }) => move.move);
  const [picked, setPicked] = useState<string[]>();
  const [isWhole, setWhole] = useState(false);
  const [lines, setLines] = useState<string[][]>();
  const usual = [listed[0], played && played !== listed[0] ? played : listed[1]];
  const picks = (picked ?? usual).filter(Boolean);
  const find = (text: string) => search.moves.find(({ move }) => move.move === text);
  const pair = picks.map(find).filter((candidate) => !!candidate);

  /** Asking for the picks keeps them listed, even if a deeper pass favours other moves. */
  function pick(moves: string[]) {
    setPicked(moves);
    search.ask(moves);
  }
  const add = (move: string) => pick([...picks.slice(0, 1), move]);
  const stepsOf = ({ move, continuation }: Candidate) =>
    [move, ...(isWhole ? continuation : [])].map((step) => step.move);

  if (lines) {
    const chances = lines.map(([move]) => find(move)).map((c) => (c ? figureOf(c, mover) : "…"));
    return (
      <Dialog title="Over many draws" growing onClose={onClose}>
        <Draws
          moment={search.moment}
          first={lines[0]}
          second={lines[1]}
          chances={chances}
          names={names}
          mover={mover}
        />
        <button class="button" autofocus onClick={() => setLines(undefined)}>
          Back to the lines
        </button>
      </Dialog>
    );
  }
  const others = position.legal.filter(({ move }) => !listed.includes(move));
  return (
    <Dialog title="Lines" wide growing onClose={onClose}>
      <ol class="all-lines" aria-label="Lines">
        {search.moves.map((candidate) => {
          const { move } = candidate.move;
          return (
            <li key={move}>
              <Check
                checked={picks.includes(move)}
                onChange={(on) => (on ? add(move) : pick(picks.filter((each) => each !== move)))}
              >
                <b>{figureOf(candidate, mover)}</b> {capital(candidate.deed)}{" "}
                {move === played && <span class="badge">played</span>}
              </Check>
              <Steps
                label="Expected play"
                steps={[{ ...candidate.move, seat: mover }, ...candidate.continuation]}
                names={names}
                mover={mover}
              />
              <p class="quiet small">{candidate.reason}</p>
            </li>
          );
        })}
      </ol>
      {pair.length < picks.length && <Wait>Searching…</Wait>}
      {others.length > 0 && (
        <details class="other-moves">
          <summary>Give another move a figure</summary>
          <div>
            {others.map((move) => (
              <button key={move.move} class="button" onClick={() => add(move.move)}>
                <ExactMove move={move} />
              </button>
            ))}
          </div>
        </details>
      )}
      <Check checked={isWhole} onChange={setWhole}>
        Follow each line as shown, and not only its first move
      </Check>
      <button
        class="button primary large"
        disabled={pair.length < 2}
        onClick={() => (pick(picks), setLines(pair.map(stepsOf)))}
      >
        Compare the two ticked
      </button>
    </Dialog>
  );
}
