import { Wait } from "../ui/Notice";
import { capital } from "../words";
import type { Hinting } from "./useHint";

export function HintCard({ hinting: { hint, wait } }: { hinting: Hinting }) {
  return (
    <section class="hint panel" role="status" aria-label="Hint">
      {hint ? (
        <>
          <h2>{capital(hint.deed)}</h2>
          <p>{hint.reason}</p>
          <small>Found without looking at the decks. The game counts as assisted.</small>
        </>
      ) : (
        <Wait>{wait || "Thinking…"}</Wait>
      )}
    </section>
  );
}
