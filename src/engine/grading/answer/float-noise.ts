const DECIMAL = /(?<![\d.])\d+\.\d{8,}(?!\d|\.\d)/g;
/** A run of zeros or nines, and the few digits that binary rounding left after it. */
const NOISE = /(?:0{6,}|9{6,})\d{1,4}$/;
/** A program prints a double that is slightly off with 16 or 17 digits. */
const DIGITS_OF_A_DOUBLE = /^[1-9]\d{15,16}$/;

/** Writes `3.3000000000000003` as the 3.3 that a program meant by it. Whole numbers stay as they are. */
export function withoutFloatNoise(text: string): string {
  return text.replace(DECIMAL, (number) => {
    const [whole = "", fraction = ""] = number.split(".");
    const places = DIGITS_OF_A_DOUBLE.test((whole + fraction).replace(/^0+/, "")) ? fraction.search(NOISE) : -1;
    return places < 0 || String(Number(number)) !== number ? number : Number(number).toFixed(places);
  });
}
