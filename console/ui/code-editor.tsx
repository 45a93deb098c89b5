import "./code-editor.css";
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useLoad } from "../lib/use-load.ts";
import { Field, type Valued } from "./field.tsx";
import type { Fault } from "./form-faults.ts";
import type { Editor, Language } from "./mount-editor.ts";
import { Loaded } from "./states.tsx";

type CodeEditorProps = Omit<Valued, "required"> & { language: Language };

/** A field for JavaScript or JSON. The library is fetched with the first one. */
export function CodeEditor(props: CodeEditorProps): VNode {
  const library = useLoad(() => import("./mount-editor.ts"), []);
  return (
    <Field label={props.label} hint={props.hint} param={props.param}>
      {(_, fault) => (
        <Loaded load={library}>{({ mountEditor }) => <Mounted {...props} mount={mountEditor} fault={fault} />}</Loaded>
      )}
    </Field>
  );
}

type MountedProps = CodeEditorProps & { mount: typeof import("./mount-editor.ts").mountEditor; fault?: Fault };

function Mounted({ mount, label, language, value, onChange, fault }: MountedProps): VNode {
  const host = useRef<HTMLDivElement>(null);
  const [editor, setEditor] = useState<Editor>();
  const report = useRef(onChange);
  report.current = onChange;
  useLayoutEffect(() => {
    if (!host.current) return undefined;
    const mounted = mount(host.current, { label, language, value, onChange: (text) => report.current(text) });
    setEditor(mounted);
    return mounted.destroy;
  }, []);
  useLayoutEffect(() => editor?.show(value), [editor, value]);
  useLayoutEffect(() => editor?.mark(fault), [editor, fault]);
  return <div ref={host} class="code-editor" data-invalid={fault !== undefined} />;
}
