import { useCallback, useEffect, useState } from "preact/hooks";
import { useLoader } from "../api/useLoader";
import { OpenRecord } from "../records/OpenRecord";
import { Loading } from "../ui/Notice";
import { TopBar } from "../ui/TopBar";
import { useTitle } from "../ui/useTitle";
import { AnalysisBoard } from "./AnalysisBoard";
import { restorePlace } from "./restore";
import type { Place } from "./useLines";

/** A new object for each visit, since the same address may come again. */
const visit = () => ({ hash: location.hash });

/** The game of a finished table, or the one in the link. */
export function AnalysisPage({ table }: { table?: string }) {
  useTitle("Analysis");
  const [source, setSource] = useState(visit);
  const [state, setState] = useState<{ source?: object; place?: Place }>({});
  const { load, failure, wait } = useLoader();
  const follow = useCallback(() => setSource(visit()), []);
  useEffect(() => {
    // The router takes no notice of the hash, which holds the record.
    addEventListener("popstate", follow);
    return () => removeEventListener("popstate", follow);
  }, [follow]);
  useEffect(() => {
    if (!table && !source.hash) return;
    load(
      () => restorePlace(table),
      (place) => setState({ source, place }),
    );
  }, [table, source, load]);

  if (!table && !source.hash) return <Welcome onOpen={follow} />;
  const { place } = state.source === source ? state : {};
  return place ? (
    <AnalysisBoard opened={place} table={table} onOpen={follow} />
  ) : (
    <Loading failure={failure} wait={wait} />
  );
}

function Welcome({ onOpen }: { onOpen: () => void }) {
  return (
    <>
      <TopBar />
      <main class="page narrow panel rows">
        <h1>Analysis</h1>
        <p>See the best moves with their chances, try other lines, and play on against a bot.</p>
        <a href="/editor" class="button primary">
          Set up a position
        </a>
        <a href="/follow" class="button">
          Follow a real table
        </a>
        <OpenRecord text="Open a record…" onOpen={onOpen} />
        <p class="quiet small">
          That also opens a game from Board Game Arena: show its replay there, and save the page as
          HTML.
        </p>
        <a href="/games" class="button">
          Choose one of your games
        </a>
      </main>
    </>
  );
}
