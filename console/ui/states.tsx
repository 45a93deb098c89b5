import "./states.css";
import { CircleAlert, CircleCheck, Info, LoaderCircle, type LucideIcon, TriangleAlert } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { explainError } from "../lib/explain-error.ts";
import type { Load } from "../lib/use-load.ts";
import type { Tone } from "./badge.tsx";
import { Button } from "./button.tsx";
import { usePlacedError } from "./form-faults.ts";

const ICONS: Record<Tone, LucideIcon> = {
  neutral: Info,
  info: Info,
  good: CircleCheck,
  warning: TriangleAlert,
  bad: CircleAlert,
};

interface NoticeProps {
  tone?: Tone;
  title?: string;
  children?: ComponentChildren;
}

export function Notice({ tone = "neutral", title, children }: NoticeProps): VNode {
  const Icon = ICONS[tone];
  return (
    <div class={`notice tone-${tone}`} role={tone === "bad" ? "alert" : "note"}>
      <Icon />
      <div>
        {title && <strong>{title}</strong>}
        {children}
      </div>
    </div>
  );
}

/** An action's error, beside its button. In a form, one that is about a field is shown at that field instead. */
export function ErrorNotice({ error }: { error: unknown }): VNode | null {
  const unplaced = usePlacedError(error);
  if (!unplaced) return null;
  const { title, message, requestId } = unplaced;
  return (
    <Notice tone="bad" title={title}>
      {message} {requestId && <code>{requestId}</code>}
    </Notice>
  );
}

interface EmptyStateProps {
  title: string;
  icon?: LucideIcon;
  /** What to do next. */
  children?: ComponentChildren;
  action?: ComponentChildren;
}

export function EmptyState({ title, icon: Icon = Info, children, action }: EmptyStateProps): VNode {
  return (
    <div class="state">
      <Icon />
      <h2>{title}</h2>
      {children && <div class="muted">{children}</div>}
      {action}
    </div>
  );
}

export function ErrorState({ error, onRetry }: { error: unknown; onRetry: () => void }): VNode {
  const { title, message, mayPass, requestId } = explainError(error);
  return (
    <div role="alert">
      <EmptyState title={title} icon={CircleAlert} action={mayPass && <Button onClick={onRetry}>Try again</Button>}>
        {message} {requestId && <code>{requestId}</code>}
      </EmptyState>
    </div>
  );
}

export function Loading({ children = "Loading…" }: { children?: ComponentChildren }): VNode {
  return (
    <div class="loading" role="status">
      <LoaderCircle class="spin" />
      {children}
    </div>
  );
}

/** Shows what `useLoad` gave, or that it is loading, or why it failed. */
export function Loaded<T>({
  load,
  children,
}: {
  load: Load<T>;
  children: (data: T) => ComponentChildren;
}): ComponentChildren {
  if (load.error) return <ErrorState error={load.error} onRetry={load.reload} />;
  if (load.data === undefined) return <Loading />;
  return (
    <>
      {load.isStale && <Notice tone="warning">This may be out of date. The console keeps asking the server.</Notice>}
      {children(load.data)}
    </>
  );
}
