declare const quickjs: WebAssembly.Module;
export default quickjs;
