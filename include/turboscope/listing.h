// Bytecode listings. They need no running engine: nothing is executed.
//
// Both functions take UTF-8 text and give a malloc'ed string in `*output`: the listing if they
// return true, or else a message that names the place and the cause.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum { LISTING_SCRIPT, LISTING_COMMONJS, LISTING_MODULE } ListingGoal;

// Lists every function of a program, or only those called `function_name` if it is not NULL.
bool turboscope_list_bytecode(const char *file_name, const char *source, size_t length,
                              ListingGoal goal, const char *function_name, char **output);

// Prints a .golden file afresh from its header and its snippets.
bool turboscope_print_golden(const char *file_name, const char *golden, size_t length,
                             char **output);
