import { useEffect } from "preact/hooks";
import { post } from "../api/client";
import type { Table } from "../api/types";
import { Loading, Notice } from "../ui/Notice";
import { showError } from "../ui/Toasts";
import { LiveGame } from "./LiveGame";
import { Lobby } from "./Lobby";
import { useLiveTable } from "./useLiveTable";
import "./table.css";

export function TablePage({ id }: { id: string }) {
  const { table, online, gone, accept, act, play } = useLiveTable(id);

  useEffect(() => {
    function claimSeat() {
      const key = new URLSearchParams(location.hash.slice(1)).get("seat");
      if (!key) return;
      history.replaceState(null, "", location.pathname); // The key is no link to pass on.
      post<Table>(`/tables/${id}/claim`, { key }).then(accept, showError);
    }
    claimSeat();
    addEventListener("hashchange", claimSeat);
    return () => removeEventListener("hashchange", claimSeat);
  }, [id, accept]);

  if (gone)
    return (
      <Notice title="There is no such table">It was deleted, or the link is incomplete.</Notice>
    );
  return (
    <>
      {!table ? (
        <Loading />
      ) : table.position ? (
        <LiveGame table={table} position={table.position} act={act} play={play} />
      ) : (
        <Lobby table={table} act={act} />
      )}
      {!online && (
        <div class="banner" role="alert">
          Connection lost. Trying again…
        </div>
      )}
    </>
  );
}
