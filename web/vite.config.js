import { defineConfig } from "vite";

export default defineConfig({
  build: {
    outDir: "../src/splendor/server/static",
    emptyOutDir: true,
    modulePreload: false,
    license: { fileName: "assets/licences.txt" },
  },
  server: { proxy: { "/api": { target: "http://127.0.0.1:7753", ws: true } } },
});
