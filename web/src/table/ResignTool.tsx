import { useState } from "preact/hooks";
import { isShared } from "../api/seats";
import type { Table } from "../api/types";
import { Confirm } from "../ui/Dialog";
import { Tool } from "../ui/TopBar";
import { isFirstAttempt } from "./HelpTools";
import { isBeforeClocks } from "./seating";
import { useLeave } from "./useLeave";
import type { Act } from "./useLiveTable";

function cost(table: Table) {
  if (isBeforeClocks(table))
    return "The clocks have not started, so the game ends and counts for nobody.";
  if (table.seats.length > 2)
    return "It is a loss, whatever the bot that takes the seat achieves. The game goes on.";
  return table.deal?.day && isFirstAttempt(table)
    ? "The game ends as a loss, which ends any daily streak at this level."
    : `The game ends as a ${table.rated ? "rated " : ""}loss.`;
}

/** The way out of a running game. From a rematch that nobody else has joined, it is free. */
export function ResignTool({ table, seat, act }: { table: Table; seat: number; act: Act }) {
  // The seat is the one that was asked about, though the turn may pass meanwhile.
  const [leaver, setLeaver] = useState<number>();
  const leave = useLeave(table.id);
  const { seats } = table;
  const others = seats.filter((other) => !other.held && (!other.bot || other.left));
  const unanswered = others.length > 0 && others.every((other) => other.invited);
  const close = () => setLeaver(undefined);
  return (
    <>
      <Tool icon="flag" text={unanswered ? "Withdraw" : "Resign"} onClick={() => setLeaver(seat)} />
      {leaver === undefined ? null : unanswered ? (
        <Confirm title="Withdraw the rematch?" action="Withdraw" onClose={close} onConfirm={leave}>
          <p>Nobody else has joined, so it counts for nobody.</p>
        </Confirm>
      ) : (
        <Confirm
          title={isShared(seats) ? `Resign for ${seats[leaver].name}?` : "Resign?"}
          action="Resign"
          onClose={close}
          onConfirm={() => act("resign", { seat: leaver })}
        >
          <p>{cost(table)}</p>
        </Confirm>
      )}
    </>
  );
}
