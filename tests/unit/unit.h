// cmocka, with the headers that it expects to come first.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

// The engine has a type of this name too.
#define SourceLocation CmockaSourceLocation
#include <cmocka.h>
#undef SourceLocation
