import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import type { Move } from "../api/types";
import { tellTurn, turnsOf } from "../words";
import { ActionBar } from "./ActionBar";
import { Bank } from "./Bank";
import { BoardContext, type Scene, useBoard } from "./context";
import { Log } from "./Log";
import { Hand, Market } from "./Market";
import { Motion } from "./Motion";
import { moverOf, whose } from "./names";
import { Nobles } from "./Nobles";
import { Players } from "./Players";
import { SoloPanel } from "./SoloPanel";
import { useChoice } from "./useChoice";
import { useKeptFocus } from "./useKeptFocus";
import { useKeys } from "./useKeys";
import "./board.css";
import "./players.css";
import "./actions.css";
import "./notes.css";
import "./phone.css";
import "./sideways.css";

interface Props extends Omit<Scene, "choice"> {
  /** Changes whenever the position does. */
  moment: unknown;
  /** Without it, the position is only to be looked at. */
  onMove?: (move: Move) => void;
  /** Stands in place of the player's actions. */
  bar?: ComponentChildren;
  /** Stands in place of the words on who is to move, while the reader is not. */
  waiting?: ComponentChildren;
  /** Stands above the log. */
  aside?: ComponentChildren;
  /** Stands above the log too, but on a small screen in the action bar. */
  hint?: ComponentChildren;
  /** Stands in place of the log. */
  moves?: ComponentChildren;
  belowSeats?: ComponentChildren;
  /** The page does not scroll to the move that is shown, which nobody asked for. */
  still?: boolean;
  /** Extra controls for a seat's panel. */
  seatTools?: (seat: number) => ComponentChildren;
}

export function Board(props: Props) {
  const { moment, onMove, bar, waiting, aside, hint, moves, belowSeats, seatTools, ...scene } =
    props;
  const position = onMove ? scene.position : { ...scene.position, legal: [] };
  const choice = useChoice(position, moment, (move) => onMove?.(move));
  useKeys(choice);
  useKeptFocus();
  const follows = !props.still;
  const shown = scene.shown?.move;
  useEffect(() => {
    if (follows) document.querySelector(".shown")?.scrollIntoView({ block: "nearest" });
  }, [shown, follows]);
  return (
    <BoardContext value={{ ...scene, position, choice }}>
      <Motion view={position.view} steps={scene.log.length}>
        <main class={`board seats-${scene.seats.length}`} data-steps={scene.log.length}>
          <h1 class="unseen">The table</h1>
          <Bank />
          <Market />
          <Hand />
          <Nobles />
          <section class="action-bar panel" aria-label="Your move" tabIndex={-1}>
            {hint}
            {bar || <ActionBar waiting={waiting} />}
          </section>
          <div class="seats">
            <Players tools={seatTools} />
            {position.view.rules.solo && <SoloPanel />}
            {belowSeats}
          </div>
          <div class="side">
            {aside && <div class="aside">{aside}</div>}
            {hint}
            {moves ?? <Log />}
          </div>
          <Announcer />
        </main>
      </Motion>
    </BoardContext>
  );
}

function Announcer() {
  const { log, seats, position } = useBoard();
  const turn = turnsOf(log).at(-1);
  const yours = position.legal.length > 0 && position.view.step === "action";
  return (
    <p class="unseen" aria-live="polite" aria-atomic="true">
      {turn && `${moverOf(seats, turn[0])} ${tellTurn(turn)}. `}
      {yours && `${whose(seats, position.view.to_move ?? 0)} turn.`}
    </p>
  );
}
