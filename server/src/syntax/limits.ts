/** Crawlers ignore everything past this many bytes. */
export const maxReadBytes = 512_000;

/** Google keeps this many bytes of a line. */
export const maxLineBytes = 16_663;

/** Robots Lens refuses larger input. */
export const maxInputBytes = 32 * 1024 * 1024;

/** Text beyond what crawlers read and this many lines more is kept but not parsed, which bounds the memory. */
const maxUnreadLines = 150_000;

export function parsedPartOf(text: string): string {
  if (text.length <= maxReadBytes) return text;
  const lineBreak = /\r\n?|\n/g;
  lineBreak.lastIndex = maxReadBytes;
  for (let lines = 0; lines < maxUnreadLines; lines++) if (!lineBreak.test(text)) return text;
  return text.slice(0, lineBreak.lastIndex);
}

/** How many UTF-16 units of `text` fit in `bytes` bytes of UTF-8. */
export function lengthWithin(text: string, bytes: number): number {
  if (text.length * 3 <= bytes) return text.length;
  return new TextEncoder().encodeInto(text, new Uint8Array(bytes)).read;
}
