/**
 * Carries the engine's jobs between the two workers, one at a time.
 *
 * A busy worker hears no message, and shared memory needs headers that a static host may not send.
 * So each job comes with the address of a blob. The job reads the blob now and then, and it is told
 * to stop by revoking that address.
 */

interface Job {
  pickle: Uint8Array;
  flag: string;
}

export interface Link {
  run(pickle: Uint8Array): Promise<Uint8Array>;
  stop(): void;
}

export type RunJob = (pickle: Uint8Array, isStopped: () => boolean) => Uint8Array;

const CHECK_MS = 50;

const newFlag = () => URL.createObjectURL(new Blob(["go on"]));

export function linkTo(engine: MessagePort): Link {
  let flag = "";
  const stop = () => URL.revokeObjectURL(flag);
  const run = (pickle: Uint8Array) =>
    new Promise<Uint8Array>((resolve) => {
      engine.onmessage = ({ data }: MessageEvent<Uint8Array>) => {
        stop();
        resolve(data);
      };
      engine.postMessage({ pickle, flag: (flag = newFlag()) } satisfies Job);
    });
  return { run, stop };
}

export function runJobs(server: MessagePort, runJob: RunJob, onCrash: (error: unknown) => void) {
  const canReadFlags = canRead(newFlag()); // If it cannot, every job runs to its end.
  server.onmessage = ({ data: { pickle, flag } }: MessageEvent<Job>) => {
    let checked = performance.now();
    let isStopped = false;
    function check() {
      if (canReadFlags && !isStopped && performance.now() - checked > CHECK_MS) {
        isStopped = !canRead(flag);
        checked = performance.now();
      }
      return isStopped;
    }
    try {
      server.postMessage(runJob(pickle, check));
    } catch (error) {
      onCrash(error);
    }
  };
}

function canRead(address: string) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}
