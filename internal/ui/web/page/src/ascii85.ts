const firstDigit = "!".charCodeAt(0);

/** Five digits stand for four bytes, and "z" for four zeros. The last group may be short. */
export function decodeAscii85(text: string): Uint8Array<ArrayBuffer> {
  const digits = text.replaceAll("z", "!!!!!");
  const groups = Math.ceil(digits.length / 5);
  const padded = new TextEncoder().encode(digits.padEnd(groups * 5, "u"));
  const words = new DataView(new ArrayBuffer(groups * 4));
  for (let group = 0; group < groups; group++) {
    let word = 0;
    for (let i = group * 5; i < group * 5 + 5; i++) {
      word = word * 85 + (padded[i] ?? 0) - firstDigit;
    }
    words.setUint32(group * 4, word);
  }
  return new Uint8Array(words.buffer, 0, digits.length - groups);
}
