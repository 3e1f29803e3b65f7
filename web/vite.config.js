import { defineConfig } from "vite";

export default defineConfig({
  build: {
    outDir: "../src/splendor/server/static",
    emptyOutDir: true,
    modulePreload: false,
    license: { fileName: "assets/licences.txt" },
    rolldownOptions: {
      input: { index: "index.html", "service-worker": "worker/serviceWorker.ts" },
      output: {
        // A service worker's address is its scope, and must never change.
        entryFileNames: ({ name }) => (name === "index" ? "assets/index-[hash].js" : "[name].js"),
      },
    },
  },
  server: { proxy: { "/api": { target: "http://127.0.0.1:7753", ws: true } } },
});
