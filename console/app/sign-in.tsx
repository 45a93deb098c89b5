import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { CairnError } from "../../client/index.ts";
import { clientFor, signIn } from "../lib/key.ts";
import { useAction } from "../lib/use-action.ts";
import { Button } from "../ui/button.tsx";
import { Checkbox, Form, TextField } from "../ui/field.tsx";
import { useTitle } from "../ui/page.tsx";
import { ErrorNotice, Notice } from "../ui/states.tsx";
import { Brand } from "./brand.tsx";

async function assertKnown(key: string): Promise<void> {
  if (!/^[!-~]+$/.test(key)) throw new Error("That is not a key. Paste it alone, with no spaces or other text.");
  try {
    await clientFor(key).runs.page({ limit: 1 });
  } catch (error) {
    // A key that only manages is refused here, and is good for other pages.
    if (!(error instanceof CairnError && error.code === "insufficient_scope")) throw error;
  }
}

export function SignIn({ notice }: { notice?: string }): VNode {
  useTitle("Sign in");
  const [key, setKey] = useState("");
  const [remember, setRemember] = useState(false);
  const submit = useAction(async () => {
    await assertKnown(key.trim());
    signIn(key.trim(), remember);
  });
  return (
    <main class="sign-in">
      <Brand />
      <Form class="card stack" onSubmit={submit.run}>
        <div>
          <h1>Sign in</h1>
          <p class="muted">Answers from steps that were checked before they counted.</p>
        </div>
        {notice && !submit.error && <Notice tone="warning">{notice}</Notice>}
        <TextField label="API key" type="password" value={key} onChange={setKey} required autoFocus />
        <Checkbox label="Stay signed in on this device" checked={remember} onChange={setRemember} />
        <ErrorNotice error={submit.error} />
        <Button type="submit" variant="primary" busy={submit.busy}>
          Sign in
        </Button>
      </Form>
      <p class="muted small">
        <code>npm start</code> prints a key, and a link that signs you in. For a deployed server, ask whoever runs it.
      </p>
    </main>
  );
}
