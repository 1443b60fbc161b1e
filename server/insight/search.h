// Searching names, source and nodes with a POSIX extended regular expression, ignoring case.
#pragma once

#include "base/text.h"
#include "base/vector.h"
#include "turboscope/trace.h"

#include <regex.h>

typedef struct {
  const char *kind; // "function", "source" or "node"
  const char *text;
  int32_t compilation, pass, node;
  TraceLocation location;
} SearchHit;

// It stops at QUOTA_SEARCH_RESULTS hits.
typedef struct {
  const Trace *trace;
  regex_t pattern;
  Arena arena;
  VECTOR(SearchHit) hits;
} Search;

MUST_USE bool search_begin(Search *search, const Trace *trace, const char *pattern, Text *error);
void search_end(Search *search);

void search_functions(Search *search);
void search_sources(Search *search);
// In one pass or, given NO_ID, in all: then a node is found once for each label that it has had.
void search_nodes(Search *search, const TraceCompilation *compilation, const TraceBody *body,
                  int32_t pass);
