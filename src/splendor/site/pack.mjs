// Runs packing.py in Pyodide, because only the browser's own Python can make its bytecode.
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [pyodideFolder, packages, ours, out] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(pyodideFolder, "pyodide.mjs")));
// The last two leave docstrings and column numbers out of the bytecode, which makes it smaller.
const env = { PYTHONPATH: "/ours:/packages", PYTHONOPTIMIZE: "2", PYTHONNODEBUGRANGES: "1" };
const pyodide = await loadPyodide({ env });
for (const [place, root] of Object.entries({ packages, ours, out })) {
  pyodide.FS.mkdir(`/${place}`);
  pyodide.FS.mount(pyodide.FS.filesystems.NODEFS, { root }, `/${place}`);
}
try {
  await pyodide.runPythonAsync(`
import importlib, sys
importlib.invalidate_caches()
sys.dont_write_bytecode = False
from splendor.site.browser.preload import preload
preload()
from splendor.site.packing import pack
await pack()
`);
  process.exit(0);
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
