// Splits V8's log into compilations and deoptimizations.
#include "import/v8_log.h"

#include "base/map.h"

#include <math.h>

typedef struct {
  Span text;
  double time;
} Line;

typedef struct {
  int32_t started; // the compilation that this thread began last
  int32_t working; // the one that its last "Inlining ... into" named
  double last_time;
  VECTOR(Line) pending; // inlining lines whose compilation is not known yet
} Thread;

typedef struct {
  V8Log *log;
  Map threads;
  Map latest, triggers; // by function and tier: one more than an index; a Span
  uint32_t open_count;  // of TurboFan's compilations
  int32_t last_opened;
  Thread *thread;
  Line line;
} LogReader;

Span v8_function_name(Span text) {
  Span name = span_before(span_after(text, "<JSFunction"), "(sfi");
  if (name.length) name.length--;
  if (!name.start) name = span_before(span_after(text, "<SharedFunctionInfo"), ">");
  return name.length ? (Span){name.start + 1, name.length - 1} : name;
}

static bool mentions(Span text, const char *words) { return span_after(text, words).start != NULL; }

static Span function_address(Span text) {
  Span address = span_before(span_after(text, "(sfi = 0x"), ")");
  if (!address.start) {
    Span before = span_before(text, " <SharedFunctionInfo");
    const char *x = before.length < text.length ? memrchr(before.start, 'x', before.length) : NULL;
    if (x) address = span_between(x + 1, before.start + before.length);
  }
  while (address.length && *address.start == '0') address.start++, address.length--;
  return address;
}

static uint64_t function_key(Span text, bool maglev) {
  Span address = function_address(text);
  return hash_bytes(address.length ? address.start : "", address.length) ^ maglev;
}

// The collector may have moved the function since its compilation began; then the name must do.
static int32_t find_compilation(const LogReader *reader, Span text, bool maglev) {
  MapValue *found = map_find(&reader->latest, function_key(text, maglev));
  if (found) return (int32_t)found->number;
  Span name = v8_function_name(text);
  int32_t count = (int32_t)reader->log->compilations.count;
  for (int32_t i = count - 1; name.length && i >= 0 && i >= count - 1000; i--) {
    const LoggedCompilation *compilation = &reader->log->compilations.items[i];
    if (compilation->maglev == maglev && span_equal(compilation->name, name)) return i;
  }
  return NO_ID;
}

// ---- Whose line is it ----

static void give_line(LogReader *reader, int32_t compilation, Span text) {
  if (compilation != NO_ID)
    VECTOR_PUSH(&reader->log->compilations.items[compilation].inlining_lines, text);
}

// A background thread does not say when it turns to another function. But it prints only while it
// inlines, so its longest silence is where the earlier compilation ends.
static void settle_pending(LogReader *reader, Thread *thread, int32_t next) {
  uint32_t split = 0;
  double longest = thread->working == NO_ID ? INFINITY : 0, previous = thread->last_time;
  for (uint32_t i = 0; i <= thread->pending.count; i++) {
    double time = i < thread->pending.count ? thread->pending.items[i].time : reader->line.time;
    if (time - previous > longest) longest = time - previous, split = i;
    previous = time;
  }
  for (uint32_t i = 0; i < thread->pending.count; i++)
    give_line(reader, i < split ? thread->working : next, thread->pending.items[i].text);
  thread->pending.count = 0;
  thread->working = next;
  thread->last_time = reader->line.time;
}

static void on_inlining_line(LogReader *reader, Span text) {
  Thread *thread = reader->thread;
  V8Log *log = reader->log;
  if (thread->started != NO_ID) {
    // Otherwise this is a log without thread numbers, in which threads cannot be told apart.
    if (log->old || !log->compilations.items[thread->started].concurrent)
      give_line(reader, thread->started, text);
    return;
  }
  VECTOR_PUSH(&thread->pending, reader->line);
  Span host = span_starts(text, "Inlining 0x") ? span_after(text, "} into ") : (Span){0};
  if (host.start)
    settle_pending(reader, thread, find_compilation(reader, host, false));
  else if (reader->open_count == 1 && log->compilations.items[reader->last_opened].open)
    settle_pending(reader, thread, reader->last_opened);
}

// ---- Compilations ----

static void on_marking(LogReader *reader, Span text) {
  Span reason = span_before(span_before(span_after(text, "reason: "), "]"), ",");
  map_insert(&reader->triggers, function_key(text, mentions(text, "to MAGLEV")))->pointer =
      arena_copy(&reader->log->arena, &reason, sizeof reason);
}

static void on_compiling(LogReader *reader, Span text) {
  V8Log *log = reader->log;
  Span how = span_after(text, ")> ");
  LoggedCompilation compilation = {.name = v8_function_name(text),
                                   .address = function_address(text),
                                   .maglev = mentions(how, "MAGLEV"),
                                   .osr = mentions(how, "OSR"),
                                   .concurrent = mentions(how, "kConcurrent"),
                                   .open = true,
                                   .start = reader->line.time,
                                   .milliseconds = NAN,
                                   .inlining_lines.arena = &log->arena};
  if (mentions(how, "BASELINE")) return;
  uint64_t key = function_key(text, compilation.maglev);
  MapValue *trigger = map_find(&reader->triggers, key);
  if (trigger) compilation.trigger = *(Span *)trigger->pointer;
  log->old |= span_starts(how, "using TurboFan");
  int32_t index = (int32_t)log->compilations.count;
  map_insert(&reader->latest, key)->number = (uint64_t)index;
  VECTOR_PUSH(&log->compilations, compilation);
  if (compilation.maglev) return;
  log->concurrent |= compilation.concurrent;
  log->synchronous |= mentions(how, "kSynchronous");
  reader->thread->started = reader->last_opened = index;
  reader->open_count++;
}

static void on_compiled(LogReader *reader, Span text) {
  Span how = span_after(text, ")> ");
  int32_t index = find_compilation(reader, text, mentions(how, "MAGLEV"));
  LoggedCompilation *compilation = index == NO_ID ? NULL : &reader->log->compilations.items[index];
  if (!compilation || !compilation->open || mentions(how, "BASELINE")) return;
  compilation->open = false;
  reader->open_count -= !compilation->maglev;
  compilation->failure = span_before(span_before(span_after(how, "because: "), " - took"), "]");
  Span times = span_after(how, "took ");
  if (times.start) compilation->milliseconds = 0;
  for (; times.start; times = span_after(times, ", "))
    compilation->milliseconds += span_number(times);
  MAP_EACH (entry, &reader->threads) {
    Thread *thread = entry->value.pointer;
    if (thread->working == index) settle_pending(reader, thread, NO_ID);
  }
}

// ---- Deoptimizations ----

static int32_t number_after(Span text, const char *words) {
  return (int32_t)span_integer(span_after(text, words));
}

static void on_deopt(LogReader *reader, Span text, RecordedDeoptKind kind, Span reason) {
  if (span_starts(reason, "Insufficient type feedback")) kind = DEOPT_SOFT;
  bool old = reader->log->old;
  Span function = span_starts(text, "[bailout") ? span_after(text, "): begin") : text;
  VECTOR_PUSH(&reader->log->deopts,
              ((LoggedDeopt){.kind = kind,
                             .reason = reason,
                             .compilation =
                                 find_compilation(reader, function, mentions(text, "<Code MAGLEV")),
                             .number = number_after(text, old ? "(opt #" : "opt id "),
                             .exit = number_after(text, old ? ") @" : "deopt exit "),
                             .bytecode_offset = number_after(text, "bytecode offset "),
                             .line = NO_ID,
                             .column = NO_ID,
                             .time = reader->line.time}));
}

static RecordedDeoptKind deopt_kind(Span words) {
  return mentions(words, "lazy") ? DEOPT_LAZY : mentions(words, "soft") ? DEOPT_SOFT : DEOPT_EAGER;
}

static int32_t take_last_number(Span *text) {
  const char *colon = text->length ? memrchr(text->start, ':', text->length) : NULL;
  if (!colon) return NO_ID;
  int32_t number = (int32_t)span_integer(span_between(colon + 1, text->start + text->length));
  *text = span_between(text->start, colon);
  return number;
}

// "/app/main.js:4:43> inlined at </app/main.js:9:2>", and from V8 6 also ", wrong map".
static void on_deopt_place(LogReader *reader, Span text) {
  if (!reader->log->deopts.count) return;
  LoggedDeopt *deopt = &VECTOR_LAST(&reader->log->deopts);
  deopt->script = span_before(text, ">");
  deopt->column = take_last_number(&deopt->script);
  deopt->line = take_last_number(&deopt->script);
  if (reader->log->old) deopt->reason = span_after(text, ">, ");
}

// ---- Lines ----

static bool is_about_inlining(Span text) {
  static const char *const starts[] = {
      "Inlining ",    "Considering ",    "Cannot consider ", "Not inlining ", "Not considering ",
      "Budget used:", "Candidates for ", "- candidate:",     "  - ",          "  #"};
  for (size_t i = 0; i < COUNT_OF(starts); i++)
    if (span_starts(text, starts[i])) return true;
  return span_integer(text) >= 0 && mentions(text, " candidate(s) for inlining");
}

static void on_line(LogReader *reader, Span text) {
  Span rest;
  if (is_about_inlining(text)) {
    on_inlining_line(reader, text);
  } else if (span_starts(text, "[compiling method ")) {
    on_compiling(reader, text);
  } else if (span_starts(text, "[completed compiling ") || span_starts(text, "[optimizing ") ||
             span_starts(text, "[aborted optimizing ")) {
    on_compiled(reader, text);
  } else if (span_starts(text, "[bailout (kind: ")) {
    on_deopt(reader, text, deopt_kind(span_before(text, ",")),
             span_before(span_after(text, "reason: "), "): begin"));
  } else if (span_starts(text, "[deoptimizing (DEOPT ")) {
    on_deopt(reader, text, deopt_kind(span_before(text, ")")), (Span){0});
  } else if (span_starts(text, "[marking dependent code ")) {
    on_deopt(reader, text, DEOPT_INVALIDATED, span_before(span_after(text, "reason: "), "]"));
  } else if (span_starts(text, "[marking ")) {
    on_marking(reader, text);
  } else if ((rest = span_after(text, ";;; deoptimize at <")).start) {
    on_deopt_place(reader, rest);
  } else if (span_starts(text, "Concurrent recompilation has been disabled")) {
    reader->log->synchronous = true;
  } else if (span_starts(text, "[process V8 ")) {
    reader->log->version = span_before(span_after(text, "V8 "), " ");
    reader->log->arguments = text;
  }
}

static void enter_thread(LogReader *reader, int64_t id) {
  MapValue *thread = map_insert(&reader->threads, (uint64_t)id);
  if (!thread->pointer) {
    Thread fresh = {.started = NO_ID, .working = NO_ID, .pending.arena = &reader->log->arena};
    thread->pointer = arena_copy(&reader->log->arena, &fresh, sizeof fresh);
  }
  reader->thread = thread->pointer;
}

void v8_log_read(V8Log *log, Span text) {
  *log = (V8Log){0};
  Arena *arena = log->compilations.arena = log->deopts.arena = &log->arena;
  LogReader reader = {log, .threads.arena = arena, .latest.arena = arena, .triggers.arena = arena};
  for (; text.length; text = span_after(text, "\n")) {
    Span line = span_before(span_before(text, "\n"), "\r");
    bool tagged = span_starts(line, "@");
    enter_thread(&reader, tagged ? span_integer(span_after(line, "@")) : 0);
    if (tagged) line = span_after(line, " ");
    reader.line = tagged ? (Line){span_after(line, " "), span_number(line)} : (Line){line, NAN};
    on_line(&reader, reader.line.text);
  }
}
