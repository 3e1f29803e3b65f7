import { useEffect, useState } from "preact/hooks";
import { useRequest } from "../api/useRequest";
import { OpenRecord } from "../records/OpenRecord";
import { Link, useTitle } from "../router";
import { Loading } from "../ui/Notice";
import { TopBar } from "../ui/TopBar";
import { AnalysisBoard } from "./AnalysisBoard";
import { restorePlace } from "./restore";
import type { Place } from "./useLines";

/** A new object for each visit, since the same address may come again. */
const visit = () => ({ hash: location.hash });

/** The game of a finished table, or the one in the link. */
export function AnalysisPage({ table }: { table?: string }) {
  useTitle("Analysis");
  const [source, setSource] = useState(visit);
  const [state, setState] = useState<{ source?: object; place?: Place; error?: string }>({});
  const { send, wait } = useRequest();
  useEffect(() => {
    const follow = () => setSource(visit());
    addEventListener("popstate", follow);
    return () => removeEventListener("popstate", follow);
  }, []);
  useEffect(() => {
    if (!table && !source.hash) return;
    send(
      () => restorePlace(table),
      (place) => setState({ source, place }),
      (error) => setState({ source, error: error.message }),
    );
  }, [table, source, send]);

  if (!table && !source.hash) return <Welcome />;
  const { place, error } = state.source === source ? state : {};
  return place ? (
    <AnalysisBoard opened={place} table={table} />
  ) : (
    <Loading error={error} wait={wait} />
  );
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
        <OpenRecord text="Open a record…" />
        <Link to="/games" class="button">
          Choose one of your games
        </Link>
      </main>
    </>
  );
}
