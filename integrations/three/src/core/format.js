/**
 * C's vsnprintf, for what the library's messages use: no flags and no widths.
 * @param {import("./heap.js").Heap} heap
 * @param {number} to
 * @param {number} room
 * @param {number} pattern
 * @param {number} next the address of the arguments, each of which is aligned to its size
 */
export function format(heap, to, room, pattern, next) {
  const { ints, doubles } = heap.views;
  const text = heap.text(pattern).replace(/%(?:\.(\d+))?[lz]?(.)/g, (_, digits, kind) => {
    if (kind === "%") {
      return kind;
    }
    if (kind === "f" || kind === "g") {
      next += 8 + (next % 8);
      const real = doubles[next / 8 - 1];
      return kind === "f" ? real.toFixed(digits ?? 6) : String(Number(real.toPrecision(digits ?? 6)));
    }
    const whole = ints[(next += 4) / 4 - 1];
    if (kind === "s" || kind === "c") {
      return kind === "c" ? String.fromCharCode(whole) : heap.text(whole).slice(0, digits);
    }
    return (kind === "d" ? whole : whole >>> 0).toString(kind === "X" ? 16 : 10).toUpperCase();
  });
  heap.setText(to, room, text);
  return text.length;
}
