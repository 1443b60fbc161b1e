// Whether anything needs a newly allocated cell to exist.
#pragma once

#include "ir/access.h"

// In one round of escape analysis. Each point of the effect chain has the values of all of them.
enum { MOST_VARIABLES = 192 };

// A clause such as "it is returned"; NULL if the cell is only read, written and mentioned in frame
// states. Uses by `ignored`, which may be NULL, do not count.
const char *why_it_escapes(const Node *cell, const Node *ignored);

// For an allocation that was removed, `why_kept` is NULL.
void record_allocation(const Node *node, const char *why_kept);

// What an access to such a cell touches: an element or the shape counts as a field. NULL for a node
// that is no access.
const FieldAccess *accessed_field(Graph *graph, const Node *access);

// What a field of a new cell holds.
Node *initial_value(Graph *graph, const Allocation *allocation, const FieldAccess *field);
