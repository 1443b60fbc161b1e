// Why V8 inlined a call or did not. It states few of its refusals; the others follow from its log
// and its limits, and are marked as inferred.
#pragma once

#include "import/summary.h"
#include "import/v8_log.h"

// Gives each site its verdict. `logged` is the compilation in the log, or NULL; it may add sites.
void verdicts_decide(Summary *summary, const V8Log *log, const LoggedCompilation *logged);
