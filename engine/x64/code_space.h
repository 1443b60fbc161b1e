// Memory for generated code. A page is writable or executable, never both.
#pragma once

#include "base/common.h"

// Aligned to a cache line. NULL when the space is full.
void *code_space_allocate(size_t size);
void code_space_free(void *code, size_t size);

// No generated code may run between these two: neighbours share pages.
void code_space_make_writable(void *code, size_t size);
void code_space_make_executable(void *code, size_t size);

bool code_space_contains(const void *address);
// Whether a 32-bit distance leads from anywhere in the space to the address.
bool code_space_reaches(const void *address);
