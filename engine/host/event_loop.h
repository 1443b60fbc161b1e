// What runs after the program's own text: promise jobs, timers and immediates.
#pragma once

#include "host/host.h"

// Defines setTimeout, setInterval, setImmediate, their `clear` twins and queueMicrotask.
void event_loop_install(void);
// Runs until nothing is left to wait for. After an exception it may be called again.
MUST_USE Value event_loop_run(void);
