import { useRef } from "preact/hooks";
import { post } from "../api/client";
import { useRequest } from "../api/useRequest";
import { Icon } from "../art/Icon";
import { navigate } from "../router";
import { complain } from "../ui/Toasts";
import { pathTo } from "./links";
import type { Line } from "./types";

/** Opens a record on the analysis board. Without `text`, it is a tool of the top bar. */
export function OpenFile({ text }: { text?: string }) {
  const field = useRef<HTMLInputElement>(null);
  const { send, busy } = useRequest();
  function chosen(input: HTMLInputElement) {
    const file = input.files?.[0];
    if (!file) return;
    send(
      () => post<Line>("/analysis/record", file),
      (line) => navigate(pathTo(line.record, line.from_position ? line.log.length : 0)),
      complain,
    );
    input.value = ""; // So that the same file, mended, can be chosen again.
  }
  return (
    <>
      <button
        class={text ? "button" : "button plain"}
        title={text ?? "Open a record"}
        disabled={busy}
        onClick={() => field.current?.click()}
      >
        <Icon name="list" />
        {text ?? <span class="wide-only">Open</span>}
      </button>
      <input ref={field} type="file" hidden onChange={(event) => chosen(event.currentTarget)} />
    </>
  );
}
