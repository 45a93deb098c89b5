// biome-ignore lint/correctness/noUnusedVariables: Cairn calls it.
function check(problem, plan) {
  const days = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];
  const text = typeof problem === "string" ? problem : problem.text;
  const faults = [];
  for (const [, name, daysOff] of text.matchAll(/(\w+) cannot work on ([^.]+)/g)) {
    for (const day of days) {
      if (plan[day] === name && daysOff.includes(day)) faults.push(`${name} cannot work on ${day}.`);
    }
  }
  for (const [index, day] of days.entries()) {
    const before = days[index - 1];
    if (plan[day] === plan[before]) faults.push(`${plan[day]} works two days in a row, ${before} and ${day}.`);
  }
  for (const name of new Set(Object.values(plan))) {
    const shifts = days.filter((day) => plan[day] === name).length;
    if (shifts > 3) faults.push(`${name} has ${shifts} shifts, and the most is 3.`);
  }
  return faults.length === 0 || faults.join(" ");
}
