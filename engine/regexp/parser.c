// The structure of a pattern: alternatives, groups, assertions, quantifiers and backreferences.
// Without the u and v flags the lenient grammar of Annex B applies.
#include "regexp/parser.h"

// Captures from `first_capture` up to `current_capture` lie in alternatives already passed.
typedef struct Disjunction {
  struct Disjunction *outer;
  uint32_t first_capture, current_capture;
} Disjunction;

void pattern_fail(PatternParser *parser, const char *error) {
  parser->error = error;
  longjmp(parser->on_error, 1);
}

Term *pattern_new_term(PatternParser *parser, TermKind kind) {
  Term *term = ARENA_NEW(parser->arena, Term);
  term->kind = kind;
  if (kind == TERM_SEQUENCE || kind == TERM_ALTERNATION) term->children.arena = parser->arena;
  return term;
}

// What \1 and \k mean depends on groups that may come later.
static void count_groups(PatternParser *parser) {
  uint32_t class_depth = 0;
  for (uint32_t c; (c = pattern_peek(parser, 0)) != PATTERN_END;) {
    parser->at += c == '\\' ? 2 : 1;
    if (c == '[' && (!class_depth || parser->flags & REGEXP_UNICODE_SETS)) class_depth++;
    if (c == ']' && class_depth) class_depth--;
    if (c != '(' || class_depth) continue;
    bool named = pattern_accept(parser, "?<") && !unit_is_one_of(pattern_peek(parser, 0), "=!");
    parser->has_named_groups |= named;
    parser->total_captures += named || (chars_at(parser->source, parser->at - 1) == '(' &&
                                        pattern_peek(parser, 0) != '?');
  }
  parser->at = 0;
}

static Term *parse_disjunction(PatternParser *parser);

static Term *parse_group_body(PatternParser *parser) {
  pattern_descend(parser);
  Term *body = parse_disjunction(parser);
  if (!pattern_accept(parser, ")")) pattern_fail(parser, "Unterminated group");
  parser->depth--;
  return body;
}

static bool is_in_other_alternative(const PatternParser *parser, uint64_t capture) {
  for (const Disjunction *open = parser->disjunction; open; open = open->outer)
    if (capture >= open->first_capture && capture < open->current_capture) return true;
  return false;
}

static void name_capture(PatternParser *parser, Chars name, uint32_t capture) {
  uint64_t *last =
      &string_map_insert(&parser->last_capture_by_name, name.data, name.length * 2UL)->number;
  if (*last && !is_in_other_alternative(parser, *last))
    pattern_fail(parser, "Duplicate capture group name");
  *last = capture;
  VECTOR_PUSH(&parser->tree->names, (RegExpGroupName){name, capture});
}

static Term *parse_capture(PatternParser *parser, bool named) {
  Term *term = pattern_new_term(parser, TERM_CAPTURE);
  term->capture = parser->tree->capture_count++;
  if (term->capture > REGEXP_CAPTURES_MAX) pattern_fail(parser, "Too many captures");
  if (named) name_capture(parser, pattern_read_group_name(parser), term->capture);
  term->body = parse_group_body(parser);
  return term;
}

static Term *parse_lookaround(PatternParser *parser, bool behind, bool negated) {
  Term *term = pattern_new_term(parser, TERM_LOOKAROUND);
  term->behind = behind;
  term->negated = negated;
  term->capture = parser->tree->capture_count;
  term->body = parse_group_body(parser);
  term->capture_end = parser->tree->capture_count;
  return term;
}

static RegExpFlags parse_modifiers(PatternParser *parser, RegExpFlags taken) {
  RegExpFlags flags = 0;
  for (uint32_t c; unit_is_one_of(c = pattern_peek(parser, 0), "ims"); parser->at++) {
    RegExpFlags flag = c == 'i' ? REGEXP_IGNORE_CASE : c == 'm' ? REGEXP_MULTILINE : REGEXP_DOT_ALL;
    if ((flags | taken) & flag) pattern_fail(parser, "Repeated flag in flag group");
    flags |= flag;
  }
  return flags;
}

// After "(?", as in "(?:" or "(?i-m:".
static Term *parse_plain_group(PatternParser *parser) {
  RegExpFlags outer = parser->flags, added = parse_modifiers(parser, 0);
  bool removes = pattern_accept(parser, "-");
  RegExpFlags removed = parse_modifiers(parser, added);
  if (!pattern_accept(parser, ":") || (removes && !(added | removed)))
    pattern_fail(parser, "Invalid group");
  parser->flags = (outer | added) & ~removed;
  Term *body = parse_group_body(parser);
  parser->flags = outer;
  return body;
}

static Term *new_backreference(PatternParser *parser, uint32_t capture, bool ignore_case) {
  Term *term = pattern_new_term(parser, TERM_BACKREFERENCE);
  term->capture = capture;
  term->ignore_case = ignore_case;
  parser->tree->has_backreferences = true;
  return term;
}

static Term *parse_named_reference(PatternParser *parser) {
  if (!pattern_accept(parser, "<")) pattern_fail(parser, "Invalid named reference");
  Term *term = pattern_new_term(parser, TERM_SEQUENCE);
  term->ignore_case = parser->flags & REGEXP_IGNORE_CASE;
  VECTOR_PUSH(&parser->named_references, (NamedReference){term, pattern_read_group_name(parser)});
  // Filled in later, so it must not be spliced into the sequence around it.
  Term *wrapper = pattern_new_term(parser, TERM_ALTERNATION);
  VECTOR_PUSH(&wrapper->children, term);
  return wrapper;
}

// Of the groups that share a name at most one has matched, and the others match the empty string.
static void resolve_named_references(PatternParser *parser) {
  VECTOR_EACH (reference, &parser->named_references) {
    Term *term = reference->term;
    VECTOR_EACH (group, &parser->tree->names)
      if (chars_equal(group->name, reference->name))
        VECTOR_PUSH(&term->children, new_backreference(parser, group->capture, term->ignore_case));
    if (!term->children.count) pattern_fail(parser, "Invalid named capture referenced");
  }
}

static Term *parse_atom_escape(PatternParser *parser) {
  Term *members = pattern_parse_class_escape(parser);
  if (members) return members;
  uint32_t start = ++parser->at;
  int32_t capture;
  if (pattern_peek(parser, 0) != '0' && pattern_read_decimal(parser, &capture)) {
    if ((uint32_t)capture <= parser->total_captures)
      return new_backreference(parser, (uint32_t)capture, parser->flags & REGEXP_IGNORE_CASE);
    if (parser->unicode) pattern_fail(parser, "Invalid escape");
    parser->at = start;
  }
  if ((parser->unicode || parser->has_named_groups) && pattern_accept(parser, "k"))
    return parse_named_reference(parser);
  return pattern_literal(parser, pattern_read_escape(parser, false));
}

static bool accept_braces(PatternParser *parser, int32_t *min, int32_t *max) {
  uint32_t start = parser->at;
  if (pattern_accept(parser, "{") && pattern_read_decimal(parser, min)) {
    *max = *min;
    if (pattern_accept(parser, ",") && !pattern_read_decimal(parser, max)) *max = REGEXP_UNBOUNDED;
    if (pattern_accept(parser, "}")) return true;
  }
  parser->at = start;
  return false;
}

static bool accept_quantifier(PatternParser *parser, int32_t *min, int32_t *max) {
  uint32_t c = pattern_peek(parser, 0);
  if (c != '*' && c != '+' && c != '?') return accept_braces(parser, min, max);
  parser->at++;
  *min = c == '+';
  *max = c == '?' ? 1 : REGEXP_UNBOUNDED;
  return true;
}

static Term *parse_dot(PatternParser *parser) {
  Term *term = pattern_new_term(parser, TERM_SET);
  term->set = parser->flags & REGEXP_DOT_ALL ? (CodeSet){.arena = parser->arena}
                                             : pattern_line_terminators(parser);
  code_set_invert(&term->set);
  return term;
}

static Term *parse_group(PatternParser *parser) {
  if (!pattern_accept(parser, "?")) return parse_capture(parser, false);
  if (pattern_accept(parser, "=")) return parse_lookaround(parser, false, false);
  if (pattern_accept(parser, "!")) return parse_lookaround(parser, false, true);
  return pattern_accept(parser, "<") ? parse_capture(parser, true) : parse_plain_group(parser);
}

static Term *parse_atom(PatternParser *parser) {
  int32_t min, max;
  if (accept_quantifier(parser, &min, &max)) pattern_fail(parser, "Nothing to repeat");
  if (pattern_accept(parser, "(")) return parse_group(parser);
  if (pattern_accept(parser, "[")) return pattern_parse_class(parser);
  if (pattern_accept(parser, ".")) return parse_dot(parser);
  uint32_t c = pattern_peek(parser, 0);
  if (c == '\\') return parse_atom_escape(parser);
  if (parser->unicode && unit_is_one_of(c, "{}]")) pattern_fail(parser, "Lone quantifier brackets");
  return pattern_literal(parser, pattern_read_character(parser));
}

static Term *new_anchor(PatternParser *parser, bool behind) {
  Term *term = pattern_new_term(parser, TERM_ANCHOR);
  term->behind = behind;
  if (parser->flags & REGEXP_MULTILINE) term->set = pattern_line_terminators(parser);
  return term;
}

static Term *new_boundary(PatternParser *parser, bool negated) {
  Term *term = pattern_new_term(parser, TERM_BOUNDARY);
  term->negated = negated;
  term->set = pattern_word_characters(parser);
  return term;
}

// The terms that take no quantifier.
static Term *accept_assertion(PatternParser *parser) {
  if (pattern_accept(parser, "^")) return new_anchor(parser, true);
  if (pattern_accept(parser, "$")) return new_anchor(parser, false);
  if (pattern_accept(parser, "\\b")) return new_boundary(parser, false);
  if (pattern_accept(parser, "\\B")) return new_boundary(parser, true);
  if (pattern_accept(parser, "(?<=")) return parse_lookaround(parser, true, false);
  if (pattern_accept(parser, "(?<!")) return parse_lookaround(parser, true, true);
  if (parser->unicode && pattern_accept(parser, "(?="))
    return parse_lookaround(parser, false, false);
  if (parser->unicode && pattern_accept(parser, "(?!"))
    return parse_lookaround(parser, false, true);
  return NULL;
}

static Term *parse_term(PatternParser *parser) {
  Term *assertion = accept_assertion(parser);
  if (assertion) return assertion;
  uint32_t first_capture = parser->tree->capture_count;
  Term *atom = parse_atom(parser);
  int32_t min, max;
  if (!accept_quantifier(parser, &min, &max)) return atom;
  if (min > max) pattern_fail(parser, "numbers out of order in {} quantifier");
  Term *term = pattern_new_term(parser, TERM_REPEAT);
  term->lazy = pattern_accept(parser, "?") && min != max;
  term->body = atom;
  term->min = min;
  term->max = max;
  term->capture = first_capture;
  term->capture_end = parser->tree->capture_count;
  return min == 1 && max == 1 ? atom : term;
}

static Term *parse_alternative(PatternParser *parser) {
  Term *sequence = pattern_new_term(parser, TERM_SEQUENCE);
  for (uint32_t c; (c = pattern_peek(parser, 0)) != PATTERN_END && c != '|' && c != ')';) {
    Term *term = parse_term(parser);
    if (term->kind != TERM_SEQUENCE)
      VECTOR_PUSH(&sequence->children, term);
    else
      VECTOR_EACH (part, &term->children) VECTOR_PUSH(&sequence->children, *part);
  }
  return sequence->children.count == 1 ? sequence->children.items[0] : sequence;
}

static Term *parse_disjunction(PatternParser *parser) {
  Disjunction open = {parser->disjunction, .first_capture = parser->tree->capture_count};
  parser->disjunction = &open;
  Term *choice = pattern_new_term(parser, TERM_ALTERNATION);
  do {
    open.current_capture = parser->tree->capture_count;
    Term *next = parse_alternative(parser);
    Term *previous = choice->children.count ? VECTOR_LAST(&choice->children) : NULL;
    if (previous && previous->kind == TERM_SET && next->kind == TERM_SET)
      code_set_add_all(&previous->set, &next->set);
    else
      VECTOR_PUSH(&choice->children, next);
  } while (pattern_accept(parser, "|"));
  VECTOR_EACH (child, &choice->children)
    if ((*child)->kind == TERM_SET) code_set_normalize(&(*child)->set);
  parser->disjunction = open.outer;
  return choice->children.count == 1 ? choice->children.items[0] : choice;
}

const char *regexp_parse(Arena *arena, Chars pattern, RegExpFlags flags, bool syntax_only,
                         RegExpTree *tree) {
  *tree = (RegExpTree){.capture_count = 1, .names = {.arena = arena}};
  PatternParser *parser = ARENA_NEW(arena, PatternParser);
  parser->arena = parser->last_capture_by_name.arena = parser->named_references.arena = arena;
  parser->source = pattern;
  parser->flags = flags;
  parser->unicode = flags & REGEXP_EITHER_UNICODE;
  parser->syntax_only = syntax_only;
  parser->tree = tree;
  if (setjmp(parser->on_error)) return parser->error;
  count_groups(parser);
  tree->root = parse_disjunction(parser);
  if (parser->at < pattern.length) return "Unmatched ')'";
  resolve_named_references(parser);
  return NULL;
}
