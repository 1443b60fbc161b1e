// The tables of a trace, and the records inside a compilation's body. This is the file format:
// docs/trace-format.md describes it, and any change needs a new TRACE_FORMAT.
#pragma once

#include "trace/record.h"
#include "turboscope/trace.h"

enum { TRACE_FORMAT = 1, TRACE_APPLICATION_ID = 0x54536370 }; // "TScp"

typedef enum {
  TABLE_FACTS,
  TABLE_SOURCES,
  TABLE_FUNCTIONS,
  TABLE_POLYMORPHISMS,
  TABLE_COMPILATIONS,
  TABLE_PASSES,
  TABLE_INLININGS,
  TABLE_CALLS,
  TABLE_TARGETS,
  TABLE_MEASUREMENTS,
  TABLE_ALLOCATIONS,
  TABLE_DEOPTS,
  TABLE_COUNT
} Table;

extern const RecordType trace_tables[TABLE_COUNT];

// Room for a row of any table.
typedef union {
  TraceFact fact;
  TraceSource source;
  TraceFunction function;
  TracePolymorphism polymorphism;
  TraceCompilation compilation;
  TracePass pass;
  TraceInlining inlining;
  TraceCall call;
  TraceTarget target;
  RecordedMeasurement measurement;
  TraceAllocation allocation;
  TraceDeopt deopt;
} AnyRow;

typedef enum {
  LISTING_BYTECODE,
  LISTING_BLOCK,
  LISTING_INSTRUCTION,
  LISTING_LIVE_RANGE,
  LISTING_CODE_LINE,
  LISTING_COUNT
} Listing;

extern const RecordType trace_listings[LISTING_COUNT];

extern const char *const trace_pass_kinds[];
extern const char *const trace_deopt_kinds[];
