// Stands in for Node's "stream/web", which xz-decompress imports.
export const ReadableStream = globalThis.ReadableStream;
