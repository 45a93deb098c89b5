import "./edit.css";
import { Play } from "lucide-preact";
import type { VNode } from "preact";
import { Button } from "../../../ui/button.tsx";
import { TextField } from "../../../ui/field.tsx";
import { ErrorNotice } from "../../../ui/states.tsx";
import type { Editor } from "./use-editor.ts";

/** Stays in view while there is something to save. It belongs in the form that has the settings. */
export function SaveBar({ editor }: { editor: Editor }): VNode | null {
  const { hasChanges, note, setNote, isSaving, error, save, discard } = editor;
  if (!hasChanges) return null;
  return (
    <section class="card stack tight save-bar" aria-label="Unsaved changes">
      <ErrorNotice error={error} />
      <div class="row">
        <TextField label="Note" placeholder="What changed, and why" value={note} onChange={setNote} />
        <Button type="submit" variant="primary" busy={isSaving}>
          Save as a new version
        </Button>
        <Button icon={Play} disabled={isSaving} onClick={() => save("try")}>
          Save and try
        </Button>
        <Button variant="quiet" disabled={isSaving} onClick={discard}>
          Discard
        </Button>
      </div>
      <p class="muted small">The new version does not go live.</p>
    </section>
  );
}
