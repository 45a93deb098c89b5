import type { Rows } from "../../domain/task.ts";

export const rows: Rows = {
  fields: ["text", "documents", "answer_schema"],
  // Files usually hold documents as bare texts.
  problemOf: ({ documents, ...fields }) => {
    if (documents === undefined) return fields;
    const named = [documents]
      .flat()
      .map((text, index) => (typeof text === "string" ? { id: `doc${index + 1}`, text } : text));
    return { ...fields, documents: named };
  },
};
