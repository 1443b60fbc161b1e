// The operators of the engine's graphs. They have V8's names wherever they mean the same.
#pragma once

// Calls `visit` with each operator's name and a sentence about it. It needs no running engine.
void engine_each_operator(void (*visit)(void *context, const char *name, const char *help),
                          void *context);
