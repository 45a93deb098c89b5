/**
 * Defines `installLocale()`. QuickJS has no locale data, and its own methods ignore the locale and the options. These give
 * what Node gives in en-US for the common cases, and give up on the rest.
 */
export const LOCALE = String.raw`
function installLocale() {
  const lack = (what) => giveUp("do this with " + what + ": it has no locale data. Format or compare by hand");
  const define = (target, name, value) => Object.defineProperty(target, name, { value, writable: true, configurable: true });
  const isEnglish = (locale) => locale === undefined || locale === "en-US" || locale === "en";

  function formatNumber(value, locale, options = {}) {
    const { style = "decimal", currency, useGrouping = true, minimumFractionDigits, maximumFractionDigits, ...others } = options;
    const isDollars = style === "currency" && currency === "USD";
    const least = minimumFractionDigits ?? Math.min(isDollars ? 2 : 0, maximumFractionDigits ?? 2);
    const most = maximumFractionDigits ?? Math.max(isDollars ? 2 : 3, least);
    const isKnown = isEnglish(locale) && keys(others).length === 0 && (isDollars || (style === "decimal" && !currency));
    const areDigits = Number.isInteger(least) && Number.isInteger(most) && least >= 0 && least <= most && most <= 20;
    if (!isKnown || !areDigits || typeof useGrouping !== "boolean") lack("toLocaleString");
    const lead = (value < 0 || is(value, -0) ? "-" : "") + (isDollars ? "$" : "");
    if (typeof value === "number" && !Number.isFinite(value)) return lead + (value === value ? "∞" : "NaN");
    // The shortest decimal is rounded, not the binary value as in toFixed, so 1.005 becomes 1.01.
    const [, whole, decimals = "", exponent = 0] = /(\d+)(?:\.(\d+))?(?:e(.+))?/.exec(String(value));
    const shift = BigInt(Number(exponent) - decimals.length + most + 1);
    const tenths = shift < 0n ? BigInt(whole + decimals) / 10n ** -shift : BigInt(whole + decimals) * 10n ** shift;
    const digits = String((tenths + 5n) / 10n).padStart(most + 1, "0");
    const [integer, fraction] = [digits.slice(0, digits.length - most), digits.slice(digits.length - most)];
    const shown = fraction.replace(/0+$/, "").padEnd(least, "0");
    return lead + (useGrouping ? integer.replace(/\B(?=(?:\d{3})+$)/g, ",") : integer) + (shown && "." + shown);
  }
  for (const { prototype } of [Number, BigInt]) {
    const { valueOf } = prototype;
    define(prototype, "toLocaleString", function (locale, options) { return formatNumber(valueOf.call(this), locale, options); });
  }
  for (const prototype of [Array.prototype, getPrototypeOf(Uint8Array.prototype)]) {
    define(prototype, "toLocaleString", function (locale, options) {
      return Array.from(this, (item) => item?.toLocaleString(locale, options) ?? "").join();
    });
  }
  for (const name of ["toLocaleString", "toLocaleTimeString"]) define(Date.prototype, name, () => lack(name));
  define(Date.prototype, "toLocaleDateString", function (locale, options = { month: "numeric", day: "numeric", year: "numeric" }) {
    const { month, day, year, timeZone = "UTC", ...others } = options;
    const isNumeric = year === "numeric" && [month, day].every((part) => part === "numeric" || part === "2-digit");
    const isKnown = isEnglish(locale) && timeZone === "UTC" && keys(others).length === 0 && this.getFullYear() > 0;
    if (!isKnown || !isNumeric) lack("toLocaleDateString");
    const digits = (number, style) => String(number).padStart(style === "2-digit" ? 2 : 1, "0");
    return [digits(this.getMonth() + 1, month), digits(this.getDate(), day), this.getFullYear()].join("/");
  });

  // Unicode's default order of ASCII. Case decides only between texts that are otherwise the same.
  const ORDER = "\t\n\v\f\r _-,;:!?.'\"()[]{}@*/\\&#%\x60^+<=>|~$0123456789abcdefghijklmnopqrstuvwxyz";
  const NOT_ASCII = /[^\t-\r -~]/;
  define(String.prototype, "localeCompare", function (other, locale, options) {
    const a = String(this), b = String(other);
    if (a === b) return 0;
    if (!isEnglish(locale) || options !== undefined || NOT_ASCII.test(a + b)) lack("localeCompare");
    const x = a.toLowerCase(), y = b.toLowerCase();
    if (x === y) return a < b ? 1 : -1;
    let at = 0;
    while (x[at] === y[at]) at++;
    return at === x.length || (at < y.length && ORDER.indexOf(x[at]) < ORDER.indexOf(y[at])) ? -1 : 1;
  });
  for (const [name, plain] of [["toLocaleLowerCase", "".toLowerCase], ["toLocaleUpperCase", "".toUpperCase]]) {
    define(String.prototype, name, function (locale) { return isEnglish(locale) ? plain.call(this) : lack(name); });
  }

  const absent = "Collator DateTimeFormat DisplayNames DurationFormat ListFormat Locale PluralRules RelativeTimeFormat Segmenter";
  define(globalThis, "Intl", {
    ...Object.fromEntries(absent.split(" ").map((name) => [name, function () { lack("Intl." + name); }])),
    NumberFormat: function (locale, options) {
      return { format: (value) => (typeof value === "string" ? lack("a text") : formatNumber(typeof value === "bigint" ? value : +value, locale, options)) };
    },
  });
}`;
