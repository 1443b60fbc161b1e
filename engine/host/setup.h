// Starting the engine: its stack, heap, realm, built-ins and hooks.
#pragma once

#include "turboscope/engine.h"

// Starts the engine, with the standard's globals and no others, and calls `body` on the engine's
// own stack. JavaScript may run only inside `body`. Returns its result. Once in a process.
int setup_run(const EngineOptions *options, int (*body)(void *data), void *data);
