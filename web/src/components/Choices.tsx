// Controls whose state is in the address.
import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { linkWith } from "../state/route";

interface TabsProps {
  label: string;
  /** Of the query parameter. */
  name: string;
  current: string;
  titles: Record<string, ComponentChildren>;
  look?: "tabs" | "segments";
}

export function Tabs({ label, name, current, titles, look = "tabs" }: TabsProps) {
  return (
    <nav class={look} aria-label={label}>
      {Object.entries(titles).map(([value, title]) => (
        <a href={linkWith({ [name]: value })} aria-current={value === current || undefined}>
          {title}
        </a>
      ))}
    </nav>
  );
}

interface PickerProps {
  label: string;
  value: string | number;
  options: [value: string | number, title: string][];
  onPick: (value: string) => void;
}

export function Picker({ label, value, options, onPick }: PickerProps) {
  return (
    <select
      aria-label={label}
      value={value}
      onChange={(event) => onPick(event.currentTarget.value)}
    >
      {options.map(([option, title]) => (
        <option value={option}>{title}</option>
      ))}
    </select>
  );
}

/** A button that opens a small panel below itself. */
export function Menu({ title, children }: { title: string; children: ComponentChildren }) {
  const id = useId();
  function placePanel({ currentTarget }: { currentTarget: HTMLElement }) {
    const { bottom, right } = currentTarget.getBoundingClientRect();
    const inset = `${bottom + 4}px ${innerWidth - right}px auto auto`;
    document.getElementById(id)!.style.inset = inset;
  }
  return (
    <>
      <button class="menu-button" popovertarget={id} onClick={placePanel}>
        {title}
      </button>
      <div id={id} class="menu" popover="auto">
        {children}
      </div>
    </>
  );
}
