// Listens to the engine and writes what it hears to a sink. A process makes one recording at a
// time.
#pragma once

#include "trace/sink.h"

// Sets the engine's `recorder`. Each compilation and deoptimization is committed as it ends.
void recording_start(TraceSink *sink);

// Stores how the program ended: `failure` is a sentence, or NULL. The sink stays open.
void recording_stop(const char *failure);
