// Lookahead, lengths and start filters of a pattern's tree.
#include "regexp/analysis.h"

const Lookahead LOOKAHEAD_ANY = {{~0ULL, ~0ULL, ~0ULL, ~0ULL}, 0x100, 0xFFFF, true};

Lookahead lookahead_union(Lookahead a, const Lookahead *b) {
  for (int i = 0; i < 4; i++) a.latin1[i] |= b->latin1[i];
  if (!a.lowest_above || (b->lowest_above && b->lowest_above < a.lowest_above))
    a.lowest_above = b->lowest_above;
  a.highest_above = MAX(a.highest_above, b->highest_above);
  a.end |= b->end;
  return a;
}

bool lookahead_overlaps(const Lookahead *a, const Lookahead *b) {
  for (int i = 0; i < 4; i++)
    if (a->latin1[i] & b->latin1[i]) return true;
  uint16_t highest_shared = MIN(a->highest_above, b->highest_above);
  return (a->end && b->end) ||
         (highest_shared && MAX(a->lowest_above, b->lowest_above) <= highest_shared);
}

bool lookahead_is_any(const Lookahead *lookahead) {
  return lookahead->end && lookahead->lowest_above == 0x100 && lookahead->highest_above == 0xFFFF &&
         !memcmp(lookahead->latin1, LOOKAHEAD_ANY.latin1, sizeof lookahead->latin1);
}

RegExpSet lookahead_to_set(Arena *arena, const Lookahead *lookahead) {
  // No unit is above 0xFFFF, and a range that goes on to the end is tested more cheaply.
  CodeRange above = {lookahead->lowest_above, lookahead->highest_above == 0xFFFF
                                                  ? CODE_POINT_MAX
                                                  : lookahead->highest_above};
  RegExpSet set = {.above = arena_copy(arena, &above, sizeof above),
                   .above_count = above.first != 0};
  memcpy(set.latin1, lookahead->latin1, sizeof set.latin1);
  return set;
}

static void add_latin1(uint64_t bits[4], const CodeSet *set) {
  VECTOR_EACH (range, set)
    for (uint32_t c = range->first; c <= MIN(range->last, 255); c = (c | 63) + 1)
      bits[c / 64] |= ~0ULL << c % 64 & ~0ULL >> (63 - MIN(range->last, c | 63) % 64);
}

RegExpSet regexp_set_of(Arena *arena, const CodeSet *set, bool wide) {
  RegExpSet result = {0};
  add_latin1(result.latin1, set);
  uint32_t skipped = 0;
  while (skipped < set->count && set->items[skipped].last < 256) skipped++;
  if (!wide || skipped == set->count) return result;
  result.above_count = set->count - skipped;
  CodeRange *above = arena_copy(arena, set->items + skipped, result.above_count * sizeof *above);
  above->first = MAX(above->first, 256);
  result.above = above;
  return result;
}

static Lookahead lookahead_of_set(const CodeSet *set, bool wide) {
  Lookahead lookahead = {0};
  add_latin1(lookahead.latin1, set);
  if (!wide || !set->count || VECTOR_LAST(set).last < 0x100) return lookahead;
  const CodeRange *range = set->items;
  while (range->last < 0x100) range++;
  // A code point above 0xFFFF shows as its lead surrogate.
  bool has_pairs = VECTOR_LAST(set).last > 0xFFFF;
  lookahead.lowest_above = (uint16_t)MIN(MAX(range->first, 0x100), has_pairs ? 0xD800 : 0xFFFF);
  lookahead.highest_above = (uint16_t)MIN(VECTOR_LAST(set).last, 0xFFFF);
  return lookahead;
}

static uint32_t saturate(uint64_t length) { return (uint32_t)MIN(length, INT32_MAX); }

static void analyze_children(Arena *arena, Term *term, bool wide, TermFacts *facts) {
  bool sequence = term->kind == TERM_SEQUENCE;
  *facts = (TermFacts){.transparent = sequence, .min_length = sequence ? 0 : INT32_MAX};
  VECTOR_EACH (child, &term->children) {
    regexp_analyze(arena, *child, wide);
    const TermFacts *part = (*child)->facts;
    if (!sequence || facts->transparent) facts->first = lookahead_union(facts->first, &part->first);
    if (sequence) {
      facts->transparent &= part->transparent;
      facts->min_length = saturate((uint64_t)facts->min_length + part->min_length);
    } else {
      facts->transparent |= part->transparent;
      facts->min_length = MIN(facts->min_length, part->min_length);
    }
  }
}

static void analyze_wrapper(Arena *arena, Term *term, bool wide, TermFacts *facts) {
  regexp_analyze(arena, term->body, wide);
  *facts = *term->body->facts;
  if (term->kind == TERM_REPEAT) {
    facts->transparent |= term->min == 0;
    facts->min_length = saturate((uint64_t)facts->min_length * (uint32_t)term->min);
  } else if (term->kind == TERM_LOOKAROUND) {
    facts->min_length = 0;
    if (term->behind || term->negated || facts->transparent)
      *facts = (TermFacts){.transparent = true};
  }
}

void regexp_analyze(Arena *arena, Term *root, bool wide) {
  TermFacts *facts = ARENA_NEW(arena, TermFacts);
  root->facts = facts;
  switch (root->kind) {
  case TERM_SET: *facts = (TermFacts){lookahead_of_set(&root->set, wide), .min_length = 1}; break;
  case TERM_SEQUENCE:
  case TERM_ALTERNATION: analyze_children(arena, root, wide, facts); break;
  case TERM_CAPTURE:
  case TERM_REPEAT:
  case TERM_LOOKAROUND: analyze_wrapper(arena, root, wide, facts); break;
  case TERM_BACKREFERENCE: facts->first = LOOKAHEAD_ANY; break;
  case TERM_BOUNDARY: facts->transparent = true; break;
  case TERM_ANCHOR:
    facts->transparent = root->behind;
    if (root->behind) break;
    facts->first = lookahead_of_set(&root->set, wide);
    facts->first.end = true;
    break;
  }
}

Lookahead regexp_lookahead(const Term *term, const Lookahead *follow) {
  return term->facts->transparent ? lookahead_union(term->facts->first, follow)
                                  : term->facts->first;
}

bool regexp_is_anchored(const Term *term) {
  switch (term->kind) {
  case TERM_ANCHOR: return term->behind && !term->set.count;
  case TERM_CAPTURE: return regexp_is_anchored(term->body);
  case TERM_SEQUENCE: return term->children.count && regexp_is_anchored(term->children.items[0]);
  case TERM_ALTERNATION:
    VECTOR_EACH (child, &term->children)
      if (!regexp_is_anchored(*child)) return false;
    return true;
  default: return false;
  }
}

// Start filters. Bit i of an Offsets stands for "i units after the start of the match".

#define PREFIX_MAX 8
typedef uint8_t Offsets;

static void allow_at(Lookahead *prefix, Offsets offsets, const Lookahead *units) {
  for (int i = 0; i < PREFIX_MAX; i++)
    if (offsets >> i & 1) prefix[i] = lookahead_union(prefix[i], units);
}

// Nothing is known from the least of `offsets` on.
static Offsets give_up(Lookahead *prefix, Offsets offsets) {
  Offsets onward = offsets | (Offsets)-offsets;
  allow_at(prefix, onward, &LOOKAHEAD_ANY);
  return onward;
}

static Offsets spread(Lookahead *prefix, const Term *term, Offsets starts);

static Offsets spread_repeat(Lookahead *prefix, const Term *term, Offsets starts) {
  Offsets ends = term->min ? 0 : starts;
  if (term->body->kind != TERM_SET) {
    Offsets once = spread(prefix, term->body, starts);
    return ends | (term->max > 1 ? give_up(prefix, once) : once);
  }
  for (int32_t count = 1; count <= term->max && starts; count++) {
    starts = spread(prefix, term->body, starts);
    if (count >= term->min) ends |= starts;
  }
  return ends;
}

// Notes the units that `term` may consume when it begins at `starts`; returns where it may end.
static Offsets spread(Lookahead *prefix, const Term *term, Offsets starts) {
  Offsets ends = 0;
  if (!starts) return 0;
  switch (term->kind) {
  case TERM_SET:
    allow_at(prefix, starts, &term->facts->first);
    ends = (Offsets)(starts << 1);
    bool may_be_pair = term->facts->first.highest_above && VECTOR_LAST(&term->set).last > 0xFFFF;
    return may_be_pair ? give_up(prefix, ends) : ends;
  case TERM_SEQUENCE:
    VECTOR_EACH (child, &term->children) starts = spread(prefix, *child, starts);
    return starts;
  case TERM_ALTERNATION:
    VECTOR_EACH (child, &term->children) ends |= spread(prefix, *child, starts);
    return ends;
  case TERM_CAPTURE: return spread(prefix, term->body, starts);
  case TERM_REPEAT: return spread_repeat(prefix, term, starts);
  case TERM_BACKREFERENCE: return give_up(prefix, starts);
  default: return starts;
  }
}

// A guess at how often these units occur in text, in parts of about a thousand.
static uint32_t commonness(const Lookahead *units) {
  uint32_t sum =
      units->highest_above ? MIN(12 * (units->highest_above - units->lowest_above + 1), 100) : 0;
  for (uint32_t word = 0; word < 4; word++) {
    for (uint64_t bits = units->latin1[word]; bits; bits &= bits - 1) {
      uint32_t c = word * 64 + (uint32_t)__builtin_ctzll(bits);
      sum += c == ' '                     ? 120
             : c - 'a' >= 26              ? (c - ' ' < 96 ? 4 : 1)
             : strchr("etaoinsr", (int)c) ? 45
                                          : 12;
    }
  }
  return sum;
}

#define USEFUL_COMMONNESS_MAX 900

// For a match that starts anywhere but at the subject's beginning.
static Lookahead lookahead_inside(const Term *term) {
  Lookahead lookahead = {0};
  if (regexp_is_anchored(term)) return lookahead;
  if (term->kind == TERM_CAPTURE) return lookahead_inside(term->body);
  if (term->kind != TERM_ALTERNATION) return regexp_lookahead(term, &LOOKAHEAD_ANY);
  VECTOR_EACH (child, &term->children)
    lookahead = lookahead_union(lookahead_inside(*child), &lookahead);
  return lookahead;
}

void regexp_choose_filters(Arena *arena, const Term *root, RegExpProgram *program) {
  Lookahead prefix[PREFIX_MAX] = {0};
  uint32_t scores[PREFIX_MAX], length = MAX(MIN(program->min_length, PREFIX_MAX), 1);
  if (program->anchored) return;
  if (program->min_length)
    spread(prefix, root, 1);
  else
    prefix[0] = lookahead_inside(root);
  for (uint32_t i = 0; i < length; i++) scores[i] = commonness(&prefix[i]);
  while (program->filter_count < COUNT_OF(program->filters)) {
    uint32_t best = 0;
    for (uint32_t i = 1; i < length; i++)
      if (scores[i] < scores[best]) best = i;
    if (scores[best] > USEFUL_COMMONNESS_MAX) return;
    program->filters[program->filter_count++] =
        (RegExpFilter){best, lookahead_to_set(arena, &prefix[best])};
    scores[best] = UINT32_MAX;
  }
}
