import "./app.css";
import type { VNode } from "preact";
import { signedIn } from "../lib/key.ts";
import { Shell } from "./shell.tsx";
import { SignIn } from "./sign-in.tsx";

export function App(): VNode {
  const { key, notice } = signedIn.use();
  // Keyed, so that nothing loaded with one key is shown under another.
  return key ? <Shell key={key} /> : <SignIn notice={notice} />;
}
