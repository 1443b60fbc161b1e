// Finding a module's file by Node's rules.
#pragma once

#include "host/host.h"

typedef enum { BY_REQUIRE, BY_IMPORT } ResolveMode;

// The real path, as a string, of what `specifier` names in a module in `folder`; "node:NAME" for a
// built-in module. Throws if there is none.
MUST_USE Value resolve_module(const char *specifier, const char *folder, ResolveMode mode);

typedef enum { FORMAT_COMMONJS, FORMAT_MODULE, FORMAT_JSON, FORMAT_UNSTATED } ModuleFormat;

// A ModuleFormat, as an int32, from the file's ending and its package's "type".
MUST_USE Value resolve_format(const char *path);
