// What is kept of a function whose tree is dropped: enough to resolve the code around it as if
// the tree were there.
#include "syntax/grammar.h"

// Merges the references from `first` on that have the same name. Returns how many are left.
static uint32_t merge_references(Parser *p, uint32_t first) {
  Reference *references = p->references.items + first;
  uint32_t count = p->references.count - first, merged = 0;
  for (uint32_t i = 0; i < count; i++) {
    Reference reference = references[i];
    uint32_t earlier = reference.name->free_mark;
    if (earlier < merged && references[earlier].name == reference.name) {
      references[earlier].flags |= reference.flags;
    } else {
      reference.node = NULL;
      reference.name->free_mark = merged;
      references[merged++] = reference;
    }
  }
  return merged;
}

void summary_record(Parser *p, FunctionNode *function, uint32_t first_reference, bool drops_tree) {
  uint32_t end = p->references.count, first = first_reference;
  if (!drops_tree) { // its references must stay as they are, so merge a copy
    for (uint32_t i = first; i < end; i++) VECTOR_PUSH(&p->references, p->references.items[i]);
    first = end;
  }
  uint32_t count = merge_references(p, first);
  FunctionSummary *summary =
      arena_alloc(&p->program->arena, sizeof *summary + count * sizeof(FreeName));
  *summary = (FunctionSummary){previous_end(p), count, p->in.allows_in};
  for (uint32_t i = 0; i < count; i++) {
    const Reference *reference = &p->references.items[first + i];
    summary->free_names[i] = (FreeName){reference->name, reference->flags & REFERENCE_WRITES};
  }
  p->references.count = drops_tree ? first + count : end;
  function->summary = summary;
  map_insert(&p->functions, function->position)->pointer = function;
}

FunctionNode *summary_skip_function(Parser *p) {
  if (!p->is_loading) return NULL;
  FunctionNode *function = map_find(&p->functions, current(p)->start)->pointer;
  const FunctionSummary *summary = function->summary;
  // Any body that the first pass kept went with the tree around it.
  function->body = NULL;
  function->outer_scope = p->scope;
  if (function->home_scope) {
    function->home_scope->outer = p->scope;
    function->home_scope->function = p->in.function;
  }
  uint32_t position = earliest_call_position(function, function->position);
  for (uint32_t i = 0; i < summary->free_count; i++) {
    FreeName free_name = summary->free_names[i];
    uint8_t flags = REFERENCE_CAPTURES | (free_name.is_written ? REFERENCE_WRITES : 0);
    VECTOR_PUSH(&p->references,
                (Reference){free_name.name, NULL, function->position, position, flags});
  }
  if (function->contains_eval) note_scope_seen_by_eval(p);
  lexer_seek(&p->lexer, summary->end);
  return function;
}
