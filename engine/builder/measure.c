// --measure: counters in the generated code, for the truth beside the estimated frequencies.
#include "builder/state.h"

#include "ir/access.h"

enum { INVOCATIONS = -1 };

typedef struct {
  Cell cell;
  Value count;
} Counter;

typedef struct {
  int32_t compilation, site; // or INVOCATIONS, which comes before the compilation's sites
} Measured;

// In step with each other. The counters outlive the code that raises them.
static VECTOR(Measured) measured;
static ValueList counters;

static Counter *counter_for(int32_t compilation, int32_t site) {
  // On-stack replacement can build one site twice.
  for (uint32_t i = measured.count; site != INVOCATIONS && measured.items[--i].site != INVOCATIONS;)
    if (measured.items[i].site == site) return as_pointer(value_list_items(&counters)[i]);
  if (!measured.count) heap_add_roots(&counters, sizeof counters);
  Counter *counter = RECORD_NEW(Counter, count);
  counter->count = value_from_int32(0);
  value_list_push(&counters, value_of(counter));
  VECTOR_PUSH(&measured, (Measured){compilation, site});
  return counter;
}

static void raise_counter(Cursor *at, int32_t site) {
  static const FieldAccess field = ENGINE_FIELD(Counter, count, FIELD_TAGGED, .no_barrier = true,
                                                .type = {0, TYPE_MAX_INTEGER - 1, TYPE_INTEGER});
  Graph *graph = at->graph;
  Node *counter = graph_cell(graph, counter_for(graph->compilation->id, site));
  Node *count = EMIT_WITH(at, OP_LoadField, POINTER_PARAM(&field), counter);
  EMIT_WITH(at, OP_StoreField, POINTER_PARAM(&field), counter,
            GRAPH_ADD(graph, OP_NumberAdd, count, graph_number(graph, 1)));
}

void measure_invocation(Cursor *at) { raise_counter(at, INVOCATIONS); }
void measure_call(Cursor *at, const CallSite *site) { raise_counter(at, (int32_t)site->id); }

void measurements_report(void) {
  int64_t invocations = 0;
  for (uint32_t i = 0; i < measured.count; i++) {
    const Counter *counter = as_pointer(value_list_items(&counters)[i]);
    int64_t count = (int64_t)as_number(counter->count);
    Measured what = measured.items[i];
    if (what.site == INVOCATIONS)
      invocations = count;
    else
      RECORD(measurement, &(RecordedMeasurement){what.compilation, what.site, count, invocations});
  }
}
