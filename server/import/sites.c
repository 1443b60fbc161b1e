// Finds a compilation's call sites. The graph after inlining has the calls that are left, and as
// dead nodes most of those that were inlined. The table of inlinings adds the rest; where a file
// lacks it, frame states tell which body a call is in.
#include "import/summary.h"

#include "base/map.h"
#include "import/v8_log.h"
#include "trace/quota.h"

typedef struct {
  Summary *summary;
  const Snapshot *graph;
  Map site_of_node, site_of_frame_state; // to one more than the site's index
  Map last_site_at;                      // by position, the same
  Map inlinings;                         // those deduced so far, to their ids
} Finder;

static SummarySite *site_at(const Finder *finder, const Map *map, uint64_t key) {
  MapValue *found = map_find(map, key);
  return found ? &finder->summary->sites.items[found->number - 1] : NULL;
}

static void remember(Map *map, uint64_t key, const SummarySite *site) {
  map_insert(map, key)->number = (uint64_t)site->call.id + 1;
}

static uint64_t position_key(RecordedPosition position) {
  return (uint64_t)(uint32_t)position.inlining << 32 | (uint32_t)position.offset;
}

// ---- Targets ----

static const char *function_named_in(Span text, Arena *arena) {
  Span name = v8_function_name(text);
  return name.start ? span_copy(name, arena) : NULL;
}

static bool add_constant_target(Finder *finder, SummarySite *site, const SnapshotNode *callee) {
  if (!callee ||
      !(span_is(callee->opcode, "HeapConstant") || span_is(callee->opcode, "JSCreateClosure")))
    return false;
  const char *name = function_named_in(callee->parameters, &finder->summary->arena);
  if (name) summary_add_target(site, name, NO_ID);
  return name != NULL;
}

static void find_targets(Finder *finder, SummarySite *site, const SnapshotNode *call) {
  enum { MOST_TARGETS = 16 };
  const SnapshotNode *callee = snapshot_input(finder->graph, call, EDGE_VALUE);
  if (!callee) return;
  if (!span_is(callee->opcode, "Phi")) {
    site->dynamic = !add_constant_target(finder, site, callee) &&
                    !span_is(callee->opcode, "CheckClosure") &&
                    !span_is(callee->opcode, "HeapConstant");
    return;
  }
  site->dynamic = false;
  for (uint32_t i = 0; i < callee->input_counts[EDGE_VALUE] && i < MOST_TARGETS; i++)
    site->dynamic |=
        !add_constant_target(finder, site, snapshot_node(finder->graph, callee->inputs[i]));
}

// ---- Sites ----

static SummarySite *new_site(Finder *finder, const SnapshotNode *node) {
  int32_t index = summary_add_site(finder->summary);
  SummarySite *site = &finder->summary->sites.items[index];
  site->call.node = node->id;
  site->call.position = node->position;
  site->call.bytecode_offset = node->bytecode_offset;
  site->call.construct = span_starts(node->opcode, "JSConstruct");
  site->call.frequency = snapshot_stated_frequency(node);
  remember(&finder->site_of_node, (uint64_t)node->id, site);
  remember(&finder->last_site_at, position_key(node->position), site);
  return site;
}

// A call that no bytecode made, at the place of one that is gone, is what V8 made of that one: a
// copy for one of several targets, or the call of a callback.
static SummarySite *site_for(Finder *finder, const SnapshotNode *node) {
  SummarySite *site = site_at(finder, &finder->site_of_node, (uint64_t)node->id);
  if (site) return site;
  site = site_at(finder, &finder->last_site_at, position_key(node->position));
  bool derived = site && node->bytecode_offset == NO_ID && node->position.inlining != NO_ID &&
                 (site->state == SITE_GONE || site->call.bytecode_offset == NO_ID) &&
                 site->call.frequency == snapshot_stated_frequency(node);
  if (!derived) return new_site(finder, node);
  if (site->state == SITE_GONE) site->call.node = node->id;
  return site;
}

static void add_calls(Finder *finder, const Snapshot *graph, SiteState fixed_state, bool is_last) {
  finder->graph = graph;
  for (int32_t id = 0; (uint32_t)id < graph->id_limit; id++) {
    const SnapshotNode *node = snapshot_node(graph, id);
    if (!node || !snapshot_is_js_call(node)) continue;
    SummarySite *site = site_for(finder, node);
    SiteState state = !is_last ? fixed_state : node->live ? SITE_LIVE : SITE_DEAD;
    site->state = MAX(site->state, state);
    if (is_last) find_targets(finder, site, node);
    const SnapshotNode *frame_state = snapshot_input(graph, node, EDGE_FRAME_STATE);
    if (frame_state) site->frame_state = frame_state->id;
    if (frame_state) remember(&finder->site_of_frame_state, (uint64_t)frame_state->id, site);
  }
}

// ---- The inlining tree, from V8's table ----

static int32_t function_with_source_id(Summary *summary, int32_t source_id) {
  VECTOR_EACH (function, &summary->functions) {
    if (function->source_id == source_id) return (int32_t)(function - summary->functions.items);
  }
  return summary_add_function(summary, "(unknown)");
}

// The bodies of a polymorphic site follow each other. A loop that V8 peeled while it built the
// graph has several sites at one position.
static int32_t site_of_inlining(Summary *summary, const TurboInlining *inlining, int32_t function) {
  uint64_t key = position_key(inlining->position);
  const SummaryInlining *last = summary->inlinings.count ? &VECTOR_LAST(&summary->inlinings) : NULL;
  const SummarySite *previous = last ? &summary->sites.items[last->site] : NULL;
  if (previous && position_key(previous->call.position) == key && previous->state != SITE_DEAD &&
      last->function != function)
    return last->site;
  const SummarySite *best = NULL;
  VECTOR_EACH (site, &summary->sites) {
    if (position_key(site->call.position) != key || site->call.verdict == VERDICT_INLINED) continue;
    bool unfit = site->state == SITE_LIVE && site->call.bytecode_offset != NO_ID;
    if (!unfit && (!best || (site->state == SITE_DEAD && best->state != SITE_DEAD))) best = site;
  }
  if (best) return best->call.id;
  int32_t index = summary_add_site(summary);
  summary->sites.items[index].call.position = inlining->position;
  summary->sites.items[index].state = SITE_GONE;
  return index;
}

static void add_listed_inlinings(Summary *summary, const TurboFile *file) {
  VECTOR_EACH (inlining, &file->inlinings) {
    int32_t function = function_with_source_id(summary, inlining->source);
    summary_add_inlining(summary, inlining->id, function,
                         site_of_inlining(summary, inlining, function));
  }
}

// ---- The inlining tree, from frame states ----

static const SnapshotNode *outer_frame(const Snapshot *graph, const SnapshotNode *frame) {
  const SnapshotNode *outer =
      frame->input_count ? snapshot_node(graph, frame->inputs[frame->input_count - 1]) : NULL;
  return outer && span_is(outer->opcode, "FrameState") ? outer : NULL;
}

// Constructors, adaptors and built-ins have frames of other kinds.
static bool is_function_frame(const SnapshotNode *node) {
  return span_is(node->opcode, "FrameState") && (span_starts(node->parameters, "INTERPRETED") ||
                                                 span_starts(node->parameters, "UNOPTIMIZED"));
}

// An inlined body's frames lead outwards to the frame of the call that it replaced.
static const SnapshotNode *call_frame(const Finder *finder, const SnapshotNode *frame) {
  enum { MOST_STUB_FRAMES = 8 };
  for (int i = 0; i < MOST_STUB_FRAMES && (frame = outer_frame(finder->graph, frame)); i++)
    if (is_function_frame(frame) || map_find(&finder->site_of_frame_state, (uint64_t)frame->id))
      return frame;
  return NULL;
}

static int32_t inlining_of_frame(Finder *finder, const SnapshotNode *frame, int depth);

// V8 keeps no node of some inlined calls. Their frames still have their positions.
static int32_t site_of_call_frame(Finder *finder, const SnapshotNode *frame, int depth) {
  RecordedPosition position = {inlining_of_frame(finder, frame, depth), frame->position.offset};
  SummarySite *site = site_at(finder, &finder->site_of_frame_state, (uint64_t)frame->id);
  if (!site) site = site_at(finder, &finder->last_site_at, position_key(position));
  if (site) return site->call.id;
  int32_t index = summary_add_site(finder->summary);
  site = &finder->summary->sites.items[index];
  site->call.position = position;
  site->state = SITE_GONE;
  remember(&finder->last_site_at, position_key(position), site);
  return index;
}

// Adds the inlining if it is new. V8 6 does not number them.
static int32_t inlining_of_frame(Finder *finder, const SnapshotNode *frame, int depth) {
  Summary *summary = finder->summary;
  const SnapshotNode *outer = call_frame(finder, frame);
  if (!outer) return 0;
  if (depth > QUOTA_INLINING_DEPTH || summary->inlinings.count >= QUOTA_INLININGS) return NO_ID;
  if (!is_function_frame(frame)) return inlining_of_frame(finder, outer, depth + 1);
  Span name = v8_function_name(frame->parameters);
  uint64_t key = summary->old ? hash_bytes(name.start ? name.start : "", name.length) + outer->id
                              : (uint64_t)frame->position.inlining;
  MapValue *known = map_find(&finder->inlinings, key);
  if (known) return (int32_t)known->number;
  int32_t id = summary->old ? (int32_t)finder->inlinings.count + 1 : frame->position.inlining;
  if (id <= 0) return NO_ID;
  map_insert(&finder->inlinings, key)->number = (uint64_t)id;
  int32_t site = site_of_call_frame(finder, outer, depth + 1);
  summary_add_inlining(summary, id, summary_add_function(summary, span_copy(name, &summary->arena)),
                       site);
  return id;
}

static void add_deduced_inlinings(Finder *finder) {
  Summary *summary = finder->summary;
  for (int32_t id = 0; (uint32_t)id < finder->graph->id_limit; id++) {
    const SnapshotNode *node = snapshot_node(finder->graph, id);
    if (node && is_function_frame(node)) inlining_of_frame(finder, node, 0);
  }
  for (uint32_t i = 0; i < summary->sites.count; i++) {
    const SnapshotNode *frame = snapshot_node(finder->graph, summary->sites.items[i].frame_state);
    int32_t inlining = frame && summary->old ? inlining_of_frame(finder, frame, 0) : NO_ID;
    if (inlining != NO_ID) summary->sites.items[i].call.position.inlining = inlining;
  }
  VECTOR_EACH (site, &summary->sites) {
    // A body that left no frame: it gets a number that V8 cannot have used.
    if (site->state == SITE_DEAD && site->targets.count == 1 &&
        site->call.verdict != VERDICT_INLINED)
      summary_add_inlining(summary, QUOTA_NODE_IDS + site->call.id,
                           summary_add_function(summary, site->targets.items[0].name),
                           site->call.id);
    site->call.inferred = site->call.verdict == VERDICT_INLINED;
    site->call.order = NO_ID;
  }
}

void summary_find_sites(Summary *summary, const TurboFile *file, const Snapshot *built,
                        const Snapshot *inlined) {
  Arena arena = {0};
  Finder finder = {.summary = summary};
  finder.site_of_node.arena = finder.site_of_frame_state.arena = &arena;
  finder.last_site_at.arena = finder.inlinings.arena = &arena;
  add_calls(&finder, built, inlined->nodes.count ? SITE_GONE : SITE_UNDECIDED, false);
  add_calls(&finder, inlined, SITE_UNDECIDED, true);
  if (file->has_inlinings)
    add_listed_inlinings(summary, file);
  else
    add_deduced_inlinings(&finder);
  arena_free(&arena);
}
