import { BookOpen, LogOut, SunMoon } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useErrorBoundary, useLayoutEffect, useRef } from "preact/hooks";
import { signOut } from "../lib/key.ts";
import { href, matchPath, usePlace } from "../lib/router.ts";
import { toggleTheme } from "../lib/theme.ts";
import { mayLeave } from "../lib/unsaved.ts";
import { arrive, forgetVisits, restoreScroll } from "../lib/visits.ts";
import { LinkButton } from "../ui/button.tsx";
import { EmptyState, ErrorState } from "../ui/states.tsx";
import { Brand } from "./brand.tsx";
import type { Section } from "./section.ts";
import { SECTIONS } from "./sections.ts";

function resolve(path: string): { section?: Section; page: ComponentChildren } {
  for (const section of SECTIONS) {
    for (const route of section.routes) {
      const params = matchPath(route.path, path);
      if (params) return { section, page: route.render(...params) };
    }
  }
  const home = <LinkButton href={href("/")}>Open the Playground</LinkButton>;
  return { page: <EmptyState title="There is no such page" action={home} /> };
}

/** Keeps the navigation working when a page throws. */
function Boundary({ children }: { children: ComponentChildren }): ComponentChildren {
  const [error, reset] = useErrorBoundary();
  return error ? <ErrorState error={error} onRetry={reset} /> : children;
}

export function Shell(): VNode {
  const { path } = usePlace();
  arrive();
  const { section: current, page } = resolve(path);
  const main = useRef<HTMLElement>(null);
  const shown = useRef(path);

  useLayoutEffect(() => forgetVisits, []);
  useLayoutEffect(() => {
    const isReturn = restoreScroll();
    if (shown.current === path) return;
    shown.current = path;
    main.current?.focus({ preventScroll: true });
    if (!isReturn) scrollTo(0, 0);
  }, [location.hash]);
  useLayoutEffect(() => {
    document.querySelector(".sections [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
  }, [path]);

  return (
    <div class="shell">
      <header class="sidebar">
        <button type="button" class="skip" onClick={() => main.current?.focus()}>
          Skip to the page
        </button>
        <Brand />
        <nav class="sections" aria-label="Sections">
          {SECTIONS.map((section) => (
            <a
              key={section.label}
              class="nav-item"
              href={href(section.routes[0].path)}
              aria-current={section === current ? "page" : undefined}
            >
              <section.icon />
              {section.label}
            </a>
          ))}
        </nav>
        <div class="utilities">
          <a class="nav-item" href="/docs" target="_blank" rel="noopener">
            <BookOpen />
            <span>API reference</span>
          </a>
          <button type="button" class="nav-item" onClick={toggleTheme}>
            <SunMoon />
            <span>Switch theme</span>
          </button>
          <button type="button" class="nav-item" onClick={() => mayLeave() && signOut()}>
            <LogOut />
            <span>Sign out</span>
          </button>
        </div>
      </header>
      <main ref={main} tabIndex={-1}>
        <Boundary key={path}>{page}</Boundary>
      </main>
    </div>
  );
}
