// What stands in for data that has not come, or never will.
import type { ComponentChildren } from "preact";
import type { Answer } from "../api/useAnswer";

export const Problem = ({ text }: { text: string }) => (
  <p class="problem" role="alert">
    {text}
  </p>
);

export const Empty = ({ children }: { children: ComponentChildren }) => (
  <p class="empty">{children}</p>
);

export const Waiting = () => <div class="waiting" role="status" aria-label="Loading" />;

interface Props<T> {
  answer: Answer<T>;
  children: (data: T) => ComponentChildren;
}

export function Answered<T>({ answer, children }: Props<T>) {
  if (answer.data !== undefined) return <>{children(answer.data)}</>;
  return answer.error ? <Problem text={answer.error} /> : <Waiting />;
}
