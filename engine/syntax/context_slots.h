// The one fact about contexts that scope analysis, the bytecode and the heap all share.
#pragma once

// Slot i of a context is its i-th word; the words before this one are its header.
enum { CONTEXT_FIRST_SLOT = 4 };
