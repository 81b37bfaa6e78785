// scripts/npm makes compiled.js from what Emscripten puts out.

export type Native = Record<string, (...numbers: number[]) => number>;

export interface Runtime {
    HEAPU8: Uint8Array;
    HEAPU32: Uint32Array;
    UTF8ToString(address: number): string;
    addFunction(callback: (address: number) => number | void, signature: string): number;
}

/** In base 64. */
export const WASM: string;
export function start(settings: object): Runtime & Native;
