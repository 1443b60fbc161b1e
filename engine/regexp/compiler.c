// From a pattern's tree to its program. Each term is compiled knowing what may follow it, which
// decides whether a choice needs to be remembered at all.
#include "regexp/analysis.h"

typedef struct {
  Arena *arena; // of the program
  VECTOR(RegExpInstruction) code;
  VECTOR(int32_t) labels; // until the end, targets are indexes in here
  int32_t register_count, attempt_register;
  bool wide, code_points, has_backreferences;
  bool backward;
  bool conditional; // some matches pass the current term by, or pass it more than once
  const Term *leading_scan;
} Compiler;

static void emit(Compiler *compiler, RegExpInstruction instruction) {
  if (compiler->code.count <= REGEXP_INSTRUCTIONS_MAX) VECTOR_PUSH(&compiler->code, instruction);
}
#define EMIT(compiler, ...) emit(compiler, (RegExpInstruction){__VA_ARGS__})
// For the instructions that go nowhere else unless they fail.
#define EMIT_STEP(compiler, ...) EMIT(compiler, __VA_ARGS__, .target = RE_FAIL)

static int32_t new_label(Compiler *compiler) {
  VECTOR_PUSH(&compiler->labels, 0);
  return (int32_t)compiler->labels.count - 1;
}

static void bind(Compiler *compiler, int32_t label) {
  compiler->labels.items[label] = (int32_t)compiler->code.count;
}

static const RegExpSet *keep_set(Compiler *compiler, RegExpSet set) {
  return arena_copy(compiler->arena, &set, sizeof set);
}

static const RegExpSet *set_of_term(Compiler *compiler, const Term *term) {
  return keep_set(compiler, regexp_set_of(compiler->arena, &term->set, compiler->wide));
}

// Whether a term consumes exactly one unit, whatever stands beside it.
static bool is_one_unit(const Compiler *compiler, const Term *term) {
  if (term->kind != TERM_SET) return false;
  if (!compiler->code_points) return true;
  VECTOR_EACH (range, &term->set)
    if (range->last > 0xFFFF || (range->last >= 0xD800 && range->first <= 0xDFFF)) return false;
  return true;
}

static uint32_t count_units(const Compiler *compiler, Term *const *terms, uint32_t count) {
  uint32_t run = 0;
  while (run < count && is_one_unit(compiler, terms[run])) run++;
  return run;
}

// Tests a run of one-unit terms without moving. Returns the distance to advance.
static int32_t test_units(Compiler *compiler, Term *const *terms, uint32_t count,
                          int32_t otherwise) {
  int32_t distance = compiler->backward ? -(int32_t)count : (int32_t)count;
  EMIT(compiler, RE_NEED, .offset = distance, .target = otherwise);
  for (uint32_t i = 0; i < count; i++) {
    const CodeSet *set = &terms[i]->set;
    int32_t offset = MIN(distance, 0) + (int32_t)i;
    if (set->count == 1 && set->items->first == set->items->last &&
        set->items->first <= (compiler->wide ? 0xFFFF : 0xFF))
      EMIT(compiler, RE_UNIT, .offset = offset, .value = (int32_t)set->items->first,
           .target = otherwise);
    else
      EMIT(compiler, RE_SET, .offset = offset, .set = set_of_term(compiler, terms[i]),
           .target = otherwise);
  }
  return distance;
}

static void test_lookahead(Compiler *compiler, const Lookahead *next, int32_t otherwise) {
  if (compiler->backward || lookahead_is_any(next)) return;
  EMIT(compiler, RE_PEEK, .set = keep_set(compiler, lookahead_to_set(compiler->arena, next)),
       .value = next->end, .target = otherwise);
}

static void fork_if_ambiguous(Compiler *compiler, const Lookahead *taken, const Lookahead *other,
                              int32_t target) {
  if (compiler->backward || lookahead_overlaps(taken, other))
    EMIT(compiler, RE_FORK, .target = target);
}

static void compile_term(Compiler *compiler, Term *term, const Lookahead *follow);

static void compile_backward_sequence(Compiler *compiler, Term *const *terms, uint32_t count) {
  while (count) {
    uint32_t run = 0;
    while (run < count && is_one_unit(compiler, terms[count - run - 1])) run++;
    count -= MAX(run, 1);
    if (run)
      EMIT_STEP(compiler, RE_ADVANCE, .offset = test_units(compiler, terms + count, run, RE_FAIL));
    else
      compile_term(compiler, terms[count], &LOOKAHEAD_ANY);
  }
}

static void compile_sequence(Compiler *compiler, Term *const *terms, uint32_t count,
                             const Lookahead *follow) {
  if (compiler->backward) return compile_backward_sequence(compiler, terms, count);
  Lookahead *from = ARENA_ARRAY(compiler->code.arena, Lookahead, count + 1);
  from[count] = *follow;
  for (uint32_t i = count; i-- > 0;) from[i] = regexp_lookahead(terms[i], &from[i + 1]);
  for (uint32_t i = 0, run; i < count; i += MAX(run, 1)) {
    run = count_units(compiler, terms + i, count - i);
    if (run)
      EMIT_STEP(compiler, RE_ADVANCE, .offset = test_units(compiler, terms + i, run, RE_FAIL));
    else
      compile_term(compiler, terms[i], &from[i + 1]);
  }
}

// Compiles `term` so that `otherwise`, which needs `others` next, is tried if it leads nowhere.
static void compile_choice(Compiler *compiler, Term *term, const Lookahead *follow,
                           const Lookahead *others, int32_t otherwise) {
  bool sequence = term->kind == TERM_SEQUENCE;
  Term *const *terms = sequence ? term->children.items : &term;
  uint32_t count = sequence ? term->children.count : 1;
  uint32_t run = compiler->backward ? 0 : count_units(compiler, terms, count);
  Lookahead taken = regexp_lookahead(term, follow);
  if (run)
    test_units(compiler, terms, run, otherwise);
  else
    test_lookahead(compiler, &taken, otherwise);
  fork_if_ambiguous(compiler, &taken, others, otherwise);
  if (run) EMIT_STEP(compiler, RE_ADVANCE, .offset = (int32_t)run);
  compile_sequence(compiler, terms + run, count - run, follow);
}

static void compile_alternation(Compiler *compiler, Term *term, const Lookahead *follow) {
  Term **choices = term->children.items;
  uint32_t count = term->children.count;
  Lookahead *from = ARENA_ARRAY(compiler->code.arena, Lookahead, count + 1);
  for (uint32_t i = count; i-- > 0;)
    from[i] = lookahead_union(regexp_lookahead(choices[i], follow), &from[i + 1]);
  int32_t done = new_label(compiler);
  for (uint32_t i = 0; i + 1 < count; i++) {
    int32_t next = new_label(compiler);
    compile_choice(compiler, choices[i], follow, &from[i + 1], next);
    EMIT(compiler, RE_JUMP, .target = done);
    bind(compiler, next);
  }
  compile_term(compiler, choices[count - 1], follow);
  bind(compiler, done);
}

static void compile_capture(Compiler *compiler, Term *term, const Lookahead *follow) {
  // A capture that every match overwrites, and nothing reads, may keep a stale value meanwhile.
  bool undo = compiler->conditional || compiler->has_backreferences;
  int32_t start = 2 * (int32_t)term->capture;
  EMIT_STEP(compiler, RE_SAVE, .reg = start + compiler->backward, .undo = undo);
  compile_term(compiler, term->body, follow);
  EMIT_STEP(compiler, RE_SAVE, .reg = start + !compiler->backward, .undo = undo);
}

static void clear_captures(Compiler *compiler, const Term *term) {
  for (uint32_t reg = 2 * term->capture; reg < 2 * term->capture_end; reg++)
    EMIT_STEP(compiler, RE_STORE, .reg = (int32_t)reg, .value = -1, .undo = true);
}

#define UNROLLED_UNITS_MAX 4

// A greedy repeat of one character needs no stack entry for each: it can step back instead.
static void compile_scan(Compiler *compiler, Term *term, const Lookahead *follow) {
  Term *body = term->body, *copies[UNROLLED_UNITS_MAX] = {body, body, body, body};
  const RegExpSet *set = set_of_term(compiler, body);
  bool code_points = !is_one_unit(compiler, body);
  if (term->min <= UNROLLED_UNITS_MAX)
    compile_sequence(compiler, copies, (uint32_t)term->min, follow);
  else
    EMIT_STEP(compiler, RE_SCAN_EXACTLY, .set = set, .value = term->min,
              .code_points = code_points);
  if (term->min == term->max) return;
  int32_t most = term->max == REGEXP_UNBOUNDED ? REGEXP_UNBOUNDED : term->max - term->min;
  EMIT_STEP(compiler, RE_SCAN, .set = set, .value = most, .code_points = code_points);
  if (term == compiler->leading_scan)
    EMIT_STEP(compiler, RE_SAVE, .reg = compiler->attempt_register);
  if (lookahead_overlaps(&body->facts->first, follow))
    EMIT_STEP(compiler, RE_GIVE_BACK, .code_points = code_points);
}

// Decides between another iteration, which comes next, and `done`.
static void compile_loop_choice(Compiler *compiler, const Term *term, const Lookahead *again,
                                const Lookahead *follow, int32_t done) {
  if (!term->lazy) {
    test_lookahead(compiler, again, done);
    return fork_if_ambiguous(compiler, again, follow, done);
  }
  int32_t iteration = new_label(compiler);
  test_lookahead(compiler, follow, iteration);
  fork_if_ambiguous(compiler, follow, again, iteration);
  EMIT(compiler, RE_JUMP, .target = done);
  bind(compiler, iteration);
}

// Beyond the minimum, an iteration that consumes nothing fails.
static void compile_iteration(Compiler *compiler, Term *term, int32_t counter,
                              const Lookahead *follow) {
  bool may_be_empty = term->body->facts->min_length == 0;
  int32_t start = may_be_empty ? compiler->register_count++ : 0;
  bool always_overwritten = term->body->kind == TERM_CAPTURE &&
                            term->capture_end == term->capture + 1 && !compiler->has_backreferences;
  if (term->max > 1 && !always_overwritten) clear_captures(compiler, term);
  if (may_be_empty) EMIT_STEP(compiler, RE_SAVE, .reg = start, .undo = true);
  compile_term(compiler, term->body, follow);
  if (!may_be_empty) return;
  int32_t accepted = new_label(compiler);
  if (term->min)
    EMIT(compiler, RE_AT_LEAST, .reg = counter, .value = term->min, .target = accepted);
  EMIT_STEP(compiler, RE_MOVED, .reg = start);
  bind(compiler, accepted);
}

static void compile_loop(Compiler *compiler, Term *term, const Lookahead *follow) {
  bool counted = term->min > 1 || (term->min && !term->body->facts->min_length) ||
                 (term->max > 1 && term->max != REGEXP_UNBOUNDED);
  int32_t counter = counted ? compiler->register_count++ : 0;
  int32_t top = new_label(compiler), iteration = new_label(compiler), done = new_label(compiler);
  Lookahead after_body =
      term->max > 1 ? lookahead_union(term->body->facts->first, follow) : *follow;
  Lookahead again = regexp_lookahead(term->body, &after_body);
  if (counted)
    EMIT_STEP(compiler, RE_STORE, .reg = counter, .value = 0, .undo = true);
  else if (term->min)
    EMIT(compiler, RE_JUMP, .target = iteration);
  bind(compiler, top);
  if (counted && term->min)
    EMIT(compiler, RE_AT_LEAST, .reg = counter, .value = term->min, .target = iteration);
  if (counted && term->max != REGEXP_UNBOUNDED)
    EMIT(compiler, RE_BELOW, .reg = counter, .value = term->max, .target = done);
  compile_loop_choice(compiler, term, &again, follow, done);
  bind(compiler, iteration);
  compile_iteration(compiler, term, counter, &after_body);
  if (counted) EMIT_STEP(compiler, RE_INCREMENT, .reg = counter, .undo = true);
  if (term->max > 1) EMIT(compiler, RE_JUMP, .target = top);
  bind(compiler, done);
}

static void compile_repeat(Compiler *compiler, Term *term, const Lookahead *follow) {
  if (term->max == 0) return;
  if (term->body->kind == TERM_SET && !term->lazy && !compiler->backward)
    compile_scan(compiler, term, follow);
  else
    compile_loop(compiler, term, follow);
}

// A lookaround at a single unit is one test.
static void compile_glance(Compiler *compiler, Term *term) {
  CodeSet set = term->body->set;
  if (term->negated) code_set_invert(&set);
  EMIT_STEP(compiler, RE_PEEK, .backward = term->behind, .value = term->negated,
            .set = keep_set(compiler, regexp_set_of(compiler->arena, &set, compiler->wide)));
}

static void compile_lookaround(Compiler *compiler, Term *term) {
  if (is_one_unit(compiler, term->body)) return compile_glance(compiler, term);
  int32_t mark = compiler->register_count, absent = new_label(compiler);
  compiler->register_count += 2;
  clear_captures(compiler, term); // the cut drops the body's own notes of how to undo them
  EMIT_STEP(compiler, RE_MARK, .reg = mark);
  bool was_backward = compiler->backward;
  compiler->backward = term->behind;
  if (term->negated)
    compile_choice(compiler, term->body, &LOOKAHEAD_ANY, &LOOKAHEAD_ANY, absent);
  else
    compile_term(compiler, term->body, &LOOKAHEAD_ANY);
  compiler->backward = was_backward;
  EMIT_STEP(compiler, RE_CUT, .reg = mark);
  if (term->negated) EMIT(compiler, RE_JUMP, .target = RE_FAIL);
  bind(compiler, absent);
}

static void compile_term(Compiler *compiler, Term *term, const Lookahead *follow) {
  bool was_conditional = compiler->conditional, backward = compiler->backward;
  compiler->conditional |= term->kind != TERM_SEQUENCE && term->kind != TERM_CAPTURE;
  switch (term->kind) {
  case TERM_SET:
    if (is_one_unit(compiler, term))
      compile_sequence(compiler, &term, 1, follow);
    else
      EMIT_STEP(compiler, RE_TAKE, .set = set_of_term(compiler, term), .backward = backward,
                .code_points = true);
    break;
  case TERM_SEQUENCE:
    compile_sequence(compiler, term->children.items, term->children.count, follow);
    break;
  case TERM_ALTERNATION: compile_alternation(compiler, term, follow); break;
  case TERM_CAPTURE: compile_capture(compiler, term, follow); break;
  case TERM_REPEAT: compile_repeat(compiler, term, follow); break;
  case TERM_LOOKAROUND: compile_lookaround(compiler, term); break;
  case TERM_BACKREFERENCE:
    EMIT_STEP(compiler, RE_BACKREFERENCE, .reg = 2 * (int32_t)term->capture,
              .value = term->ignore_case, .backward = backward,
              .code_points = compiler->code_points);
    break;
  case TERM_ANCHOR:
    EMIT_STEP(compiler, RE_PEEK, .set = set_of_term(compiler, term), .backward = term->behind,
              .value = true);
    break;
  case TERM_BOUNDARY:
    EMIT_STEP(compiler, RE_BOUNDARY, .set = set_of_term(compiler, term), .value = !term->negated);
    break;
  }
  compiler->conditional = was_conditional;
}

// When a pattern that begins like \w+ fails, it would fail from anywhere else in the same word.
static const Term *find_leading_scan(const Term *term) {
  if (term->kind == TERM_CAPTURE) return find_leading_scan(term->body);
  if (term->kind == TERM_SEQUENCE)
    return term->children.count ? find_leading_scan(term->children.items[0]) : NULL;
  return term->kind == TERM_REPEAT && term->max == REGEXP_UNBOUNDED ? term : NULL;
}

static RegExpProgram *finish(Compiler *compiler, const Term *root) {
  if (compiler->code.count > REGEXP_INSTRUCTIONS_MAX) return NULL;
  VECTOR_EACH (instruction, &compiler->code)
    if (instruction->target != RE_FAIL)
      instruction->target = compiler->labels.items[instruction->target];
  RegExpProgram *program = ARENA_NEW(compiler->arena, RegExpProgram);
  *program = (RegExpProgram){
      .code = arena_copy(compiler->arena, compiler->code.items,
                         compiler->code.count * sizeof(RegExpInstruction)),
      .length = compiler->code.count,
      .wide = compiler->wide,
      .anchored = regexp_is_anchored(root),
      .min_length = root->facts->min_length,
      .registers = ARENA_ARRAY(compiler->arena, int32_t, compiler->register_count),
      .capture_count = (uint32_t)compiler->attempt_register / 2,
      .attempt_register = (uint32_t)compiler->attempt_register,
  };
  regexp_choose_filters(compiler->arena, root, program);
  return program;
}

RegExpProgram *regexp_compile_program(Arena *arena, Chars pattern, RegExpFlags flags, bool wide) {
  Arena scratch = {0};
  RegExpTree tree;
  CHECK(!regexp_parse(&scratch, pattern, flags, false, &tree));
  regexp_analyze(&scratch, tree.root, wide);
  Compiler compiler = {
      .arena = arena,
      .code = {.arena = &scratch},
      .labels = {.arena = &scratch},
      .attempt_register = 2 * (int32_t)tree.capture_count,
      .register_count = 2 * (int32_t)tree.capture_count + 1,
      .wide = wide,
      .code_points = wide && flags & REGEXP_EITHER_UNICODE,
      .has_backreferences = tree.has_backreferences,
      .leading_scan = tree.has_backreferences ? NULL : find_leading_scan(tree.root),
  };
  if (compiler.code_points) EMIT_STEP(&compiler, RE_OUTSIDE_PAIR);
  compile_term(&compiler, tree.root, &LOOKAHEAD_ANY);
  EMIT_STEP(&compiler, RE_MATCH);
  RegExpProgram *program = finish(&compiler, tree.root);
  arena_free(&scratch);
  return program;
}
