// Summarizes a file, parsing only its first two graphs.
#include "import/summary.h"

#include "import/listings.h"
#include "trace/utf8.h"

#include <errno.h>
#include <math.h>

Summary *summary_new(void) {
  Summary *summary = xcalloc(1, sizeof *summary);
  summary->passes.arena = summary->functions.arena = &summary->arena;
  summary->sites.arena = summary->inlinings.arena = &summary->arena;
  summary->number = NO_ID;
  summary->compilation = (TraceCompilation){.osr_offset = NO_ID,
                                            .tier = "turbofan",
                                            .start = NAN,
                                            .milliseconds = NAN,
                                            .code_size = NO_ID};
  return summary;
}

void summary_free(Summary *summary) {
  arena_free(&summary->arena);
  free(summary);
}

int32_t summary_add_function(Summary *summary, const char *name) {
  VECTOR_PUSH(&summary->functions,
              ((SummaryFunction){NO_ID, name, NULL, NULL, NO_ID, NO_ID, NO_ID, NO_ID}));
  return (int32_t)summary->functions.count - 1;
}

int32_t summary_add_site(Summary *summary) {
  TraceCall call = {.id = (int32_t)summary->sites.count,
                    .node = NO_ID,
                    .position = {NO_ID, NO_ID},
                    .bytecode_offset = NO_ID,
                    .call_count = NO_ID,
                    .invocation_count = NO_ID,
                    .frequency = NAN,
                    .verdict = VERDICT_UNKNOWN,
                    .order = NO_ID,
                    .size = NO_ID,
                    .budget_used = NO_ID,
                    .budget = NO_ID,
                    .limit = NAN};
  VECTOR_PUSH(&summary->sites,
              ((SummarySite){call, .targets.arena = &summary->arena, .frame_state = NO_ID}));
  return call.id;
}

void summary_add_target(SummarySite *site, const char *name, int32_t size) {
  VECTOR_EACH (target, &site->targets) {
    if (strcmp(target->name, name) != 0) continue;
    if (size != NO_ID) target->size = size;
    return;
  }
  VECTOR_PUSH(&site->targets, ((SummaryTarget){name, size}));
}

void summary_add_inlining(Summary *summary, int32_t id, int32_t function, int32_t site) {
  if (site != NO_ID) {
    SummarySite *owner = &summary->sites.items[site];
    const SummaryFunction *callee = &summary->functions.items[function];
    summary_add_target(owner, callee->name, callee->bytecode_size);
    if (owner->call.verdict != VERDICT_INLINED)
      owner->call.order = (int32_t)summary->inlinings.count;
    owner->call.verdict = VERDICT_INLINED;
  }
  VECTOR_PUSH(&summary->inlinings, ((SummaryInlining){id, function, site}));
}

// A name that has a bare quote was written without any escapes.
static const char *copy_name(Span name, Arena *arena) {
  const char *quote = name.length ? memchr(name.start, '"', name.length) : NULL;
  if (!quote || (quote > name.start && quote[-1] == '\\')) return span_copy(name, arena);
  char *copy = arena_strndup(arena, name.start, name.length);
  utf8_repair(copy, name.length);
  return copy;
}

static void read_functions(Summary *summary, const TurboFile *file) {
  VECTOR_EACH (source, &file->sources) {
    int32_t index = summary_add_function(summary, copy_name(source->name, &summary->arena));
    SummaryFunction *function = &summary->functions.items[index];
    function->source_id = source->id;
    function->bytecode_size = listing_bytecode_size(source);
    function->invocations = span_integer(span_after(source->feedback, "invocation count: "));
    if (source->start < 0 || !source->text.length) continue;
    function->start = source->start;
    function->script = span_copy(source->script, &summary->arena);
    function->text = span_copy(source->text, &summary->arena);
  }
}

static void read_passes(Summary *summary, const TurboFile *file) {
  VECTOR_EACH (phase, &file->phases) {
    if (!phase_is_pass(phase)) continue;
    VECTOR_PUSH(&summary->passes, ((TracePass){NO_ID, (int32_t)summary->passes.count,
                                               span_copy(phase->name, &summary->arena),
                                               phase_pass_kind(phase), NAN}));
    if (phase->type == PHASE_DISASSEMBLY)
      summary->compilation.code_size =
          (int32_t)span_integer(span_after(phase->json, "Instructions (size = "));
  }
}

static void read_sites(Summary *summary, const TurboFile *file) {
  Snapshot built = {0}, inlined = {0};
  VECTOR_EACH (phase, &file->phases) {
    if (phase->type != PHASE_GRAPH || inlined.nodes.count) continue;
    if (!built.nodes.count)
      snapshot_read(&built, file, phase);
    else if (span_after(phase->name, "Inlin").start)
      snapshot_read(&inlined, file, phase);
  }
  VECTOR_EACH (node, &built.nodes) {
    if (span_is(node->opcode, "OsrValue")) summary->compilation.osr_offset = OSR_OFFSET_UNKNOWN;
  }
  summary_find_sites(summary, file, &built, &inlined);
  snapshot_free(&built);
  snapshot_free(&inlined);
}

void summary_read(Summary *summary, Text *buffer) {
  text_clear(buffer);
  if (!text_read_file(buffer, summary->path)) {
    summary->compilation.damage =
        arena_printf(&summary->arena, "The file cannot be read: %s.", strerror(errno));
    return;
  }
  TurboFile file;
  turbo_file_outline(&file, (Span){text_string(buffer), buffer->length});
  summary->size = buffer->length;
  summary->readable = file.recognized;
  summary->builtin = file.builtin;
  summary->old = file.old;
  summary->lists_inlinings = file.has_inlinings;
  if (!file.recognized) {
    summary->compilation.damage =
        buffer->length ? "The file is not one of V8's, or ends before it names its function."
                       : "The file is empty.";
  } else {
    if (file.damage) summary->compilation.damage = arena_strdup(&summary->arena, file.damage);
    read_functions(summary, &file);
    read_passes(summary, &file);
    if (!file.builtin) read_sites(summary, &file);
  }
  turbo_file_free(&file);
}
