import { useEffect, useRef, useState } from "preact/hooks";
import { cardOf } from "../api/about";
import { isShared } from "../api/seats";
import type { Position, Table } from "../api/types";
import { Board } from "../board/Board";
import { Prompt } from "../board/Prompt";
import { SoundSwitch, playSound } from "../board/sound";
import { Status } from "../board/Status";
import { DealNote } from "../solo/DealNote";
import { ShareDeal } from "../solo/SharedDeal";
import { Confirm, Dialog } from "../ui/Dialog";
import { Tool, TopBar } from "../ui/TopBar";
import { useTitle } from "../ui/useTitle";
import { HintCard } from "./HintCard";
import { Result } from "./Result";
import { SeatBotDialog } from "./SeatBotDialog";
import { Invitation, TransferSeat } from "./Share";
import { useHint } from "./useHint";
import type { Act, Play } from "./useLiveTable";

/** The position without its viewer's blind reserves, for while a shared device changes hands. */
function withBlindCardsHidden(position: Position): Position {
  const players = position.view.players.map((player) => ({
    ...player,
    reserved: player.reserved.map((card, i) =>
      player.blind[i] && card > 0 ? -cardOf(card).level : card,
    ),
  }));
  return { ...position, legal: [], view: { ...position.view, players } };
}

interface Props {
  table: Table;
  position: Position;
  act: Act;
  play: Play;
}

export function LiveGame({ table, position, act, play }: Props) {
  const { seats, version } = table;
  const { view } = position;
  const [dialog, setDialog] = useState<"share" | "resign">();
  const [seatForBot, setSeatForBot] = useState<number>();
  const [uncovered, setUncovered] = useState(-1);
  const answered = useRef(-1);
  const hinting = useHint(table);

  const myTurn = position.legal.length > 0;
  const helped = hinting.busy || !!hinting.hint;
  const shared = isShared(seats);
  const secrets = shared && view.seat !== null && view.players[view.seat].blind.includes(true);
  const covered = secrets && uncovered !== view.turn;
  useTitle(
    view.over ? "Game over" : myTurn ? "● Your turn" : `${seats[view.to_move ?? 0].name} to move`,
  );
  useEffect(() => {
    if (myTurn && table.kind === "link") playSound("turn");
  }, [myTurn, table.kind]);

  /** A double click must not send a second answer to the same position. */
  async function answer(send: () => Promise<void>) {
    if (answered.current === version) return;
    answered.current = version;
    await send();
    answered.current = -1;
  }

  const passDevice = covered && (
    <>
      <Prompt title={`Pass the device to ${seats[view.seat ?? 0].name}`} due>
        A blind reserve is hidden.
      </Prompt>
      <button class="button primary" onClick={() => setUncovered(view.turn)}>
        Show my cards
      </button>
    </>
  );
  const close = () => setDialog(undefined);

  return (
    <>
      <TopBar status={<Status position={position} assisted={table.assisted} />}>
        {!view.over && view.seat !== null && (
          <>
            {["solo", "bots"].includes(table.kind) && (
              <>
                <Tool
                  icon="hint"
                  text="Hint"
                  tip="The best bot’s move. It marks the game as assisted."
                  disabled={!myTurn || helped}
                  onClick={hinting.ask}
                />
                <Tool
                  icon="undo"
                  text="Undo"
                  tip="Take back your turn. It marks the game as assisted."
                  disabled={!table.can_undo}
                  onClick={() => answer(() => act("undo", { version }))}
                />
              </>
            )}
            <Tool icon="flag" text="Resign" onClick={() => setDialog("resign")} />
          </>
        )}
        <Tool
          icon="link"
          text={table.watchers ? `Share (${table.watchers} watching)` : "Share"}
          onClick={() => setDialog("share")}
        />
        <SoundSwitch />
      </TopBar>
      <Board
        position={covered ? withBlindCardsHidden(position) : position}
        seats={seats}
        log={table.log}
        moment={version}
        onMove={({ move }) => answer(() => play(move, version))}
        bar={view.over ? <Result table={table} position={position} /> : passDevice}
        shown={hinting.hint?.move}
        aside={helped && <HintCard hinting={hinting} />}
        belowSeats={table.deal && <DealNote deal={table.deal} />}
        seatTools={(seat) =>
          table.host &&
          !view.over &&
          !seats[seat].present &&
          !seats[seat].mine && (
            <button
              class="button"
              aria-label={`Hand the seat of ${seats[seat].name} to a bot`}
              onClick={() => setSeatForBot(seat)}
            >
              Use a bot
            </button>
          )
        }
      />
      {dialog === "share" && (
        <Dialog title="Share this table" onClose={close}>
          <Invitation table={table} />
          <TransferSeat table={table} />
          {table.deal && <ShareDeal deal={table.deal} />}
        </Dialog>
      )}
      {dialog === "resign" && view.seat !== null && (
        <Confirm
          title={shared ? `Resign for ${seats[view.seat].name}?` : "Resign?"}
          action="Resign"
          onClose={close}
          onConfirm={() => act("resign", { seat: view.seat })}
        >
          <p>
            {seats.length > 2
              ? "A bot takes the seat, and the game goes on."
              : "The game ends as a loss."}
          </p>
        </Confirm>
      )}
      {seatForBot !== undefined && (
        <SeatBotDialog
          table={table}
          seat={seatForBot}
          act={act}
          onClose={() => setSeatForBot(undefined)}
        />
      )}
    </>
  );
}
