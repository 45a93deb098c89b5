import { useState } from "preact/hooks";
import type { Version } from "../../../../client/index.ts";
import { api } from "../../../lib/key.ts";
import { optionalText } from "../../../lib/optional.ts";
import { navigate } from "../../../lib/router.ts";
import { useUnsaved } from "../../../lib/unsaved.ts";
import { useAction } from "../../../lib/use-action.ts";
import { versionPath } from "../links.ts";
import { type Draft, draftOf, patchFor, readDraft } from "./draft.ts";

export interface Editor {
  version: Version;
  draft: Draft;
  change: (draft: Draft) => void;
  /** As far as the draft can be read. */
  config: unknown;
  hasChanges: boolean;
  note: string;
  setNote: (note: string) => void;
  /** Makes what was typed the draft's base, so that another view can show it. False, with `error`, if it is unfinished. */
  settle: () => boolean;
  discard: () => void;
  /** Stores a new version, and opens its page or the Playground. */
  save: (then: "open" | "try") => void;
  isSaving: boolean;
  error: unknown;
  fail: (error: unknown) => void;
}

/** One draft for all of a version's tabs, so that changes on several become one new version. */
export function useEditor(version: Version): Editor {
  const { program } = version;
  const [draft, setDraft] = useState(() => draftOf(version.config));
  const [note, setNote] = useState("");
  const [error, fail] = useState<unknown>();
  const { config, fault } = readDraft(draft);
  const patch = patchFor(version.config, config);
  const hasChanges = fault !== undefined || Object.keys(patch).length > 0;
  const release = useUnsaved(hasChanges);

  const saving = useAction(async (then: "open" | "try") => {
    fail(undefined);
    if (!hasChanges) return;
    try {
      if (fault) throw fault;
      const request = { base: version.version, config: patch, note: optionalText(note) };
      const created = (await api().programs.createVersion(program, request)).version;
      release();
      if (then === "try") navigate("/", { program, version: String(created) });
      else navigate(versionPath(program, created));
    } catch (thrown) {
      fail(thrown);
      throw thrown;
    }
  });
  function change(next: Draft): void {
    setDraft(next);
    fail(undefined);
  }
  function settle(): boolean {
    if (fault) fail(fault);
    else change(draftOf(config));
    return !fault;
  }
  const discard = (): void => change(draftOf(version.config));
  const actions = { change, setNote, settle, discard, fail, save: saving.run };
  return { version, draft, config, hasChanges, note, isSaving: saving.busy, error, ...actions };
}
