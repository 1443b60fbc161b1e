// Translates regular expressions' programs to x86-64.
#pragma once

#include "regexp/program.h"

// For regexp_translator.
extern const RegExpTranslator x64_regexp_translator;
