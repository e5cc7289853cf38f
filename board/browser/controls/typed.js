// @ts-check
// A typed number, judged at once: an answer that had to travel could land after the next tap.

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const THOUSANDS = /^[+-]?[1-9]\d{0,2},\d{3}$/;

/**
 * The values that a text may stand for and that the slider allows. More than one is ambiguous.
 * @param {string} text
 * @param {{low: number, high: number, zero?: boolean, integer?: boolean}} slider
 */
export function readings(text, {low, high, zero, integer}) {
  // A Chinese keyboard writes wide digits and its own full stop, and some keypads have only a comma.
  const plain = text.replace(/[！-～]/g, (wide) => wide.normalize("NFKC")).trim().replace("−", "-").replace("。", ".");
  const ways = [plain.replace(",", "."), ...(THOUSANDS.test(plain) ? [plain.replace(",", "")] : [])];
  return ways
    .filter((way) => NUMBER.test(way))
    .map(Number)
    .filter((value) => (low <= value && value <= high) || (zero && value === 0))
    .filter((value) => !integer || Number.isInteger(value));
}
