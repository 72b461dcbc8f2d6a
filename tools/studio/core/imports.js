// The JavaScript side of channel.h. src/wasm/serve.ts supplies `host`.
addToLibrary({
  studio_attach: (data, size) => Module.host.attach(HEAPU8.slice(data, data + size)),

  studio_send__deps: ["$UTF8ToString"],
  studio_send: (json) => Module.host.send(UTF8ToString(json)),

  studio_receive__deps: ["$stringToNewUTF8"],
  studio_receive__async: true,
  studio_receive: () =>
    Asyncify.handleSleep((wake) => Module.host.receive((json) => wake(stringToNewUTF8(json)))),
});
