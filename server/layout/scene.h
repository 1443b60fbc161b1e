// Decides which nodes a drawing shows, and what stands for the others.
#pragma once

#include "base/map.h"
#include "layout/flow.h"

typedef enum {
  NODE_HIDDEN,
  NODE_SHOWN,
  NODE_FOLDED,  // a constant, written out in each of its users
  NODE_DISTANT, // outside the neighbourhood: its users still name it
  NODE_GROUPED, // in a collapsed body, for which another node stands
} Visibility;

// An inlined body, drawn as one node.
typedef struct {
  int32_t stand_in;
  uint32_t size;
  IdList inputs[EDGE_KIND_COUNT]; // the nodes outside it that its nodes use
} Group;

typedef struct {
  const Trace *trace;
  const TraceCompilation *compilation;
  const DrawOptions *options;
  const Flow *flow;
  Arena *arena;
  uint8_t *visibility; // by node id
  int32_t *inlining;   // by node id: the body that it is drawn as part of
  Group **group_of;    // by node id; NULL outside collapsed bodies
  int32_t *effect_of;  // by node id, for a hidden one: the nearest effect before it that is not
  Map inlined_sites;   // the call sites whose bodies are in the graph
} Scene;

Scene *scene_build(const Trace *trace, const TraceCompilation *compilation, const Flow *flow,
                   const DrawOptions *options);

// An input as it is drawn.
typedef struct {
  const TraceNode *node;
  EdgeKind kind;
} Input;
typedef VECTOR(Input) InputList;

// Replaces the list by the inputs of a shown node, in order, without those that are hidden.
void scene_inputs(const Scene *scene, const TraceNode *node, InputList *inputs);

static inline bool scene_shows(const Scene *scene, int32_t id) {
  return scene->visibility[id] == NODE_SHOWN;
}
