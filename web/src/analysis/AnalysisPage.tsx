import { useEffect, useState } from "preact/hooks";
import { get, post } from "../api/client";
import { useRequest } from "../api/useRequest";
import { Link, useTitle } from "../router";
import { Loading } from "../ui/Notice";
import { TopBar } from "../ui/TopBar";
import { AnalysisBoard } from "./AnalysisBoard";
import { recordIn } from "./links";
import { OpenFile } from "./OpenFile";
import type { Line } from "./types";

const address = () => ({ hash: location.hash, search: location.search });

/** The game of a finished table, or the one in the link. */
export function AnalysisPage({ table }: { table?: string }) {
  useTitle("Analysis");
  const [source, setSource] = useState(address);
  const [state, setState] = useState<{ source?: object; line?: Line; error?: string }>({});
  const { send, wait } = useRequest();
  useEffect(() => {
    const follow = () => setSource(address());
    addEventListener("popstate", follow);
    return () => removeEventListener("popstate", follow);
  }, []);
  useEffect(() => {
    if (!table && !source.hash) return;
    send(
      async () =>
        table
          ? get<Line>(`/tables/${table}/analysis`)
          : post<Line>("/analysis/record", await recordIn(source.hash)),
      (line) => setState({ source, line }),
      (error) => setState({ source, error: error.message }),
    );
  }, [table, source, send]);

  if (!table && !source.hash) return <Welcome />;
  const { line, error } = state.source === source ? state : {};
  if (!line) return <Loading error={error} wait={wait} />;
  const asked = parseInt(new URLSearchParams(source.search).get("at") ?? "") || 0;
  const start = Math.max(0, Math.min(line.log.length, asked));
  return <AnalysisBoard opened={line} start={start} table={table} />;
}

function Welcome() {
  return (
    <>
      <TopBar />
      <main class="page narrow panel rows">
        <h1>Analysis</h1>
        <p>See the best moves with their chances, try other lines, and play on against a bot.</p>
        <Link to="/editor" class="button primary">
          Set up a position
        </Link>
        <OpenFile text="Open a record…" />
        <Link to="/games" class="button">
          Choose one of your games
        </Link>
      </main>
    </>
  );
}
