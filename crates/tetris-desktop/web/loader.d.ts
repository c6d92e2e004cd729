// What page.js uses of miniquad's gl.js, and of browsers beyond TypeScript's own types.

declare const canvas: HTMLCanvasElement;
declare const importObject: WebAssembly.Imports;
declare const wasm_exports: { run_unseen(): void };
declare const wasm_memory: WebAssembly.Memory;
declare function load(url: string): void;

interface Navigator {
  /** Only Chromium has this. */
  keyboard?: { getLayoutMap(): Promise<Map<string, string>> };
}
