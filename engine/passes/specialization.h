// The passes between the graph builder and the typer, which bring in what is known of the heap.
#pragma once

#include "ir/compilation.h"

// One fixpoint of specialization, call reduction and inlining. Reports every call site's verdict.
void run_inlining(Compilation *compilation);
// Turns the making of closures, contexts and arguments objects into allocations, and captured
// variables into fields.
void lower_creation(Compilation *compilation);
