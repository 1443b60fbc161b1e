// The optimizing compiler, as the host sees it.
#pragma once

// Sets the jit's hooks and the initial budget from vm.options. Call it before any function exists.
void jit_install(void);
// Reports what is known only when the program has ended.
void jit_finish(void);
