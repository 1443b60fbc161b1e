// What every file needs: integer types, compiler hints, checks and allocation that cannot fail.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define MUST_USE __attribute__((warn_unused_result))
#define UNUSED __attribute__((unused))
#define NOINLINE __attribute__((noinline))
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define FALLTHROUGH __attribute__((fallthrough))
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, format_index + 1)))

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define ALIGN_UP(size, alignment) (((size) + (alignment)-1) & ~((size_t)(alignment)-1))

// Reports a fault of our own, never of the input, and aborts.
_Noreturn void internal_error(const char *file, int line, const char *what);

// Checks stay on in every build.
#define CHECK(condition)                                                                           \
  (LIKELY(condition) ? (void)0 : internal_error(__FILE__, __LINE__, #condition))
#define UNREACHABLE() internal_error(__FILE__, __LINE__, "unreachable code")

// These end the process with a message when memory runs out.
void *xmalloc(size_t size) __attribute__((malloc, returns_nonnull));
void *xcalloc(size_t count, size_t size) __attribute__((malloc, returns_nonnull));
void *xrealloc(void *memory, size_t size) __attribute__((returns_nonnull));
char *xstrdup(const char *string) __attribute__((malloc, returns_nonnull));
_Noreturn void out_of_memory(void);
