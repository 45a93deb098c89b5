import type { Domain } from "./domain.ts";

const PROBLEM = /^What is the limit for ([\w ]+)\?/;
const DOCUMENT = /<document id="([^"]+)">\n(.*?)\n<\/document>/gs;

/** Solved by a step that quotes a document, from what the prompt shows of them. A slip is a made-up quotation. */
export const lookUp: Domain = ({ inputs, random, errs }) => {
  const item = PROBLEM.exec(inputs.problem ?? "")?.[1];
  if (!item || !inputs.documents) return null;
  const sentence = (limit: number | string): string => `The limit for ${item} is ${limit} dollars.`;
  const [found] = [...inputs.documents.matchAll(DOCUMENT)].flatMap(([, id, text = ""]) => {
    const limit = new RegExp(sentence(String.raw`(\d+)`)).exec(text)?.[1];
    return limit ? [{ id, limit: Number(limit) }] : [];
  });
  const silence = `The documents give no limit for ${item}.`;
  const recalled = (limit: number): number => limit + (errs() ? random.int(1, 20) : 0);
  return {
    propose: () => {
      if (!found) return [`c1: ${silence} | uses: none | why: the answer needs it`];
      const claim = sentence(recalled(found.limit));
      return [`c1: ${claim} | uses: none | why: it answers the question | quote: ${found.id} "${claim}"`];
    },
    judge: () => {
      const right = found ? sentence(found.limit) : silence;
      return { valid: (inputs.candidate_step ?? "").startsWith(right), reason: right };
    },
    report: () => {
      const [, id, limit] = /^(\w+): The limit for .*? is (\d+) dollars/m.exec(inputs.accepted_steps ?? "") ?? [];
      return id && limit
        ? { explanation: `${id} quotes it.`, status: "answered", answer: limit, used_steps: id }
        : { explanation: silence, status: "insufficient", missing: `The limit for ${item}.` };
    },
    solve: () => ({ reasoning: "Look it up.", answer: found ? String(recalled(found.limit)) : silence }),
  };
};
