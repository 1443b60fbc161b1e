// Promise.all, allSettled, any and race.
#pragma once

#include "runtime/builtin.h"

extern const Member promise_combinators[];
