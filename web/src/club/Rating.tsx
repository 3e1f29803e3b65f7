import type { Me, PlayerPage, Rated } from "../api/types";
import { useFetched } from "../api/useFetched";

export function Rating({ rating, provisional }: Rated) {
  return (
    <>
      {rating}
      {provisional && <span title="Provisional">?</span>}
    </>
  );
}

export function Provisional() {
  return (
    <p class="quiet small">
      A rating with ? is provisional: it is still too uncertain to be ranked. It settles within
      about 60 games, and wins against players who have never won do not help.
    </p>
  );
}

/** It keeps its line from the start, so that nothing moves when the figure comes. */
export function OwnRating() {
  const id = useFetched<Me>("/me").value?.player?.id;
  return <p class="quiet">Rated. {id && <RatingOf id={id} />}</p>;
}

function RatingOf({ id }: { id: string }) {
  const { value } = useFetched<PlayerPage>(`/players/${id}`);
  return value ? (
    <a href={`/players/${id}`}>
      Your rating is now {value.rating}
      {value.provisional && " (provisional)"}
    </a>
  ) : null;
}
