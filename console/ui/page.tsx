import "./page.css";
import { ChevronLeft } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useEffect } from "preact/hooks";
import { backTo } from "../lib/visits.ts";

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · Cairn`;
  }, [title]);
}

interface PageHeaderProps {
  title: string;
  description?: ComponentChildren;
  back?: { href: string; label: string };
  actions?: ComponentChildren;
}

/** Also names the browser's tab. */
export function PageHeader({ title, description, back, actions }: PageHeaderProps): VNode {
  useTitle(title);
  return (
    <header class="page-header">
      <div>
        {back && (
          <a class="back" {...backTo(back.href)}>
            <ChevronLeft />
            {back.label}
          </a>
        )}
        <h1>{title}</h1>
        {description && <div class="muted">{description}</div>}
      </div>
      {actions && <div class="row">{actions}</div>}
    </header>
  );
}

interface CardProps {
  title?: string;
  actions?: ComponentChildren;
  children: ComponentChildren;
}

export function Card({ title, actions, children }: CardProps): VNode {
  return (
    <section class="card stack" aria-label={title}>
      {title && (
        <header class="row spread">
          <h2>{title}</h2>
          {actions && <div class="row">{actions}</div>}
        </header>
      )}
      {children}
    </section>
  );
}

/** Labelled values, side by side. One that is null or undefined is left out. */
export function Facts({ facts }: { facts: Record<string, ComponentChildren> }): VNode {
  const given = Object.entries(facts).filter(([, value]) => value !== null && value !== undefined);
  return (
    <dl class="facts">
      {given.map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
