// The outline of one turbo-*.json file: its function, where each phase lies, and the tables after
// the phases. Only what is whole is listed, and `damage` says what is not.
#pragma once

#include "base/vector.h"
#include "import/scanner.h"
#include "turboscope/recorder.h"

typedef struct {
  int32_t id; // V8's sourceId: -1 for the compiled function
  Span name, script, text;
  int32_t start;
  Span bytecode, feedback; // a JSON object, and a string
} TurboSource;

typedef struct {
  int32_t id, source; // `id` is ours: one more than V8's
  RecordedPosition position;
} TurboInlining;

typedef enum {
  PHASE_GRAPH,
  PHASE_TURBOSHAFT,
  PHASE_SCHEDULE,
  PHASE_SEQUENCE,
  PHASE_DISASSEMBLY,
  PHASE_UNKNOWN,
  // These two are no passes, but tables about other phases.
  PHASE_TURBOSHAFT_TABLE,
  PHASE_INSTRUCTION_TABLE,
} PhaseType;

typedef struct {
  Span name, json;
  PhaseType type;
} TurboPhase;

typedef struct {
  Arena arena;
  bool recognized; // it begins as V8's files do
  bool old;        // V8 6: plain offsets for positions, and no tables of sources or inlinings
  bool builtin;    // code of V8's own
  bool has_inlinings;
  VECTOR(TurboSource) sources; // the compiled function first
  VECTOR(TurboInlining) inlinings;
  VECTOR(TurboPhase) phases;
  const char *damage;
} TurboFile;

// The outline points into `bytes`.
void turbo_file_outline(TurboFile *file, Span bytes);
void turbo_file_free(TurboFile *file);

static inline bool phase_is_pass(const TurboPhase *phase) { return phase->type <= PHASE_UNKNOWN; }
PassKind phase_pass_kind(const TurboPhase *phase);

// Leaves a scanner before the value of one of the phase's members; it has failed if there is none.
Scanner phase_member(const TurboPhase *phase, const char *name);

// Reads {scriptOffset, inliningId}.
RecordedPosition scan_position(Scanner *scanner);
