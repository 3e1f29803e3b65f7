import { useLocation } from "preact-iso";
import { useState } from "preact/hooks";
import { post } from "../api/client";
import type { Line, Table } from "../api/types";
import { useRequest } from "../api/useRequest";
import { Icon } from "../art/Icon";
import { Dialog } from "../ui/Dialog";
import { FileButton } from "../ui/FileButton";
import { pathTo } from "./links";

const WEB_PAGE = /^\W*(<(!doctype|html|head|script|!--|\?xml)|from: <saved by)/i;
const LARGEST_MB = 20;

interface Props {
  /** Without it, this is a tool of the top bar. */
  text?: string;
  /** Put a record among the player's games, and not on the analysis board. */
  keeps?: boolean;
  /** Called once the address holds the record. The router is silent if it held it before. */
  onOpen?: () => void;
}

/** Opens a record, or a replay saved from Board Game Arena, which leads to its review. */
export function OpenRecord({ text, keeps, onOpen }: Props) {
  const { route } = useLocation();
  const { send, busy } = useRequest();
  const [refusal, setRefusal] = useState<{ file: string; reason: string }>();

  async function pathFor(file: File) {
    // A server that refuses so much may close the line before its answer is read.
    if (file.size > LARGEST_MB * 1e6) throw new Error(`It is over the limit of ${LARGEST_MB} MB.`);
    const isPage = WEB_PAGE.test((await file.slice(0, 4000).text()).replaceAll("\0", ""));
    if (isPage || keeps) {
      const { id, status } = await post<Table>("/records", file);
      return `/t/${id}${status === "over" ? "/replay" : ""}${isPage ? "?review" : ""}`;
    }
    const line = await post<Line>("/analysis/record", file);
    return pathTo(line.record, line.from_position ? line.log.length : 0);
  }
  const open = (file: File) =>
    send(
      () => pathFor(file),
      (path) => (route(path), onOpen?.()),
      ({ message }) => setRefusal({ file: file.name, reason: message }),
    );

  return (
    <>
      <FileButton
        class={text ? "button" : "button plain"}
        title="Open a .splendor record, or a replay page saved from Board Game Arena"
        disabled={busy}
        onFile={open}
      >
        <Icon name="file" />
        {text ?? <span class="wide-only">Open</span>}
      </FileButton>
      {refusal && (
        <Dialog title="This file did not open" onClose={() => setRefusal(undefined)}>
          <p class="name quiet">{refusal.file}</p>
          <p role="alert">{refusal.reason}</p>
        </Dialog>
      )}
    </>
  );
}
