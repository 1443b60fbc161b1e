// The answers of the HTTP API, as far as the viewer reads them. docs/api.md describes them.

export interface Place {
  source: number | null;
  file: string | null;
  offset: number | null;
  line: number | null;
  column: number | null;
}

export interface TraceSummary {
  id: string;
  name: string;
  producer: string | null;
  state: "running" | "done" | "failed";
  error: string | null;
}

export interface Trace extends TraceSummary {
  mode: string | null;
  options: string[];
  output: string | null;
  milliseconds: number | null;
  runnable: boolean;
  program: number[];
  damage: { file: string; text: string }[];
  counts: { compilations: number; functions: number; calls: number; deopts: number };
}

export interface Source {
  id: number;
  file: string;
  fragmentStart: number | null;
  text: string;
}

export interface TracedFunction extends Place {
  id: number;
  name: string;
  bytecodeSize: number | null;
  invocations: number | null;
  tier: "interpreted" | "inlined" | "optimized" | "deoptimized";
  notOptimized: string | null;
  compilations: number[];
  inlinedInto: number[];
  deopts: number;
}

export interface PassSummary {
  index: number;
  name: string;
  kind: "graph" | "schedule" | "sequence" | "code" | "text";
}

export interface CompilationSummary extends Place {
  id: number;
  function: string;
  functionId: number | null;
  tier: string | null;
  osr: boolean;
  trigger: string | null;
  start: number | null;
  milliseconds: number | null;
  codeSize: number | null;
  failure: string | null;
  damage: string | null;
  calls: number;
  inlined: number;
  deopts: number;
  passes: PassSummary[];
}

export interface PassFacts extends PassSummary {
  milliseconds: number | null;
  help: string | null;
  steps: number;
  nodes: number | null;
  added: number | null;
  removed: number | null;
  changed: number | null;
}

export interface Inlining {
  id: number;
  parent: number | null;
  site: number | null;
  function: string;
  functionId: number | null;
}

export interface Compilation extends CompilationSummary {
  inlinings: Inlining[];
  passes: PassFacts[];
}

export interface GraphNode {
  id: number;
  opcode: string;
  label: string;
  live: boolean;
  type?: string;
  details?: string;
  frequency?: number;
  site?: number;
  inlining?: number;
  source?: number;
  offset?: number;
  bytecodeOffset?: number;
  block?: number;
  origin?: number;
  rule?: string;
}

export interface Edge {
  source: number;
  target: number;
  index: number;
  type: "value" | "context" | "frame-state" | "effect" | "control";
}

export interface Block {
  id: number;
  predecessors: number[];
  nodes: number[];
  loopHeader: boolean;
  deferred: boolean;
}

export interface Instruction {
  index: number;
  block: number | null;
  node: number | null;
  text: string;
  moves: string | null;
}

export interface LiveRange {
  value: number | null;
  node: number | null;
  location: string | null;
  intervals: [number, number][];
  uses: number[];
}

export interface CodeLine {
  offset: number | null;
  block: number | null;
  node: number | null;
  text: string;
  comment: string | null;
}

export interface Pass extends PassSummary {
  nodes?: GraphNode[];
  edges?: Edge[];
  blocks?: Block[];
  instructions?: Instruction[];
  liveRanges?: LiveRange[];
  code?: CodeLine[];
  text?: string | null;
}

export interface Step {
  index: number;
  rule: string | null;
  help: string | null;
  node: number | null;
  added: number[];
  removed: number[];
  changed: number[];
}

export interface PassDiff {
  added: GraphNode[];
  removed: GraphNode[];
  changed: { id: number; before: GraphNode; after: GraphNode }[];
}

export interface NodeEvent {
  pass: number;
  passName: string;
  step: number | null;
  rule: string | null;
  help: string | null;
  event: "added" | "changed" | "removed";
  node: number;
  label: string | null;
  type: string | null;
  origin: number | null;
  replacedBy: number | null;
}

export interface Call extends Place {
  compilation: number;
  site: number;
  node: number | null;
  inlining: number | null;
  function: string;
  caller: string | null;
  inlinedAt: string[] | null;
  kind: "call" | "construct";
  written: string | null;
  targets: string[];
  targetDetails: { name: string; size: number | null; share: number | null }[];
  frequency: number | null;
  arithmetic: string | null;
  measuredFrequency: number | null;
  misleading: boolean;
  size: number | null;
  order: number | null;
  inlined: boolean | null;
  reason: string;
  inferred: boolean;
  explanation: string;
  remedy: string | null;
}

export interface InliningTree {
  function: string;
  inlining: number;
  budget?: number | null;
  budgetUsed?: number | null;
  calls: (Call & { bodies: InliningTree[] })[];
}

export interface Bytecode {
  functionId: number | null;
  function: string;
  source: number | null;
  lines: {
    offset: number | null;
    sourceOffset: number | null;
    text: string;
    feedback: string | null;
  }[];
}

export interface Deopt extends Place {
  id: number;
  compilation: number | null;
  function: string;
  inlinedAt: string[] | null;
  sourceLine: string | null;
  kind: string;
  reason: string;
  time: number | null;
  guard: {
    node: number;
    label: string;
    pass: number;
    passName: string;
    rule: string | null;
  } | null;
  expected: string | null;
  actual: string | null;
  nextCompilation: number | null;
  repeats: number;
  loop: boolean;
  explanation: string;
  advice: string | null;
}

export interface Polymorphism extends Place {
  function: string;
  kind: string;
  name: string | null;
  state: string;
  shapes: string[];
  explanation: string;
}

export interface Allocation extends Place {
  compilation: number;
  function: string;
  node: number | null;
  what: string;
  removed: boolean;
  reason: string | null;
}

export interface Help {
  operators: Record<string, string>;
  rules: Record<string, string>;
}

export interface SearchHit extends Place {
  kind: "function" | "source" | "node";
  text: string;
  function: string | null;
  compilation: number | null;
  pass: number | null;
  node: number | null;
}

export interface FunctionTotals {
  compilations: number;
  codeSize: number | null;
}

export interface RunDiff {
  calls: { change: string; hot: boolean; before: Call | null; after: Call | null }[];
  deopts: {
    function: string;
    reason: string;
    file: string | null;
    line: number | null;
    before: number;
    after: number;
    loop: boolean;
  }[];
  functions: { name: string; before: FunctionTotals | null; after: FunctionTotals | null }[];
  regressions: string[];
}

export interface Sample {
  name: string;
  description: string;
  text: string;
}

export interface EngineOption {
  name: string;
  value: string | null;
  help: string;
}
