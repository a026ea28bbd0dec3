packages: ["packages/*", "bench"]
allowBuilds:
  better-sqlite3: true
  esbuild: false
# Without this, an install with no terminal aborts when the store has moved.
confirmModulesPurge: false
