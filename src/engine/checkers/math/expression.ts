import type { Cursor } from "./cursor.ts";
import { ambiguous, CannotTell } from "./errors.ts";
import { endsInShare, isPerfectPower, isPowerOfTen, mayBeFloor } from "./shapes.ts";
import { leftOut, writtenOut } from "./sums.ts";
import { LIST_FUNCTIONS, readNumber } from "./tokens.ts";
import { call, isCall, type Tree } from "./tree.ts";

const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "{": "}", "|": "|", "⌊": "⌋", "⌈": "⌉" };
const BRACKET_FUNCTIONS: Record<string, string> = { "|": "abs", "⌊": "floor", "⌈": "ceil" };
const CONSTANTS = ["pi", "e", "i"];

const LOGARITHMS = ["ln", "log"];
/** These may take an argument with no brackets, so one of them also ends such an argument: `sin x cos x`. */
const OPERATOR_NAMES = /^(?:a?(?:sin|cos|tan)h?|cot|sec|csc|ln|log|exp)$/;

// The grammar has only forms with one reading. Wherever two customs part, it throws `ambiguous`.

export function readSum(cursor: Cursor): Tree {
  const first = readProduct(cursor);
  const terms = [first];
  while (cursor.sees("+") || cursor.sees("-")) {
    if (cursor.take("+", "…", "+")) {
      const last = readProduct(cursor);
      terms.push(leftOut(terms, last), last);
    } else terms.push(cursor.next().text === "-" ? call("negate", readProduct(cursor)) : readProduct(cursor));
  }
  if (terms.length === 1) return first;
  const bare = terms.map((term) => (term.kind === "call" && term.name === "negate" ? (term.args[0] ?? term) : term));
  if (bare.some((term) => isCall(term, "mod"))) throw ambiguous("A sum beside mod");
  const percentages = bare.filter((term) => isCall(term, "percent")).length;
  const fromOne = first.kind === "number" && first.value.equals(1);
  if (percentages > 0 && percentages < terms.length - Number(fromOne)) throw ambiguous("A number plus a percentage");
  return call("add", ...terms);
}

function readProduct(cursor: Cursor): Tree {
  const factors = [readSigned(cursor, readJuxtaposed)];
  const product = (): Tree => (factors.length === 1 && factors[0] ? factors[0] : call("multiply", ...factors));
  for (;;) {
    if (cursor.take("*")) factors.push(readSigned(cursor, readJuxtaposed));
    else if (cursor.sees("of")) {
      // "of" binds tighter than a division for some readers, and looser for others.
      if (!endsInShare(factors, cursor.text.slice(0, cursor.offset))) throw ambiguous('What stands before "of"');
      cursor.next();
      factors.push(readSigned(cursor, readJuxtaposed));
    } else if (cursor.sees("/")) {
      const spaced = cursor.surroundings === " / ";
      const isTight = /^\d\/\d$/.test(cursor.surroundings);
      const isScientific = factors.length > 1 && isPowerOfTen(factors.at(-1));
      cursor.next();
      const divisor = readSigned(cursor, readPower);
      if (isTight && isCall(divisor, "percent")) throw ambiguous("A percent sign after a fraction");
      factors.push(call("invert", divisor));
      if (startsFactor(cursor)) throw ambiguous("A product straight after a division");
      // In `6×10^8 ÷ 3×10^4`, a scientist divides by the last power and a calculator multiplies by it.
      if (isScientific && divisor.kind === "number" && cursor.sees("*", "10", "^")) {
        throw ambiguous("A division by a number in scientific notation");
      }
      if (spaced && /^\S\/\S$/.test(cursor.surroundings)) throw ambiguous("A division by a fraction");
    } else if (cursor.sees("mod") || cursor.sees("%")) {
      if (cursor.sees("%") && !/^( % |\S%\d)$/.test(cursor.surroundings)) throw ambiguous("This percent sign");
      return call(cursor.next().text === "%" ? "remainder" : "mod", product(), readPower(cursor));
    } else return product();
  }
}

function readSigned(cursor: Cursor, read: (cursor: Cursor) => Tree): Tree {
  return cursor.nested(() => {
    if (cursor.take("-")) return call("negate", readSigned(cursor, read));
    return cursor.take("+") ? readSigned(cursor, read) : read(cursor);
  });
}

function startsFactor(cursor: Cursor): boolean {
  const token = cursor.peek();
  if (!token || cursor.sees("(", "mod")) return false;
  if (token.kind === "number") return cursor.peek(-1)?.text === "!" || cursor.surroundings.startsWith(")");
  return token.text === "|" ? !cursor.betweenBars : token.kind !== "symbol" || token.text in CLOSERS;
}

function readJuxtaposed(cursor: Cursor, continues = startsFactor): Tree {
  const first = readPower(cursor);
  const factors = [first];
  while (continues(cursor)) factors.push(readPower(cursor));
  return factors.length === 1 ? first : call("multiply", ...factors);
}

function readPower(cursor: Cursor): Tree {
  let base = readPrimary(cursor);
  if (cursor.take("!")) base = call("factorial", base);
  if (cursor.take("°")) {
    if (cursor.peek()?.kind === "variable") throw ambiguous("A letter after a degree sign, which may be a unit,");
    base = call("degrees", base);
  }
  const percentOperand = cursor.peek(1)?.kind === "number" || cursor.sees("%", "(");
  if (!percentOperand && cursor.take("%")) base = call("percent", base);
  if (!cursor.take("^")) return base;
  const bracketed = cursor.sees("{") || cursor.sees("(");
  if (mayBeFractionalExponent(cursor, base)) throw ambiguous("A fraction as an exponent");
  const exponent = readSigned(cursor, readPower);
  if (isCall(exponent, "factorial", "percent", "degrees")) throw ambiguous("A sign after an exponent");
  const exponential = base.kind === "number" || isCall(base, "e");
  if (!bracketed && exponential && cursor.peek()?.kind === "variable") throw ambiguous("A letter after an exponent");
  return call("pow", base, exponent);
}

/** `9^1/2` and `27^2/3`, where taking the root would come out even. */
function mayBeFractionalExponent(cursor: Cursor, base: Tree): boolean {
  const sign = Number(cursor.sees("-"));
  const [top, slash, bottom] = [0, 1, 2].map((ahead) => cursor.peek(sign + ahead));
  if (top?.kind !== "number" || slash?.text !== "/") return false;
  if (top.text === "1") return true;
  const isTight = bottom?.start === top.start + top.text.length + 1;
  const degree = isTight && /^[2-9]$/.test(bottom.text) ? Number(bottom.text) : 1;
  return /^\d$/.test(top.text) && Number(top.text) % degree !== 0 && isPerfectPower(base, degree);
}

function readPrimary(cursor: Cursor): Tree {
  const token = cursor.peek();
  if (!token || (token.kind === "symbol" && !(token.text in CLOSERS))) throw cursor.unexpected();
  const before = cursor.peek(-1);
  const { kind, text } = cursor.next();
  const mayRepeat = /\.\d+$/.test(text) && /^\(\d+\)/.test(cursor.text.slice(cursor.offset)) && cursor.isAttached;
  if (mayRepeat) throw ambiguous("A bracket after decimals, which may mark repeating digits,");
  if (kind === "number") return cursor.sees("frac") ? readMixedNumber(cursor, text) : readNumber(text);
  if (kind === "function") return cursor.nested(() => readFunction(cursor, text));
  if (kind === "variable") {
    if (CONSTANTS.includes(text)) return call(text);
    if (text === "C" && cursor.sees("(")) return call("binom", ...readList(cursor));
    const applied = /^[fghA-Z]/.test(text) || cursor.peek(2)?.text === ")" || cursor.peek(1)?.text === "-";
    if (cursor.sees("(") && !cursor.sees("(", "mod") && applied)
      throw ambiguous(`${text}(…), a function or a product,`);
    return { kind, name: text };
  }
  const start = cursor.offset;
  const outer = cursor.betweenBars;
  cursor.betweenBars = text === "|";
  const inner = readSum(cursor);
  cursor.betweenBars = outer;
  const isNested = cursor.text.slice(start, cursor.offset).includes("(");
  cursor.expect(CLOSERS[text] ?? "");
  if (text === "[" && before?.text !== "sqrt") {
    const standsAlone = /^[+=≠<≤>≥≈]?$/.test(before?.text ?? "") && /^[-+=≠<≤>≥≈]?$/.test(cursor.peek()?.text ?? "");
    if (mayBeFloor(inner, { isNested, standsAlone })) return call("squareBrackets", inner);
  }
  const name = BRACKET_FUNCTIONS[text];
  // The wrapper records that brackets settled what would be ambiguous without them.
  if (!name) return isCall(inner, "mod", "factorial", "percent", "degrees") ? call("add", inner) : inner;
  return call(name, inner);
}

function readMixedNumber(cursor: Cursor, whole: string): Tree {
  const bound = ["/", "^", "_", "sqrt"].includes(cursor.peek(-2)?.text ?? "");
  if (bound) throw ambiguous("A number before a fraction");
  const fraction = readPrimary(cursor);
  const [top, bottom] = fraction.kind === "call" ? fraction.args : [];
  if (top?.kind === "number" && bottom?.kind === "number") {
    const proper = top.value.lt(bottom.value) && top.places + bottom.places === 0 && !whole.includes(".");
    if (proper && !cursor.sees("^")) return call("add", readNumber(whole), fraction);
  } else if (!cursor.sees("^") && !cursor.sees("!")) {
    return call("multiply", readNumber(whole), fraction);
  }
  throw ambiguous("A number before a fraction");
}

function readIndexed(cursor: Cursor, name: string): Tree {
  if (!cursor.take("_", "{") || cursor.peek()?.kind !== "variable") throw cursor.unexpected();
  const index = cursor.next().text;
  cursor.expect("=");
  const from = readSum(cursor);
  if (!cursor.take("}", "^")) throw cursor.unexpected();
  const to = readPrimary(cursor);
  const term = readProduct(cursor);
  const goesOn = (cursor.sees("+") || cursor.sees("-")) && !["sum", "prod"].includes(cursor.peek(1)?.text ?? "");
  if (goesOn || isCall(term, "mod", "remainder")) throw ambiguous(`What \\${name} covers`);
  return writtenOut(cursor, name, index, [from, to], term);
}

function readFunction(cursor: Cursor, name: string): Tree {
  if (name === "sum" || name === "prod") return readIndexed(cursor, name);
  if (name === "frac" || (name === "binom" && cursor.sees("{")))
    return call(name, readPrimary(cursor), readPrimary(cursor));
  if (name === "sqrt" && cursor.sees("[")) return call("root", readPrimary(cursor), readRadicand(cursor));
  if (name === "sqrt" || name === "cbrt") return call(name, readRadicand(cursor));
  const base = name === "log" && cursor.take("_") ? [readPrimary(cursor)] : [];
  const exponent = cursor.take("^") ? readSigned(cursor, readPrimary) : undefined;
  const args = [...readArguments(cursor, name), ...base];
  const signs = LOGARITHMS.includes(name) ? "^!°%" : OPERATOR_NAMES.test(name) ? "!°" : "";
  if ([...signs].some((sign) => cursor.sees(sign) && (sign !== "%" || cursor.isAttached))) {
    throw ambiguous(`A sign after the argument of ${name}`);
  }
  const applied = call(base.length > 0 ? "logToBase" : name, ...args);
  if (!exponent) return applied;
  if (exponent.kind === "number") return call("pow", applied, exponent);
  const [negated] = exponent.kind === "call" && exponent.name === "negate" ? exponent.args : [];
  if (negated?.kind === "number" && negated.value.equals(1) && /^(sin|cos|tan)$/.test(name))
    return call(`a${name}`, ...args);
  throw ambiguous(`This power of ${name}`);
}

/** `√9%` is 3% to some and 30% to others. */
function readRadicand(cursor: Cursor): Tree {
  const bracketed = cursor.sees("{") || cursor.sees("(");
  const isBareNumber = cursor.peek()?.kind === "number" && !cursor.isAttached;
  const radicand = readPrimary(cursor);
  if (isBareNumber && cursor.peek()?.kind === "variable" && !cursor.sees("i")) throw ambiguous("A letter after a root");
  if (!bracketed && mayBeUnderRoot(cursor, radicand)) throw ambiguous("A fraction after a root");
  if (!bracketed && (cursor.sees("%") || cursor.sees("!"))) throw ambiguous("A sign after a root");
  return radicand;
}

/** `√4/9`, where the root of the whole fraction would come out even. `√3/2` is plain. */
function mayBeUnderRoot(cursor: Cursor, top: Tree): boolean {
  const bottom = cursor.peek(1);
  if (!/^\d\/\d$/.test(cursor.surroundings) || bottom?.kind !== "number") return false;
  const fraction = call("frac", top, readNumber(bottom.text));
  return isPerfectPower(fraction, 2) || isPerfectPower(fraction, 3);
}

function readArguments(cursor: Cursor, name: string): Tree[] {
  if (cursor.sees("(") && LIST_FUNCTIONS.includes(name)) return readList(cursor, name !== "log" && name !== "round");
  if (cursor.sees("(") || cursor.sees("{")) return [readPrimary(cursor)];
  const argument = readSigned(cursor, () => readJuxtaposed(cursor, () => cursor.peek()?.kind === "variable"));
  if (cursor.sees("/") && cursor.peek(1)?.kind !== "function") throw ambiguous(`A division after ${name}`);
  if (startsFactor(cursor) && !OPERATOR_NAMES.test(cursor.peek()?.text ?? ""))
    throw ambiguous(`A product after ${name}`);
  return [argument];
}

function readList(cursor: Cursor, needsTwo = true): Tree[] {
  cursor.expect("(");
  const pair = /^(\d+),(\d+)$/.exec(cursor.peek()?.text ?? "");
  if (pair && needsTwo && cursor.take(pair[0], ")")) return pair.slice(1).map(readNumber);
  const start = cursor.offset;
  const args = [readSum(cursor)];
  while (cursor.take(",")) args.push(readSum(cursor));
  if (needsTwo && /\d,\d{3}(?!\d)/.test(cursor.text.slice(start, cursor.offset))) {
    throw new CannotTell("A comma in this list may separate thousands or items: put a space after each item's comma.");
  }
  cursor.expect(")");
  return args;
}
