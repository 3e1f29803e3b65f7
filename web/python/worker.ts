/** Both workers begin here. The page's first message says which of the two this one is. */

import type { Cause, FromWorker, Start, ToServer } from "../src/device/protocol";
import { linkTo, runJobs } from "./jobs";
import { startPython } from "./python";
import { forgetSnapshot } from "./snapshot";
import { Store } from "./store";

const tell = (message: FromWorker) => postMessage(message);
const stop = (cause: Cause, detail: unknown = "") =>
  tell({ type: "stopped", cause, detail: String(detail) });

const queued: ToServer[] = [];
let receive = (message: ToServer) => void queued.push(message);

onmessage = ({ data }: MessageEvent<Start | ToServer>) => {
  if (data.type !== "start") receive(data);
  else start(data).catch((error: unknown) => stop("python", error));
};

async function start({ role, runtime, peer }: Start) {
  const python = await startPython(runtime, {
    onProgress: (share) => tell({ type: "progress", share }),
    onCrash: (error) => stop("python", error),
  });
  if (role === "engine") {
    runJobs(peer, python.run_job, (error) => stop("python", error));
    return tell({ type: "ready" });
  }
  const store = new Store(new URL("..", runtime).pathname, () => stop("replaced"));
  let pages: Uint8Array[];
  try {
    pages = await store.takeOver();
  } catch (error) {
    return stop((error as Error).name === "VersionError" ? "newer" : "storage", error);
  }
  const cause = await python.serve({
    ...linkTo(peer),
    pages: () => pages.splice(0),
    async save(pages, count) {
      const failure = await store.save(pages, count);
      // The games matter more than a quick start.
      const hasMadeRoom = failure === "full" && (await forgetSnapshot(runtime));
      return hasMadeRoom ? store.save(pages, count) : failure;
    },
    post(message) {
      tell("body" in message ? { ...message, body: new Uint8Array(message.body).buffer } : message);
    },
    listen(listener) {
      receive = listener;
      tell({ type: "ready" });
      queued.splice(0).forEach((message) => listener(message));
    },
  });
  stop(cause);
}
