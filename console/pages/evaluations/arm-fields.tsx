import "./arm-fields.css";
import { X } from "lucide-preact";
import type { VNode } from "preact";
import type { Version } from "../../../client/index.ts";
import { api } from "../../lib/key.ts";
import { STRATEGY_OPTIONS } from "../../lib/strategies.ts";
import { useLoad } from "../../lib/use-load.ts";
import { Button } from "../../ui/button.tsx";
import { Select } from "../../ui/field.tsx";
import { ErrorNotice } from "../../ui/states.tsx";

type Strategy = Version["config"]["strategy"];

/** An empty version or strategy is the default. */
export interface Arm {
  program: string;
  version: string;
  strategy: Strategy | "";
}

interface ArmFieldsProps {
  name: string;
  /** Its place in the request. */
  param: string;
  arm: Arm;
  programs: string[];
  onChange: (arm: Arm) => void;
  /** Left out for the only arm. */
  onRemove?: () => void;
}

export function ArmFields({ name, param, arm, programs, onChange, onRemove }: ArmFieldsProps): VNode {
  const versions = useLoad(() => api().programs.listVersions(arm.program), [arm.program]);
  const numbers = versions.data?.map(({ version }) => String(version)) ?? [arm.version].filter(Boolean);
  return (
    <>
      <fieldset class="arm">
        <legend>{name}</legend>
        <div class="fields">
          <Select
            label="Program"
            param={`${param}.program`}
            options={programs}
            value={arm.program}
            onChange={(program) => onChange({ ...arm, program, version: "" })}
          />
          <Select
            label="Version"
            param={`${param}.version`}
            options={[{ value: "", label: "Live" }, ...numbers]}
            value={arm.version}
            onChange={(version) => onChange({ ...arm, version })}
          />
          <Select
            label="Strategy"
            param={`${param}.strategy`}
            options={STRATEGY_OPTIONS}
            value={arm.strategy}
            onChange={(strategy) => onChange({ ...arm, strategy: strategy as Strategy })}
          />
        </div>
        <Button variant="quiet" icon={X} label="Remove this arm" disabled={!onRemove} onClick={onRemove} />
      </fieldset>
      <ErrorNotice error={versions.error} />
    </>
  );
}
