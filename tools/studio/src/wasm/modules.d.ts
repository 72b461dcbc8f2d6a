// What Emscripten writes. scripts/studio says where to find it.
declare module "emscripten/*" {
  const create: import("./serve").Factory;
  export default create;
}
