import "./tabs.css";
import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect } from "preact/hooks";
import { useKept } from "../lib/visits.ts";

interface TabsProps<Name extends string> {
  label: string;
  tabs: readonly Name[];
  current: Name;
  onChange: (tab: Name) => void;
  /** The current tab's panel. */
  children: ComponentChildren;
}

const MOVES: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

export function Tabs<Name extends string>({ label, tabs, current, onChange, children }: TabsProps<Name>): VNode {
  const id = useId();
  const left = useKept(`tab of ${label}`, current);
  useLayoutEffect(() => {
    if (left && left !== current && tabs.includes(left)) onChange(left);
  }, []);
  const idOf = (tab: Name): string => `${id}-${tabs.indexOf(tab)}`;
  function move({ key }: KeyboardEvent): void {
    const next = tabs.at((tabs.indexOf(current) + (MOVES[key] ?? 0)) % tabs.length);
    if (!next || next === current) return;
    onChange(next);
    document.getElementById(idOf(next))?.focus();
  }
  return (
    <div class="stack">
      <div class="tabs" role="tablist" aria-label={label} onKeyDown={move}>
        {tabs.map((tab) => (
          <button
            key={tab}
            id={idOf(tab)}
            type="button"
            role="tab"
            aria-selected={tab === current}
            tabIndex={tab === current ? 0 : -1}
            onClick={() => onChange(tab)}
          >
            {tab}
          </button>
        ))}
      </div>
      <div class="stack" role="tabpanel" aria-labelledby={idOf(current)}>
        {children}
      </div>
    </div>
  );
}
