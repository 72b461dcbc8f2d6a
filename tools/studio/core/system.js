// What the libraries link that Emscripten lacks. There is no ffmpeg to start, so this is ENOENT.
addToLibrary({ posix_spawnp: () => 44 });
