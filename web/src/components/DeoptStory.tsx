// A deoptimization from start to finish.
import { compilationPath } from "../api/client";
import type { Deopt } from "../api/types";
import * as format from "../format";
import { guardLink } from "../state/links";
import { link } from "../state/route";

export const DeoptTags = ({ deopt }: { deopt: Deopt }) => (
  <>
    <span class="tag plain">{deopt.kind}</span>{" "}
    {deopt.loop && <span class="tag bad">loop of {deopt.repeats}</span>}
  </>
);

function Guard({ trace, deopt }: { trace: string; deopt: Deopt }) {
  const { guard } = deopt;
  if (!guard) return <a href={guardLink(trace, deopt)}>Compilation {deopt.compilation}</a>;
  return (
    <>
      <a href={guardLink(trace, deopt)}>
        <code>
          #{guard.node} {guard.label}
        </code>
      </a>
      , put there by {format.passName(guard.passName)}
      {guard.rule && ` (${guard.rule})`}
    </>
  );
}

export function DeoptStory({ trace, deopt }: { trace: string; deopt: Deopt }) {
  const next = deopt.nextCompilation;
  return (
    <article class="story">
      <header>
        <strong>{deopt.reason}</strong> in{" "}
        <code>{deopt.inlinedAt ? format.inliningPath(deopt) : deopt.function}</code>{" "}
        <DeoptTags deopt={deopt} /> <span class="place">{format.place(deopt)}</span>
      </header>
      {deopt.sourceLine && <pre>{deopt.sourceLine.trim()}</pre>}
      <p>{deopt.explanation}</p>
      <dl class="facts">
        {deopt.compilation !== null && [
          <dt>{deopt.guard ? "Guard" : "Code"}</dt>,
          <dd>
            <Guard trace={trace} deopt={deopt} />
          </dd>,
        ]}
        {deopt.expected && [
          <dt>Expected</dt>,
          <dd>
            <code>{deopt.expected}</code>
          </dd>,
        ]}
        {deopt.actual && [
          <dt>Got</dt>,
          <dd>
            <code>{deopt.actual}</code>
          </dd>,
        ]}
        <dt>Then</dt>
        <dd>
          {next === null ? (
            "Not optimized again"
          ) : (
            <a href={link(compilationPath(trace, next))}>Compiled again as {next}</a>
          )}
        </dd>
      </dl>
      {deopt.advice && <p class="advice">{deopt.advice}</p>}
    </article>
  );
}
