// Outlines a file without parsing its graphs, so that a folder opens at the speed of a text search.
#include "import/turbo_file.h"

#include "trace/quota.h"

RecordedPosition scan_position(Scanner *scanner) {
  RecordedPosition position = {0, NO_ID};
  JSON_MEMBERS (key, scanner) {
    int32_t value = scan_int(scanner);
    if (span_is(key, "scriptOffset")) position.offset = value;
    if (span_is(key, "inliningId")) position.inlining = value + 1;
  }
  return position;
}

// A function that is inlined twice is written twice under one id.
static TurboSource *find_source(TurboFile *file, int32_t id) {
  VECTOR_EACH (source, &file->sources) {
    if (source->id == id) return source;
  }
  return NULL;
}

static TurboSource scan_source(Scanner *scanner) {
  TurboSource source = {.id = NO_ID, .start = NO_ID};
  JSON_MEMBERS (key, scanner) {
    if (span_is(key, "sourceId"))
      source.id = scan_int(scanner);
    else if (span_is(key, "functionName"))
      source.name = scan_string(scanner);
    else if (span_is(key, "sourceName"))
      source.script = scan_string(scanner);
    else if (span_is(key, "sourceText"))
      source.text = scan_string(scanner);
    else if (span_is(key, "startPosition"))
      source.start = scan_int(scanner);
    else if (span_is(key, "bytecodeSource"))
      source.bytecode = scan_skip(scanner);
    else if (span_is(key, "feedbackVector"))
      source.feedback = scan_string(scanner);
    else
      scan_skip(scanner);
  }
  return source;
}

static void scan_sources(TurboFile *file, Scanner *scanner) {
  JSON_MEMBERS (key, scanner) {
    TurboSource source = scan_source(scanner), *known = find_source(file, source.id);
    if (scanner->failed) return;
    if (!known && file->sources.count < QUOTA_INLININGS) VECTOR_PUSH(&file->sources, source);
    if (known && source.bytecode.length) known->bytecode = source.bytecode;
    if (known && source.feedback.length) known->feedback = source.feedback;
  }
}

static void scan_inlinings(TurboFile *file, Scanner *scanner) {
  JSON_MEMBERS (id, scanner) {
    TurboInlining inlining = {(int32_t)file->inlinings.count + 1, NO_ID, {NO_ID, NO_ID}};
    JSON_MEMBERS (key, scanner) {
      if (span_is(key, "inliningId"))
        inlining.id = scan_int(scanner) + 1;
      else if (span_is(key, "sourceId"))
        inlining.source = scan_int(scanner);
      else if (span_is(key, "inliningPosition"))
        inlining.position = scan_position(scanner);
      else
        scan_skip(scanner);
    }
    if (file->inlinings.count < QUOTA_INLININGS) VECTOR_PUSH(&file->inlinings, inlining);
  }
  file->has_inlinings = !scanner->failed;
}

// ---- Phases ----

static PhaseType phase_type(Span name) {
  static const char *const names[] = {
      [PHASE_GRAPH] = "graph",
      [PHASE_TURBOSHAFT] = "turboshaft_graph",
      [PHASE_SCHEDULE] = "schedule",
      [PHASE_SEQUENCE] = "sequence",
      [PHASE_DISASSEMBLY] = "disassembly",
      [PHASE_UNKNOWN] = "",
      [PHASE_TURBOSHAFT_TABLE] = "turboshaft_custom_data",
      [PHASE_INSTRUCTION_TABLE] = "instructions",
  };
  for (PhaseType type = 0; type < COUNT_OF(names); type++)
    if (span_is(name, names[type])) return type;
  return PHASE_UNKNOWN;
}

PassKind phase_pass_kind(const TurboPhase *phase) {
  switch (phase->type) {
  case PHASE_GRAPH:
  case PHASE_TURBOSHAFT: return PASS_GRAPH;
  case PHASE_SCHEDULE: return PASS_SCHEDULE;
  case PHASE_SEQUENCE: return PASS_SEQUENCE;
  case PHASE_DISASSEMBLY: return PASS_CODE;
  default: return PASS_TEXT;
  }
}

static Scanner member_of(Span object, const char *name) {
  Scanner scanner = scanner_over(object);
  JSON_MEMBERS (key, &scanner) {
    if (span_is(key, name)) return scanner;
    scan_skip(&scanner);
  }
  return (Scanner){scanner.next, scanner.next, true};
}

Scanner phase_member(const TurboPhase *phase, const char *name) {
  return member_of(phase->json, name);
}

static Span string_member(Span object, const char *name) {
  Scanner scanner = member_of(object, name);
  return scan_string(&scanner);
}

// V8 starts each phase on a line of its own, and nothing else that it writes starts so. The search
// for that also steps over damage inside a phase.
static Span take_phase(Scanner *scanner, bool *laid_out_by_v8) {
  static const char next_phase[] = ",\n{\"name\":\"";
  Span rest = span_between(scanner->next, scanner->end);
  Span phase = *laid_out_by_v8 ? span_before(rest, next_phase) : rest;
  *laid_out_by_v8 = phase.length < rest.length;
  if (!*laid_out_by_v8) return scan_skip(scanner);
  scanner->next += phase.length;
  return phase;
}

static void note_lost_phase(TurboFile *file, Span rest) {
  Span name = string_member(rest, "name");
  file->damage = name.length ? arena_printf(&file->arena, "inside phase %s, which is lost",
                                            span_copy(name, &file->arena))
                             : "inside a phase, which is lost";
}

static void scan_phases(TurboFile *file, Scanner *scanner) {
  bool laid_out_by_v8 = true;
  const char *end = scanner->end;
  JSON_ELEMENTS (scanner) {
    const char *start = scanner->next;
    Span json = take_phase(scanner, &laid_out_by_v8);
    if (scanner->failed) return note_lost_phase(file, span_between(start, end));
    TurboPhase phase = {string_member(json, "name"), json, phase_type(string_member(json, "type"))};
    if (file->phases.count < QUOTA_PASSES) VECTOR_PUSH(&file->phases, phase);
  }
  VECTOR_EACH (phase, &file->phases) {
    if (scanner->failed && phase_is_pass(phase))
      file->damage =
          arena_printf(&file->arena, "after phase %s", span_copy(phase->name, &file->arena));
  }
}

// ---- The file ----

static void scan_function(TurboFile *file, Scanner *scanner) {
  file->old = scan_peek(scanner) == '"';
  TurboSource function = file->old ? (TurboSource){.name = scan_string(scanner), .start = NO_ID}
                                   : scan_source(scanner);
  function.id = NO_ID;
  file->sources.items[0] = function;
  file->recognized = true;
}

static void scan_member(TurboFile *file, Scanner *scanner, Span key) {
  if (span_is(key, "function"))
    scan_function(file, scanner);
  else if (span_is(key, "sourcePosition"))
    file->sources.items[0].start = scan_int(scanner);
  else if (span_is(key, "source"))
    file->sources.items[0].text = scan_string(scanner);
  else if (span_is(key, "phases"))
    file->recognized = true, scan_phases(file, scanner);
  else if (span_is(key, "sources") || span_is(key, "bytecodeSources"))
    scan_sources(file, scanner);
  else if (span_is(key, "inlinings"))
    scan_inlinings(file, scanner);
  else
    scan_skip(scanner);
}

static const char *describe_damage(TurboFile *file, Span last_key, size_t at, size_t size) {
  Arena *arena = &file->arena;
  const char *fault = at < size ? arena_printf(arena, "is unreadable from byte %zu", at)
                                : arena_printf(arena, "ends at byte %zu", size);
  const char *tables = file->old ? "" : ", and so are the bytecode and the inlined sources";
  if (!file->phases.count && !file->damage)
    return arena_printf(arena, "The file %s, before its first phase: it has only a header.", fault);
  if (file->damage)
    return arena_printf(arena, "The file %s, %s. Any later phases are lost%s.", fault, file->damage,
                        tables);
  return arena_printf(arena,
                      "The file %s, in its table \"%s\". All phases are whole; the rest of "
                      "that table and those after it are lost.",
                      fault, span_copy(last_key, arena));
}

// A crash of the machine leaves blocks of zeros, which the search for phases steps over unseen.
static const char *describe_hole(TurboFile *file, Span bytes) {
  static const char zeros[64];
  const char *hole = memchr(bytes.start, 0, bytes.length);
  if (hole) hole = memmem(hole, (size_t)(bytes.start + bytes.length - hole), zeros, sizeof zeros);
  if (!hole) return file->damage;
  return arena_printf(
      &file->arena, "The file has a run of zeros from byte %td, and what stood there is lost.%s%s",
      hole - bytes.start, file->damage ? " " : "", file->damage ? file->damage : "");
}

void turbo_file_outline(TurboFile *file, Span bytes) {
  *file = (TurboFile){0};
  file->sources.arena = file->inlinings.arena = file->phases.arena = &file->arena;
  VECTOR_PUSH(&file->sources, ((TurboSource){.id = NO_ID, .start = NO_ID}));
  Scanner scanner = scanner_over(bytes);
  if (span_starts(bytes, "\xEF\xBB\xBF")) scanner.next += 3;
  Span last_key = {0};
  JSON_MEMBERS (key, &scanner) scan_member(file, &scanner, last_key = key);
  if (scanner.failed)
    file->damage =
        describe_damage(file, last_key, (size_t)(scanner.next - bytes.start), bytes.length);
  if (file->phases.count == QUOTA_PASSES || file->inlinings.count == QUOTA_INLININGS)
    file->damage = "The file has more phases or inlinings than the limit. The rest are left out.";
  file->damage = describe_hole(file, bytes);
  const TurboSource *function = &file->sources.items[0];
  file->builtin =
      file->phases.count &&
      (file->old ? function->start == NO_ID : !function->script.length && !function->text.length);
}

void turbo_file_free(TurboFile *file) { arena_free(&file->arena); }
