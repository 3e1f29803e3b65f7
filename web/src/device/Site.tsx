/** Runs the page as the static site, with Python in the browser in place of a server. */

import type { ComponentChildren } from "preact";
import { setTransport } from "../api/transport";
import { adaptLinks } from "./links";
import { keepFiles } from "./offline";
import { useStatus } from "./status";
import { deviceTransport, receive } from "./transport";
import { startWorkers } from "./workers";

export function startSite(app: ComponentChildren) {
  setTransport(deviceTransport);
  adaptLinks();
  void keepFiles().then(() => startWorkers(receive));
  return <Site>{app}</Site>;
}

function Site({ children }: { children: ComponentChildren }) {
  const { python } = useStatus();
  return python.stage === "stopped" ? (
    <pre role="alert">
      {python.cause}: {python.detail}
    </pre>
  ) : (
    children
  );
}
