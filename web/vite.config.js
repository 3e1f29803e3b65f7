import { defineConfig } from "vite";

export default defineConfig({
  build: {
    outDir: "../src/splendor/server/static",
    emptyOutDir: true,
    modulePreload: false,
    license: { fileName: "assets/licences.txt" },
  },
  server: { proxy: { "/api": { target: "http://localhost:8000", ws: true } } },
});
