// The queue of candidates.
#include "passes/inlining/heuristic.h"

#include "object/vm.h"
#include "passes/inlining/inliner.h"
#include "passes/inlining/policy.h"

static bool goes_before(const Candidate *a, const Candidate *b) {
  return a->priority != b->priority ? a->priority > b->priority : a->arrival < b->arrival;
}

static void enqueue(InliningHeuristic *self, Node *call, double priority) {
  Candidate added = {call, priority, self->arrivals++};
  VECTOR_PUSH(&self->queue, added);
  Candidate *heap = self->queue.items;
  uint32_t at = self->queue.count - 1;
  for (; at && goes_before(&added, &heap[(at - 1) / 2]); at = (at - 1) / 2)
    heap[at] = heap[(at - 1) / 2];
  heap[at] = added;
}

static Node *dequeue(InliningHeuristic *self) {
  Candidate *heap = self->queue.items, best = heap[0], last = VECTOR_POP(&self->queue);
  uint32_t at = 0;
  for (uint32_t child; (child = 2 * at + 1) < self->queue.count; at = child) {
    if (child + 1 < self->queue.count && goes_before(&heap[child + 1], &heap[child])) child++;
    if (!goes_before(&heap[child], &last)) break;
    heap[at] = heap[child];
  }
  heap[at] = last;
  return best.call;
}

// Returns false if the call had this callee the last time too.
static bool note_callee(InliningHeuristic *self, const Node *call) {
  MapValue *last = map_insert(&self->last_callee, call->id);
  uint64_t now = (uint64_t)node_input(call, 0)->id << 16 | call->opcode;
  bool is_new = last->number != now;
  last->number = now;
  return is_new;
}

// Returns whether the call was inlined.
static bool settle(InliningHeuristic *self, Node *call, Assessment *assessment) {
  SiteDecision *decision = &assessment->decision;
  if (assessment->chosen) apply_budget(assessment, self->budget_used);
  if (assessment->chosen) decision->order = self->inlined_count++;
  decide_site(self->compilation, call->site, decision);
  if (!assessment->chosen) return false;
  self->budget_used += decision->size;
  Node *remaining = inline_call(self->reducer.graph, call, &decision->targets, assessment->chosen);
  if (remaining) note_callee(self, remaining);
  return true;
}

static bool is_call(const Node *node) {
  return node->opcode == OP_JSCall || node->opcode == OP_JSConstruct ||
         node->opcode == OP_JSCallWithSpread || node->opcode == OP_JSConstructWithSpread;
}

static Node *consider(Reducer *reducer, Node *call) {
  InliningHeuristic *self = (InliningHeuristic *)reducer;
  if (!is_call(call) || !note_callee(self, call)) return NULL;
  Assessment assessment = assess_call(self->compilation, self->policy, call);
  if (!assessment.chosen || assessment.is_small || assessment.is_forced)
    return settle(self, call, &assessment) ? reduced(reducer, RULE_InlineCall, call) : NULL;
  enqueue(self, call, self->policy->priority(call->site, assessment.decision.size));
  return NULL;
}

static bool inline_best(Reducer *reducer) {
  InliningHeuristic *self = (InliningHeuristic *)reducer;
  while (self->queue.count) {
    Node *call = dequeue(self);
    if (call->removed || !call->first_use || !is_call(call)) continue;
    Assessment assessment = assess_call(self->compilation, self->policy, call);
    if (!settle(self, call, &assessment)) continue;
    graph_step(reducer->graph, RULE_InlineCall, call);
    return true;
  }
  return false;
}

InliningHeuristic inlining_heuristic(Compilation *compilation) {
  Arena *arena = &compilation->arena;
  return (InliningHeuristic){.reducer = {.reduce = consider, .finalize = inline_best},
                             .compilation = compilation,
                             .policy = inlining_policy_named(vm.options.inlining_policy),
                             .queue = {.arena = arena},
                             .last_callee = {.arena = arena}};
}
