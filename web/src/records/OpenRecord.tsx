import type { Line } from "../analysis/types";
import { post } from "../api/client";
import { useRequest } from "../api/useRequest";
import { Icon } from "../art/Icon";
import { navigate } from "../router";
import { FileButton } from "../ui/FileButton";
import { showError } from "../ui/Toasts";
import { pathTo } from "./links";

/** Opens a record on the analysis board. Without `text`, it is a tool of the top bar. */
export function OpenRecord({ text }: { text?: string }) {
  const { send, busy } = useRequest();
  const open = (file: File) =>
    send(
      () => post<Line>("/analysis/record", file),
      (line) => navigate(pathTo(line.record, line.from_position ? line.log.length : 0)),
      showError,
    );
  return (
    <FileButton
      class={text ? "button" : "button plain"}
      title="Open the record of a game: a .splendor file"
      disabled={busy}
      onFile={open}
    >
      <Icon name="file" />
      {text ?? <span class="wide-only">Open</span>}
    </FileButton>
  );
}
