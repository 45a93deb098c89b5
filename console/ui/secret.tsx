import type { ComponentChildren, VNode } from "preact";
import { Button } from "./button.tsx";
import { CodeBlock } from "./code-block.tsx";
import { Card } from "./page.tsx";

interface SecretProps {
  /** Such as "key". */
  name: string;
  secret: string;
  onDone: () => void;
  /** What it is for. */
  children: ComponentChildren;
}

/** What the server shows only once. It stays until the user is done with it, where a dialog would close on Escape. */
export function NewSecret({ name, secret, onDone, children }: SecretProps): VNode {
  return (
    <Card title={`Copy the ${name} now`} actions={<Button onClick={onDone}>Done</Button>}>
      <p role="status">It is shown only this once. {children}</p>
      <CodeBlock text={secret} copy={`the ${name}`} />
    </Card>
  );
}
