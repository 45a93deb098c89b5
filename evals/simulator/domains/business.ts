import type { Domain, Player } from "./domain.ts";

const ONLY_WHOLE = "The simulator plays this problem only in solutions mode.";

/** The problems of the folder `examples` are played by whole solutions, with no steps. */
function inSolutions(player: Pick<Player, "solve" | "program" | "writesJson">): Player {
  return {
    propose: () => [`c1: ${ONLY_WHOLE} | uses: none | why: it has no steps`],
    judge: () => ({ valid: false, reason: ONLY_WHOLE }),
    report: () => ({ status: "missing", explanation: ONLY_WHOLE, missing: "A real model." }),
    ...player,
  };
}

const REFUND = /^A customer paid \$([\d.]+) for a yearly plan on ([\d-]{10}), and cancelled it on ([\d-]{10})\./;
const CLAUSES = /^2\. (.* at most (\d+) days .*)\n3\. (.* to (\d+) days .* fee of \$(\d+).*)\n4\. (.*)/m;

/** A slip miscounts the days. */
export const refund: Domain = ({ inputs, random, errs }) => {
  const [, price, bought = "", cancelled = ""] = REFUND.exec(inputs.problem ?? "") ?? [];
  const [, inFull, early, proRata, late, fee, none] = CLAUSES.exec(inputs.documents ?? "") ?? [];
  if (!price || !inFull) return null;
  const slip = (): number => (errs() ? random.int(1, 20) : 0);
  return inSolutions({
    writesJson: true,
    solve: () => {
      const used = (Date.parse(cancelled) - Date.parse(bought)) / 864e5 + slip();
      const share = ((Number(price) * (365 - used)) / 365 - Number(fee)).toFixed(2);
      const [quote, owed] =
        used <= Number(early) ? [inFull, price] : used > Number(late) ? [none, 0] : [proRata, share];
      const working =
        quote === proRata ? `${price} * (365 - ${used}) / 365 - ${fee} = ${share}` : `The refund is ${owed}`;
      return {
        reasoning: `The plan has ${used} days used.\nThe policy says "${quote}"\n${working}, rounded to the cent.`,
        answer: JSON.stringify({ quote, refund: Number(owed) }),
      };
    },
    program: () =>
      [
        `const used = daysBetween("${bought}", "${cancelled}")${errs() ? ` + ${random.int(1, 20)}` : ""};`,
        `const share = round((${price} * (365 - used)) / 365 - ${fee}, 2);`,
        `const [clause, refund] = used <= ${early} ? [2, ${price}] : used > ${late} ? [4, 0] : [3, share];`,
        'const answer = { quote: documents.policy.split("\\n")[clause - 1].slice(3), refund };',
      ].join("\n"),
  });
};

const ORDERS = /^(What is the total amount of the|How many) (\w+) orders (?:are there )?in the (\w+) region\?/;

/** A chain works from the rows that its prompt shows, as a real model would. A slip forgets the status. */
export const orders: Domain = ({ inputs, errs }) => {
  const [, asked, status, region] = ORDERS.exec(inputs.problem ?? "") ?? [];
  if (!asked || !inputs.documents) return null;
  const counts = asked === "How many";
  const seen = [...inputs.documents.matchAll(new RegExp(String.raw`,${region},${status},\$([\d.]+)`, "g"))];
  const total = seen.reduce((sum, [, amount]) => sum + Number(amount), 0);
  return inSolutions({
    solve: () => ({
      reasoning: "I take the rows that I see.",
      answer: counts ? String(seen.length) : total.toFixed(2),
    }),
    program: () =>
      [
        `const rows = tables.orders.filter((row) => row.region === "${region}"${errs() ? "" : ` && row.status === "${status}"`});`,
        `const answer = ${counts ? "rows.length" : "sum(rows.map((row) => row.amount))"};`,
      ].join("\n"),
  });
};

const ROTA = /One of (\w+), (\w+) and (\w+) works each day, from Mon to Sun\.\nNobody works two days in a row\D+(\d)/;
const DAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];

/** A chain and a program both give the first rota in the order of the names. A slip forgets the days off. */
export const rota: Domain = ({ inputs: { problem = "" }, errs }) => {
  const people = ROTA.exec(problem)?.slice(1);
  if (!people) return null;
  const most = Number(people.pop());
  const daysOff = [...(errs() ? "" : problem).matchAll(/(\w+) cannot work on ([^.]+)/g)].flatMap(
    ([, name, days = ""]) => DAYS.filter((day) => days.includes(day)).map((day) => ({ name, day })),
  );
  const canFollow = (plan: string[], person: string): boolean =>
    plan.at(-1) !== person &&
    plan.filter((each) => each === person).length < most &&
    !daysOff.some(({ name, day }) => name === person && day === DAYS[plan.length]);
  const [first = []] = DAYS.reduce<string[][]>(
    (plans) => plans.flatMap((plan) => people.filter((each) => canFollow(plan, each)).map((each) => [...plan, each])),
    [[]],
  );
  return inSolutions({
    writesJson: true,
    solve: () => ({
      reasoning: "Each day goes to the first person with whom the week can still be filled.",
      answer: JSON.stringify(Object.fromEntries(first.map((person, at) => [DAYS[at], person]))),
    }),
    program: () =>
      [
        `const days = ${JSON.stringify(DAYS)}, people = ${JSON.stringify(people)};`,
        "const [answer] = solutions(Object.fromEntries(days.map((day) => [day, people])), [",
        ...daysOff.map(({ name, day }) => `  (s) => s.${day} !== "${name}",`),
        "  ...days.slice(1).map((day, i) => (s) => s[day] !== s[days[i]]),",
        `  ...people.map((person) => (s) => days.filter((day) => s[day] === person).length <= ${most}),`,
        "]);",
      ].join("\n"),
  });
};
