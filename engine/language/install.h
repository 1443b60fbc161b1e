// The parts of language_install.
#pragma once

#include "runtime/builtin.h"

void install_eval(void);
void install_function_constructors(void);
void install_generators(void);
void install_async_generators(void);
void install_async_iterators(void);
