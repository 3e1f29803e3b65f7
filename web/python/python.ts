/** Starts Pyodide, from the snapshot of an earlier start if there is one. */

import { parseTarGzip } from "nanotar";
import type { Cause, FromWorker, ToServer } from "../src/device/protocol";
import type { Link, RunJob } from "./jobs";
import { forgetSnapshot, keepSnapshot, storedSnapshot } from "./snapshot";
import type { Store } from "./store";

/** These are the functions of `splendor/site/browser/workers.py`. */
interface Python {
  serve(host: Host): Promise<Cause>;
  run_job: RunJob;
}

interface Host extends Link {
  pages(): Uint8Array[];
  save: Store["save"];
  post(message: FromWorker): void;
  listen(listener: (message: ToServer) => undefined): void;
}

interface Listeners {
  onProgress(share: number): void;
  onCrash(error: unknown): void;
}

/** Pyodide is not installed with the page, so the parts of it that we use are declared here. */
interface Pyodide {
  runPython(code: string): unknown;
  pyimport(module: string): unknown;
  makeMemorySnapshot(): Uint8Array<ArrayBuffer>;
  _module: Emscripten;
  _api: { on_fatal: (error: unknown) => void };
}

interface Emscripten {
  FS: {
    mkdirTree(path: string): void;
    writeFile(path: string, data: Uint8Array, options: { canOwn: boolean }): void;
  };
  loadDynamicLibrary(path: string, flags: object, scope: object): void;
  wasmTable: WebAssembly.Table;
  HEAP8: Int8Array;
  growMemory(bytes: number): void;
  /** With 0, this returns the end of the memory that is in use. */
  _sbrk(more: number): number;
}

const PACKAGES = "/packages";

export async function startPython(runtime: string, listeners: Listeners): Promise<Python> {
  acceptAnyContentType(listeners.onCrash);
  const [files, snapshot] = await Promise.all([packagesIn(runtime), storedSnapshot(runtime)]);
  listeners.onProgress(0.2);
  let loaded = snapshot && (await load(runtime, files, snapshot.memory).catch(console.warn));
  if (!loaded || loaded.layout !== snapshot?.layout) {
    await forgetSnapshot(runtime);
    loaded = await load(runtime, files);
    listeners.onProgress(0.4);
    loaded.pyodide.runPython("from splendor.site.browser.preload import preload; preload()");
    listeners.onProgress(0.9);
    await keepSnapshot(runtime, { memory: usedMemory(loaded.pyodide), layout: loaded.layout });
  }
  loaded.pyodide._api.on_fatal = listeners.onCrash;
  return loaded.pyodide.pyimport("splendor.site.browser.workers") as Python;
}

function usedMemory(pyodide: Pyodide) {
  const unused = pyodide._module.HEAP8.length - pyodide._module._sbrk(0);
  const snapshot = pyodide.makeMemorySnapshot();
  return snapshot.subarray(0, snapshot.length - unused);
}

type Files = Awaited<ReturnType<typeof packagesIn>>;

async function packagesIn(runtime: string) {
  const response = await fetch(`${runtime}packages.bin`);
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}.`);
  return parseTarGzip(await response.arrayBuffer());
}

/**
 * A snapshot holds the data of compiled modules such as NumPy's, but not their code. So that code
 * is loaded before Python starts, which puts it at the same addresses with and without a snapshot.
 * `layout` says where it ended, and a snapshot is used only if that is the same.
 */
async function load(runtime: string, files: Files, memory?: Uint8Array) {
  const [{ loadPyodide }, { default: createModule }] = await Promise.all([
    import(/* @vite-ignore */ `${runtime}pyodide.js`),
    import(/* @vite-ignore */ `${runtime}pyodide.asm.js`),
  ]);
  const [standardLibrary, ...packages] = files;
  const stdLibURL = URL.createObjectURL(new Blob([standardLibrary.data as BlobPart]));
  let layout = "";
  function beforePython(this: Emscripten) {
    for (const { name, data = new Uint8Array() } of packages) {
      const path = `${PACKAGES}/${name}`;
      this.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      this.FS.writeFile(path, data, { canOwn: true });
      if (name.endsWith(".so")) this.loadDynamicLibrary(path, { nodelete: true }, {});
    }
    layout = `${this.wasmTable.length} ${this._sbrk(0)}`;
    if (memory && memory.length > this.HEAP8.length) this.growMemory(memory.length);
  }
  const pyodide: Pyodide = await loadPyodide({
    indexURL: runtime,
    stdLibURL,
    env: { PYTHONPATH: PACKAGES, PYTHONOPTIMIZE: "2", PYTHONDONTWRITEBYTECODE: "1" },
    createPyodideModule: (settings: object) =>
      createModule(Object.assign(settings, { onRuntimeInitialized: beforePython })),
    _makeSnapshot: !memory,
    _loadSnapshot: memory,
  });
  URL.revokeObjectURL(stdLibURL);
  return { pyodide, layout };
}

/** Pyodide would wait for ever if its code has the wrong content type, or cannot be compiled. */
function acceptAnyContentType(onCrash: Listeners["onCrash"]) {
  WebAssembly.instantiateStreaming = async (response, imports) => {
    try {
      return await WebAssembly.instantiate(await (await response).arrayBuffer(), imports);
    } catch (error) {
      onCrash(error);
      throw error;
    }
  };
}
