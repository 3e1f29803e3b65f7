/** Both workers begin here. The page's first message says which of the two this one is. */

import type { Cause, FromWorker, Start, ToServer } from "../src/device/protocol";
import { linkTo, runJobs } from "./jobs";
import { startPython } from "./python";
import { forgetSnapshot } from "./snapshot";
import { Store } from "./store";

const tell = (message: FromWorker) => postMessage(message);
const stop = (cause: Cause, detail: unknown = "") =>
  tell({ type: "stopped", cause, detail: String(detail) });

/** The snapshot may be at fault, so the next start makes a new one. */
async function crash(runtime: string, error: unknown) {
  await forgetSnapshot(runtime);
  stop("python", error);
}

const queued: ToServer[] = [];
let receive = (message: ToServer) => void queued.push(message);

onmessage = ({ data }: MessageEvent<Start | ToServer>) => {
  if (data.type !== "start") receive(data);
  else start(data).catch((error: unknown) => crash(data.runtime, error));
};

async function start({ role, runtime, peer }: Start) {
  const python = await startPython(runtime, {
    onProgress: (share) => tell({ type: "progress", share }),
    onCrash: (error) => void crash(runtime, error),
  });
  if (role === "engine") {
    runJobs(peer, python.run_job, (error) => void crash(runtime, error));
    return tell({ type: "ready" });
  }
  const store = new Store(new URL("..", runtime).pathname, {
    onReplaced: () => stop("replaced"),
    makeRoom: () => forgetSnapshot(runtime), // The games matter more than a quick start.
  });
  let pages: Uint8Array[];
  try {
    pages = await store.takeOver();
  } catch (error) {
    return stop((error as Error).name === "VersionError" ? "newer" : "storage", error);
  }
  const cause = await python.serve({
    ...linkTo(peer),
    pages: () => pages.splice(0),
    save: (pages, count) => store.save(pages, count),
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
