import { useState } from "preact/hooks";
import type { Table } from "../api/types";
import { Confirm } from "../ui/Dialog";
import { Tool } from "../ui/TopBar";
import type { Hinting } from "./useHint";
import type { Act } from "./useLiveTable";

/** Whether this is a solo game that still counts as a first attempt without help. */
export const isFirstAttempt = ({ deal, assisted }: Table) =>
  !!deal && !deal.retry && !assisted.length;

interface Props {
  table: Table;
  myTurn: boolean;
  hinting: Hinting;
  act: Act;
}

/** Hint and Undo, which ask before they spend a first attempt. */
export function HelpTools({ table, myTurn, hinting, act }: Props) {
  const [asking, setAsking] = useState<keyof typeof helps>();
  const [undoing, setUndoing] = useState(false);
  async function undo() {
    if (undoing) return;
    setUndoing(true);
    await act("undo", { version: table.version });
    setUndoing(false);
  }
  const helps = {
    hint: { title: "Take a hint?", action: "Show the hint", onConfirm: hinting.ask },
    undo: { title: "Undo your turn?", action: "Undo", onConfirm: undo },
  };
  const help = (kind: keyof typeof helps) => () =>
    isFirstAttempt(table) ? setAsking(kind) : helps[kind].onConfirm();
  return (
    <>
      <Tool
        icon="hint"
        text="Hint"
        tip="The best bot’s move. It marks the game as assisted."
        disabled={!myTurn || hinting.busy || !!hinting.hint}
        onClick={help("hint")}
      />
      <Tool
        icon="undo"
        text="Undo"
        tip="Take back your turn. It marks the game as assisted."
        disabled={!table.can_undo}
        onClick={help("undo")}
      />
      {asking && (
        <Confirm {...helps[asking]} onClose={() => setAsking(undefined)}>
          <p>The game is then marked as assisted, and no longer counts as a first attempt.</p>
          {table.deal?.day && (
            <p class="refusal">
              Even a win then counts for no daily streak, and ends one that you have.
            </p>
          )}
        </Confirm>
      )}
    </>
  );
}
