import type { VNode } from "preact";
import { CodeEditor } from "../../../ui/code-editor.tsx";
import { Select, TextArea, TextField } from "../../../ui/field.tsx";
import { paramOfSetting, textOf, withText } from "./draft.ts";
import type { Kind, Setting } from "./settings.ts";
import type { Editor } from "./use-editor.ts";

const FLAG = [
  { value: "true", label: "Yes" },
  { value: "false", label: "No" },
];

const isWide = ({ kind }: Setting): boolean => (["prose", "json", "javascript"] as Kind[]).includes(kind);

export function SettingField({ editor: { draft, change }, setting }: { editor: Editor; setting: Setting }): VNode {
  const { label, hint, kind } = setting;
  const field = {
    label,
    hint,
    param: paramOfSetting(setting),
    value: textOf(draft, setting),
    onChange: (text: string) => change(withText(draft, setting, text)),
  };
  if (kind === "json" || kind === "javascript") return <CodeEditor {...field} language={kind} />;
  if (kind === "prose") return <TextArea {...field} />;
  if (kind === "number" || kind === "text") return <TextField {...field} type={kind} placeholder="Default" />;
  const options = kind === "flag" ? FLAG : kind.map((value) => ({ value, label: value || "Default" }));
  return <Select {...field} options={field.value === "" ? withDefault(options) : options} />;
}

/** A setting that was removed from the configuration's JSON has no value to pick. */
function withDefault(options: typeof FLAG): typeof FLAG {
  return [{ value: "", label: "Default" }, ...options.filter(({ value }) => value !== "")];
}

/** Short fields stand side by side, and each long one has a row. */
export function SettingFields({ editor, settings }: { editor: Editor; settings: Setting[] }): VNode {
  return (
    <div class="fields settings">
      {settings.map((setting) => (
        <div key={setting.path} class={isWide(setting) ? "wide" : undefined}>
          <SettingField editor={editor} setting={setting} />
        </div>
      ))}
    </div>
  );
}
