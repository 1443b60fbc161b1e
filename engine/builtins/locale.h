// The methods that depend on a locale, through ICU. Without Intl they take a locale and the few
// options listed in locale.c; any other option throws rather than being ignored.
#pragma once

#include "runtime/errors.h"

// The first of the requested locales, as a string that ICU understands.
MUST_USE Value locale_resolve(Value locales);
MUST_USE Value locale_compare(String *left, String *right, Value locales, Value options);
// Takes a number or a BigInt.
MUST_USE Value locale_format_number(Value number, Value locales, Value options);
// `fields` is an ICU skeleton, such as "yMd".
MUST_USE Value locale_format_time(double time, const char *fields, Value locales, Value options);
