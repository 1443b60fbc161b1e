// Cuts an operator's parameters down to what a reader wants to see in a drawing.
#pragma once

#include "base/text.h"

// Drops heap addresses and parameters that say nothing, and unwraps V8's descriptions of objects:
// `0x1f6508a58ef9 <String[2]: #at>, sloppy` becomes `"at"`: a name stands alone. Replaces the
// contents of `out`.
void abbreviate_parameters(const char *parameters, Text *out);
