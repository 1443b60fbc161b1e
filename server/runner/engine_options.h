// The engine's options as text, from the one table in turboscope/options.def.
#pragma once

#include "base/arena.h"
#include "base/text.h"
#include "turboscope/engine.h"

typedef struct {
  const char *name;
  const char *value; // a placeholder such as "N"; NULL for a switch
  const char *help;
} Option;

// Ends with an empty entry.
extern const Option engine_option_list[];

// Applies "--name" or "--name=value". The word must outlive the options.
MUST_USE bool engine_option_apply(EngineOptions *options, const char *word, Arena *arena,
                                  Text *error);

// Appends "; did you mean PREFIXname?" if one of the options has a name close to this.
void option_add_suggestion(Text *out, const char *name, const Option *options, const char *prefix);
