import { useLocation } from "preact-iso";
import { post } from "../api/client";
import type { Line } from "../api/types";
import { useRequest } from "../api/useRequest";
import { Icon } from "../art/Icon";
import { FileButton } from "../ui/FileButton";
import { showError } from "../ui/Toasts";
import { pathTo } from "./links";

interface Props {
  /** Without it, this is a tool of the top bar. */
  text?: string;
  /** Called once the address holds the record. The router is silent if it held it before. */
  onOpen?: () => void;
}

/** Opens a record on the analysis board. */
export function OpenRecord({ text, onOpen }: Props) {
  const { route } = useLocation();
  const { send, busy } = useRequest();
  const open = (file: File) =>
    send(
      () => post<Line>("/analysis/record", file),
      (line) => {
        route(pathTo(line.record, line.from_position ? line.log.length : 0));
        onOpen?.();
      },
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
