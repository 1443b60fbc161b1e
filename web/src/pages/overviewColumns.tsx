// The columns of the overview's tables.
import type { Allocation, Deopt, Polymorphism, TracedFunction } from "../api/types";
import { DeoptTags } from "../components/DeoptStory";
import type { Column } from "../components/Table";
import * as format from "../format";

const TIER_TONES = { optimized: "good", inlined: "good", deoptimized: "bad", interpreted: "plain" };

export const DEOPT_COLUMNS: Column<Deopt>[] = [
  { title: "Reason", cell: (deopt) => deopt.reason },
  { title: "Function", cell: (deopt) => <code>{deopt.function}</code> },
  { title: "Kind", cell: (deopt) => <DeoptTags deopt={deopt} /> },
  { title: "Place", cell: (deopt) => <span class="place">{format.place(deopt)}</span> },
];

export const FUNCTION_COLUMNS: Column<TracedFunction>[] = [
  { title: "Function", cell: ({ name }) => <code>{name || "(anonymous)"}</code> },
  {
    title: "Tier",
    cell: (each) => (
      <span class={`tag ${TIER_TONES[each.tier]}`} title={each.notOptimized ?? undefined}>
        {each.tier}
      </span>
    ),
  },
  {
    title: "Compiled",
    cell: (each) => each.compilations.length,
    amount: (each) => each.compilations.length,
  },
  {
    title: "Interpreted runs",
    cell: (each) => format.number(each.invocations),
    amount: (each) => each.invocations,
  },
];

export const POLYMORPHISM_COLUMNS: Column<Polymorphism>[] = [
  {
    title: "Site",
    cell: (site) => (
      <code>
        {site.kind} {site.name}
      </code>
    ),
  },
  {
    title: "State",
    cell: ({ state }) => (
      <span class={`tag ${state === "megamorphic" ? "bad" : "plain"}`}>{state}</span>
    ),
  },
  {
    title: "In",
    cell: (site) => (
      <>
        <code>{site.function}</code> <span class="place">{format.place(site)}</span>
      </>
    ),
  },
  { title: "Why", cell: (site) => site.explanation, wide: true },
];

export const ALLOCATION_COLUMNS: Column<Allocation>[] = [
  { title: "Allocation", cell: ({ what }) => <code>{what}</code> },
  {
    title: "Outcome",
    cell: ({ removed }) => (
      <span class={`tag ${removed ? "good" : "plain"}`}>{removed ? "removed" : "kept"}</span>
    ),
  },
  {
    title: "In",
    cell: (each) => (
      <>
        <code>{each.function}</code> <span class="place">{format.place(each)}</span>
      </>
    ),
  },
  { title: "Why", cell: ({ reason }) => reason, wide: true },
];
