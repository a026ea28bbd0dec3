import "@axis/core/search/disk/worker";
