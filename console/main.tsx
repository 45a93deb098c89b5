import "./styles/tokens.css";
import "./styles/base.css";
import { render } from "preact";
import { App } from "./app/app.tsx";
import { followOtherTabs, takeKeyFromLink } from "./lib/key.ts";
import { applyStoredTheme } from "./lib/theme.ts";
import { guardUnsaved } from "./lib/unsaved.ts";

applyStoredTheme();
takeKeyFromLink();
followOtherTabs();
guardUnsaved();
// Added before the router's listener, so that a link pasted into an open tab is never taken for a route.
addEventListener("hashchange", takeKeyFromLink);
render(<App />, document.body);
