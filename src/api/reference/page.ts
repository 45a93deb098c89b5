import { html, raw } from "hono/html";
import type { Content, Description, Route } from "./description.ts";
import { type Html, innerFields, nameOf, prose, showFields, showSchema } from "./fields.ts";
import { STYLE } from "./style.ts";

type NamedSchemas = Description["components"]["schemas"];
type PlacedRoute = Route & { method: string; path: string };

export function referencePage({ info, paths, components }: Description): Html {
  const routes = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, route]) => ({ ...route, method: method.toUpperCase(), path })),
  );
  const sections = [...new Set(routes.flatMap(({ tags }) => tags))].map((tag) => ({
    tag,
    id: `tag-${tag.replace(/\W+/g, "-")}`,
    routes: routes.filter(({ tags }) => tags.includes(tag)),
  }));
  const schemas = Object.entries(components.schemas).sort(([a], [b]) => a.localeCompare(b));
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${info.title} API reference</title>
<style>${raw(STYLE)}</style>
</head>
<body>
<header>
<h1>${info.title} API reference</h1>
<p>${prose(info.description)}</p>
<p>Send a key as <code>Authorization: Bearer KEY</code>. Any route can answer with an
<a href="#schema-Error">Error</a>. This page is drawn from <a href="/openapi.json">openapi.json</a>.</p>
</header>
<nav aria-label="Routes"><ul>
${sections.map(({ tag, id, routes }) => html`<li><a href="#${id}">${tag}</a><ul>${routes.map(showLink)}</ul></li>`)}
<li><a href="#schemas">Schemas</a></li>
</ul></nav>
<main>
${sections.map(({ tag, id, routes }) => html`<section id="${id}"><h2>${tag}</h2>${routes.map((route) => showRoute(route, components.schemas))}</section>`)}
<section id="schemas"><h2>Schemas</h2>
${schemas.map(([name, schema]) => html`<article id="schema-${name}"><h3>${name}</h3>${showSchema(schema)}</article>`)}
</section>
</main>
</body>
</html>`;
}

function showLink({ operationId, method, path }: PlacedRoute): Html {
  return html`<li><a href="#${operationId}">${method} ${path}</a></li>`;
}

function showRoute(route: PlacedRoute, named: NamedSchemas): Html {
  const { operationId, method, path, summary, description, requestBody, responses } = route;
  const parameters = (route.parameters ?? []).map(({ name, schema, required, in: place }) => ({
    name,
    schema,
    remarks: [`in the ${place}`, ...(required ? ["required"] : [])],
  }));
  const answers = Object.entries(responses).filter(([status]) => status !== "default");
  return html`<article id="${operationId}">
<h3>${prose(summary)}</h3>
<p class="route"><code><b>${method}</b> ${path}</code></p>
<p>${accessOf(route)} ${prose(description)}</p>
${parameters.length > 0 && html`<h4>Parameters</h4>${showFields(parameters)}`}
${requestBody && showContent("Body", requestBody.content, named, true)}
${answers.map(([status, { content = {} }]) => showContent(`Response ${status}`, content, named))}
</article>`;
}

/** A named schema's fields are repeated under the route: unfolded for what is sent, and folded for what comes back. */
function showContent(heading: string, content: Content, named: NamedSchemas, unfolded = false): Html[] {
  return Object.entries(content).map(([type, { schema = {} }]) => {
    const target = named[nameOf(schema) ?? ""];
    const fields =
      target && html`<details ${unfolded && "open"}><summary>Fields</summary>${innerFields(target)}</details>`;
    return html`<h4>${heading} · ${type}</h4>${showSchema(schema)}${fields}`;
  });
}

function accessOf({ security: [needed] }: Route): Html {
  if (!needed) return html`Needs no key.`;
  return needed.api_key ? html`Needs the scope <code>${needed.api_key.join()}</code>.` : html`Needs the admin's token.`;
}
