import { Icon } from "../art/Icon";
import { Wait } from "../ui/Notice";
import { capital } from "../words";
import type { Hinting } from "./useHint";

export function HintCard({ hinting: { hint, close, wait } }: { hinting: Hinting }) {
  return (
    <section class="hint panel" role="status" aria-label="Hint">
      {hint ? (
        <>
          <h2>{capital(hint.deed)}</h2>
          <button class="button plain" aria-label="Close the hint" onClick={close}>
            <Icon name="close" />
          </button>
          <p>{hint.reason}</p>
          <small>Found without looking at the decks. The game counts as assisted.</small>
        </>
      ) : (
        <Wait>{wait || "Thinking…"}</Wait>
      )}
    </section>
  );
}
