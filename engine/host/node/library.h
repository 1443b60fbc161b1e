// What the files of the Node layer share.
#pragma once

#include "host/host.h"
#include "host/node/node.h"

extern NodeHost node_host;

// The exports of a module in lib/, which is run on first use.
MUST_USE Value library_require(const char *name);
MUST_USE Value library_export(const char *module, const char *name);
bool library_is_loaded(const char *name);

// What lib/ gets from require("internal/native").
extern const Member native_bytes[], native_files[], native_objects[], native_process[];

// The bytes of a typed array or DataView from `start` to `end`, cut to what it has.
typedef struct {
  uint8_t *data;
  size_t length;
} Bytes;
Bytes bytes_of(Value view, Value start, Value end);

// Counts from its first call.
int64_t nanoseconds_since_start(void);

void console_install(void);
