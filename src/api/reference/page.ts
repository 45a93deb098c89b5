import type { Context } from "hono";

/** Scalar's settings. What is turned off would reach another host, or link to one. */
const SETTINGS = {
  url: "/openapi.json",
  withDefaultFonts: false,
  telemetry: false,
  agent: { disabled: true },
  mcp: { disabled: true },
  showDeveloperTools: "never",
  hideClientButton: true,
};

/** Keeps Scalar's copy of zod from trying `new Function`, which the policy forbids. */
const NO_EVAL = "__zod_globalConfig = { jitless: true }";

/** The API reference, which Scalar draws in the browser. `buildConsole` puts its script among the static assets. */
export function referencePage(c: Context): Response {
  const nonce = crypto.randomUUID();
  const policy = [
    "default-src 'none'",
    `script-src 'nonce-${nonce}'`,
    // Scalar writes inline styles. The page shows no tenant's text.
    "style-src 'unsafe-inline'",
    "img-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ];
  const page = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Cairn API reference</title>
<link rel="icon" href="/icon.svg" type="image/svg+xml">
<div id="reference"></div>
<noscript>This page needs JavaScript. It is drawn from <a href="/openapi.json">openapi.json</a>.</noscript>
<script nonce="${nonce}">${NO_EVAL}</script>
<script nonce="${nonce}" src="/assets/scalar.js"></script>
<script nonce="${nonce}">Scalar.createApiReference("#reference", ${JSON.stringify(SETTINGS)})</script>
</html>`;
  return c.html(page, 200, { "Content-Security-Policy": policy.join("; "), "X-Content-Type-Options": "nosniff" });
}
