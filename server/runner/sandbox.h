// Shuts this process off from files, the network and other processes, for good.
#pragma once

#include "base/common.h"

// Afterwards the process can only compute, use memory, sleep, and write to what is already open.
// Returns false, with nothing changed that matters, where the kernel does not allow it.
MUST_USE bool sandbox_enter(void);
