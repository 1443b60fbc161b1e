// The traces that a server has. Every function here may be called from any thread.
#pragma once

#include "export/answer.h"

typedef struct Entry Entry;

enum { TRACE_ID_SIZE = 24 };

typedef struct {
  const char *id, *name;
  const char *path; // of its .tscope file; NULL if `trace` is given
  Trace *trace;     // which the library takes over
  bool owned;       // deleting the trace removes the file
  bool running;
} NewEntry;

// Returns NULL, with `error` set, if the file cannot be opened. The caller holds the entry.
Entry *library_add(const NewEntry *trace, Text *error);
void library_release(Entry *entry);
// Adds the files of the data folder, oldest first. Those that cannot be opened are told of in
// `problems`.
void library_add_stored(const char *folder, Text *problems);
bool library_delete(const char *id);

// For the job that fills a trace: false once the trace is deleted or the server is stopping.
bool library_is_wanted(const Entry *entry);
// The trace's file has changed.
void library_update(Entry *entry, uint32_t compilations, bool running);

// A trace as it was at one moment, kept open for a request.
typedef struct {
  Subject subject;
  uint64_t version;
  Entry *entry;
  struct Loaded *loaded;
} Lease;

// On failure it fails the answer.
MUST_USE bool library_borrow(const char *id, Lease *lease, Answer *answer);
void library_return(Lease *lease);
// It differs after any change to the trace, and from that of any other trace. 0 if there is none.
uint64_t library_version(const char *id);

// Writes a page of the list of traces, and returns the list's length.
uint32_t library_write_list(Json *json, uint32_t offset, uint32_t limit);
// Writes the members of one trace in that list.
void library_write_brief(Json *json, const Entry *entry);

// Waits for changes after `*seen`, appends them as server-sent events, and moves `*seen` on.
// Returns false once the server is stopping.
bool library_await_events(uint64_t *seen, int seconds, Text *events);

// Tells jobs and event streams to end.
void library_stop(void);
void library_clear(void);
