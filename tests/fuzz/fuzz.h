// What the fuzz targets share.
#pragma once

#include "base/chars.h"
#include "turboscope/trace.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Loads and replays all that a trace holds, as the server would, and closes it. Takes NULL too.
void read_all(Trace *trace);
// A path in a scratch folder of this process.
const char *scratch_path(const char *name);
