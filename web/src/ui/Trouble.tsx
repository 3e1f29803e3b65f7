import type { Failure } from "../api/useLoader";
import { classes } from "./classes";

interface Props {
  failure?: Failure;
  /** Lies over the page, where there is no room to keep for it. */
  floating?: boolean;
}

/** Why a part of a screen is missing, for as long as it is. */
export function Trouble({ failure, floating }: Props) {
  if (!failure) return null;
  return (
    <div class={classes("trouble small", { floating })}>
      <p role="alert">{failure.message}</p>
      {failure.retry && (
        <button type="button" class="button" onClick={failure.retry}>
          Try again
        </button>
      )}
    </div>
  );
}
