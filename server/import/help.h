// Sentences of help for V8's passes and operators, which its files do not have.
#pragma once

#include "turboscope/trace.h"

// Adds them as facts, for the passes that the unfinished catalog has.
void help_add_to_catalog(Trace *trace);
