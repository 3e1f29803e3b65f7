export default {
  forbidden: [
    { name: "file-cycle", severity: "error", from: {}, to: { circular: true } },
    { name: "folder-cycle", severity: "error", scope: "folder", from: {}, to: { circular: true } },
  ],
  options: { includeOnly: "^src/", tsPreCompilationDeps: true },
};
