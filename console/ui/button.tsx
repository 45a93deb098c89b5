import "./button.css";
import { LoaderCircle, type LucideIcon } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";

interface Look {
  variant?: "primary" | "secondary" | "quiet" | "danger";
  icon?: LucideIcon;
  children?: ComponentChildren;
}

interface ButtonProps extends Look {
  type?: "button" | "submit";
  /** Names a button that has only an icon. */
  label?: string;
  busy?: boolean;
  disabled?: boolean;
  onClick?: () => void;
}

export function Button(props: ButtonProps): VNode {
  const { variant = "secondary", icon: Icon, type = "button", label, busy, disabled, onClick, children } = props;
  return (
    <button
      type={type}
      class={`button ${variant}`}
      aria-label={label}
      title={label}
      // A busy button is not disabled, which would take the keyboard's focus from it.
      aria-busy={busy}
      disabled={disabled}
      onClick={() => busy || onClick?.()}
    >
      {busy ? <LoaderCircle class="spin" /> : Icon && <Icon />}
      {children}
    </button>
  );
}

export function LinkButton({ variant = "secondary", icon: Icon, href, children }: Look & { href: string }): VNode {
  return (
    <a class={`button ${variant}`} href={href}>
      {Icon && <Icon />}
      {children}
    </a>
  );
}
