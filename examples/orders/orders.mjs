const REGIONS = ["north", "south", "east", "west"];
const STATUSES = ["paid", "paid", "paid", "paid", "refunded", "cancelled"];

/** A year of 2,000 made-up orders as CSV, the same every time. */
export function ordersCsv() {
  let state = 2026;
  // Park and Miller's generator, since Math.random takes no seed.
  const below = (limit) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % limit;
  };
  const rows = Array.from({ length: 2_000 }, (_, index) => {
    const date = new Date(Date.UTC(2026, 0, 1 + Math.floor((index * 365) / 2_000))).toISOString().slice(0, 10);
    const amount = ((500 + below(40_000)) / 100).toFixed(2);
    return [1001 + index, date, REGIONS[below(4)], STATUSES[below(6)], `$${amount}`].join(",");
  });
  return ["order,date,region,status,amount", ...rows, ""].join("\n");
}
