// What this module takes from C++ libraries, callable from C.
#pragma once

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

// As "1.25e+02" or "5e-324", without a terminator.
size_t decimal_shortest(double x, char *buffer, int size);
size_t decimal_fixed(double x, int digits, char *buffer, int size);
size_t decimal_precision(double x, int digits, char *buffer, int size);
size_t decimal_exponential(double x, int digits, char *buffer, int size);
// The double nearest to digits * 10^exponent.
double decimal_parse(const char *digits, int count, int exponent);

#ifdef __cplusplus
}
#endif
