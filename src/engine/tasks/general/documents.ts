import { z } from "zod";
import type { Document, DocumentSet } from "../../domain/document.ts";
import type { Instance } from "../../domain/task.ts";

const MAX_DOCUMENTS = 200;

const documentSchema = z.strictObject({
  id: z
    .string()
    .max(100)
    .regex(
      /^[\p{L}\p{N}_](?:[\p{L}\p{M}\p{N}_ .:/#-]*[\p{L}\p{M}\p{N}_])?$/u,
      "A document's id starts and ends with a letter, a digit or _, and may hold spaces and . : / # - between.",
    ),
  text: z.string().regex(/\S/, "The document is empty."),
});

const documentsSchema = z
  .array(documentSchema)
  .max(MAX_DOCUMENTS)
  .superRefine((documents, context) => {
    const seen = new Set<string>();
    const index = documents.findIndex(({ id }) => seen.size === seen.add(id).size);
    if (index < 0) return;
    context.addIssue({
      code: "custom",
      path: [index, "id"],
      message: `Two documents have the id "${documents[index]?.id}".`,
    });
  });

export const documentProblemFields = { documents: documentsSchema.optional() };

export const documentSettingFields = {
  documents: documentsSchema.default([]),
  document_tokens: z.int().min(250).max(1_000_000).default(8_000),
};

type WithDocuments = Instance<
  { documents?: Document[] | undefined },
  { documents: Document[]; document_tokens: number }
>;

/** A request's documents replace the version's, even where it gives an empty list. */
export function documentSet({ problem, settings }: Pick<WithDocuments, "problem" | "settings">): DocumentSet {
  return { documents: problem.documents ?? settings.documents, tokens: settings.document_tokens };
}
