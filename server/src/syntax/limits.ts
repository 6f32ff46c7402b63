/** Crawlers ignore everything past this many bytes. */
export const maxReadBytes = 512_000;

/** Google keeps this many bytes of a line. */
export const maxLineBytes = 16_663;

/** Robots Lens refuses larger input. */
export const maxInputBytes = 32 * 1024 * 1024;

/** How many UTF-16 units of `text` fit in `bytes` bytes of UTF-8. */
export function lengthWithin(text: string, bytes: number): number {
  if (text.length * 3 <= bytes) return text.length;
  return new TextEncoder().encodeInto(text, new Uint8Array(bytes)).read;
}
