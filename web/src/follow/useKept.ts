import { useEffect, useRef } from "preact/hooks";
import { post, remove } from "../api/client";
import type { Line, Table } from "../api/types";
import { useLoader } from "../api/useLoader";
import type { Followed } from "./useFollowed";

/** Puts a finished game under Your games. If it is corrected later, it takes its own place. */
export function useKept(
  line: Line,
  kept: Followed["kept"],
  onKept: (now: Followed["kept"]) => void,
) {
  const { load, drop, failure } = useLoader();
  const latest = useRef(onKept);
  latest.current = onKept;
  const due = line.verdict && kept?.record !== line.record ? line.record : undefined;
  const outdated = kept?.table;
  useEffect(() => {
    if (!due) return drop();
    load(
      () => post<Table>("/records", new Blob([due])),
      ({ id }) => {
        latest.current({ table: id, record: due });
        if (outdated) remove(`/tables/${outdated}`).catch(() => "It may be gone already.");
      },
    );
  }, [due, outdated, load, drop]);
  return { table: line.verdict && !due ? kept?.table : undefined, failure };
}
