import { useState } from "preact/hooks";
import { type ApiError, DAMAGED } from "../api/client";
import type { Table } from "../api/types";
import { onSite } from "../site";
import { Confirm } from "../ui/Dialog";
import { Notice } from "../ui/Notice";
import { useTitle } from "../ui/page";
import { useLeave } from "./seating";

/** Says why a table cannot be shown. `last` is its last state, if the reader saw one. */
export function Gone({ id, error, last }: { id: string; error: ApiError; last?: Table }) {
  useTitle();
  if (error.status === DAMAGED) return <Damaged id={id} cause={error.message} />;
  if (!last)
    return (
      <Notice title="There is no such table">
        {onSite
          ? "It was deleted, or it is stored on another device."
          : "It was deleted, or the link is incomplete."}
      </Notice>
    );
  return last.status === "waiting" || last.seats.some((seat) => seat.invited) ? (
    <Notice title="The table was cancelled">The game counts for nobody.</Notice>
  ) : (
    <Notice title="The table was deleted">It is on no player’s list any more.</Notice>
  );
}

function Damaged({ id, cause }: { id: string; cause: string }) {
  const [asking, setAsking] = useState(false);
  const leave = useLeave(id);
  return (
    <main class="page narrow panel rows">
      <h1>This table is damaged</h1>
      <p>{cause}</p>
      <div class="buttons spread">
        <a class="button primary" href="/">
          Home
        </a>
        <button class="button" onClick={() => setAsking(true)}>
          Delete the table
        </button>
      </div>
      {asking && (
        <Confirm
          title="Delete the table?"
          action="Delete"
          onClose={() => setAsking(false)}
          onConfirm={leave}
        >
          <p>It leaves your list. Your other games and your results stay as they are.</p>
        </Confirm>
      )}
    </main>
  );
}
