// The encoding of a compilation's body, which docs/trace-format.md describes:
//
//   node limit, the count of strings, the strings, then entries to the end.
//
// Edits name strings by number, from 1, and nodes by their distance from the node edited before.
#pragma once

#include "base/arena.h"
#include "trace/tables.h"

#include <stdatomic.h>

// An entry below LISTING_COUNT is a record of that listing.
typedef enum {
  ENTRY_PASS = LISTING_COUNT, // kind, renumbered
  ENTRY_STEP,                 // rule, node, the length of its edits, the edits
  ENTRY_TEXT,                 // a string
  ENTRY_MACHINE_CODE,         // block, node, comment, the count of bytes, x86-64 instructions
} EntryKind;

// Each is followed by its node, then by what the comment says.
typedef enum {
  EDIT_ADD,       // as EDIT_OPERATOR, then as EDIT_INPUTS
  EDIT_REMOVE,    //
  EDIT_OPERATOR,  // opcode, parameters, control
  EDIT_INPUTS,    // a count for each kind of edge, the inputs
  EDIT_INPUT,     // index, input
  EDIT_TYPE,      // type
  EDIT_DETAILS,   // details
  EDIT_POSITION,  // inlining, offset, bytecode offset
  EDIT_FREQUENCY, // frequency, site
  EDIT_ORIGIN,    // node, rule
  EDIT_REPLACED,  // node
  EDIT_KIND_COUNT
} EditKind;

typedef struct TraceBodyStorage {
  atomic_int references;
  Text bytes;
  Arena arena;
  const char **strings; // strings[0] is NULL
  uint32_t string_count;
} TraceBodyStorage;

// Takes over `bytes`. The body has `pass_count` passes, whatever the bytes hold. NULL if malformed.
TraceBody *body_decode(Text *bytes, uint32_t pass_count);
