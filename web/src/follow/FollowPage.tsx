import { useEffect, useState } from "preact/hooks";
import { post } from "../api/client";
import type { Line } from "../api/types";
import { useLoader } from "../api/useLoader";
import { Loading } from "../ui/Notice";
import { useTitle } from "../ui/useTitle";
import { FollowBoard } from "./FollowBoard";
import { FollowSetup } from "./FollowSetup";
import { useFollowed } from "./useFollowed";
import "./follow.css";

/** A game on cardboard, entered as it is played. */
export function FollowPage() {
  useTitle("A real table");
  const [followed, setFollowed] = useFollowed();
  const [line, setLine] = useState<Line>();
  const { load, failure, wait } = useLoader();
  const unread = line ? undefined : followed?.record;
  useEffect(() => {
    if (unread) load(() => post<Line>("/analysis/record", new Blob([unread])), setLine);
  }, [unread, load]);

  const isBroken = failure && !failure.retry;
  if (!followed || isBroken) return <FollowSetup onStart={(record) => setFollowed({ record })} />;
  if (!line) return <Loading failure={failure} wait={wait} />;
  return (
    <FollowBoard
      line={line}
      followed={followed}
      onNote={(note) => setFollowed({ ...followed, ...note })}
      onLine={(next) => (setLine(next), setFollowed({ record: next.record, kept: followed.kept }))}
      onNew={() => (setLine(undefined), setFollowed(null))}
    />
  );
}
