const TERM = /^(\d+(?:\.\d+)?)?(?:\/(\d+))?(√\d+|π(?:\^\d+)?|i|e(?:\^\d+)?)?(?:\/(\d+))?$/;
const MAX_RADICAND = 1e10;

/**
 * Whether an expression leaves nothing to work out: a number, a fraction in lowest terms,
 * or a sum of such multiples of unlike things (a root with no square factor, π, e, i).
 */
export function isWorkedOut(expression: string): boolean {
  const flat = expression
    .replace(/\\?sqrt ?(?:[{(] ?(\d+) ?[})]|(\d))|√ ?\((\d+)\)/g, "√$1$2$3")
    .replace(/\\?pi/g, "π")
    .replace(/\^\{(\d+)\}/g, "^$1")
    .replace(/\\frac ?(?:\{([^{}]*)\}|(\d)) ?(?:\{(\d+)\}|(\d))/g, "($1$2)/$3$4")
    .replace(/ ?(?:\*|·|×|\\cdot|\\times) ?(?=[√πie])/g, "")
    .replace(/(?<!\d) | (?!\d)/g, "");
  // Brackets may only hold a numerator or a coefficient.
  const bare = flat.replace(/(?<=^|[-+])\(([^()]*)\)(?=\/\d|[√πie])/g, "$1").replace(/%$/, "");
  const kinds = bare.replace(/^-/, "").split(/[-+]/).map(kindOfTerm);
  return !kinds.includes(null) && new Set(kinds).size === kinds.length;
}

/** What a term is a multiple of; null where it could be simpler. */
function kindOfTerm(term: string): string | null {
  const [matched, top = "1", before, thing = "", after] = TERM.exec(term) ?? [];
  if (!matched || (before && after)) return null;
  const bottom = before ?? after;
  if (bottom && (top.includes(".") || bottom === "1" || !areCoprime(BigInt(top), BigInt(bottom)))) return null;
  return thing.startsWith("√") && !isSquareFree(Number(thing.slice(1))) ? null : thing;
}

function areCoprime(a: bigint, b: bigint): boolean {
  return b === 0n ? a === 1n : areCoprime(b, a % b);
}

function isSquareFree(number: number): boolean {
  if (number < 2 || number > MAX_RADICAND) return false;
  for (let root = 2; root * root <= number; root++) if (number % (root * root) === 0) return false;
  return true;
}
