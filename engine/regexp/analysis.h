// What can be known of a match before it is tried. The compiler uses it to reject a path by one
// unit of lookahead, and to leave nothing on the stack where only one path can succeed.
#pragma once

#include "regexp/program.h"
#include "regexp/tree.h"

// What may come next in the subject, if a path is to succeed.
typedef struct {
  uint64_t latin1[4];
  uint16_t lowest_above, highest_above; // of the other units; both 0 if there are none
  bool end;
} Lookahead;

extern const Lookahead LOOKAHEAD_ANY;
Lookahead lookahead_union(Lookahead a, const Lookahead *b);
bool lookahead_overlaps(const Lookahead *a, const Lookahead *b);
bool lookahead_is_any(const Lookahead *lookahead);
RegExpSet lookahead_to_set(Arena *arena, const Lookahead *lookahead);

typedef struct TermFacts {
  Lookahead first;
  bool transparent;    // it may succeed without looking ahead, so what follows it counts too
  uint32_t min_length; // in units
} TermFacts;

// Sets `facts` throughout the tree.
void regexp_analyze(Arena *arena, Term *root, bool wide);
// For a term together with what follows it.
Lookahead regexp_lookahead(const Term *term, const Lookahead *follow);

// The members that a subject of this width can hold.
RegExpSet regexp_set_of(Arena *arena, const CodeSet *set, bool wide);
bool regexp_is_anchored(const Term *term);
void regexp_choose_filters(Arena *arena, const Term *root, RegExpProgram *program);
