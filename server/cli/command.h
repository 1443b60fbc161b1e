// A command, and the arguments that it was given. Each command declares its options once; parsing,
// --help and suggestions all come from that.
#pragma once

#include "runner/engine_options.h"
#include "runner/program.h"

enum { EXIT_OK = 0, EXIT_FAILED = 1, EXIT_USAGE = 2 };

typedef struct {
  const struct Command *command;
  Arena arena;
  Words operands;
  Words options; // pairs: a name, and its value or ""
  Words engine_options;
} Arguments;

typedef struct Command {
  const char *name;
  const char *usage; // what follows the name; one form on each line
  const char *summary;
  const char *details; // may be NULL
  const char *examples;
  const Option *options; // ends with an empty entry
  bool takes_engine_options;
  bool passes_arguments_on; // what follows the first operand is the program's
  int (*run)(Arguments *arguments);
} Command;

#define COMMAND(name) extern const Command name##_command;
#include "cli/commands.def"
#undef COMMAND

// On a wrong call it says so and exits, as it does after --help.
void arguments_parse(Arguments *arguments, const Command *command, char **words);

// The value last given to an option, "" for a switch, or NULL.
const char *arguments_get(const Arguments *arguments, const char *name);
void arguments_set(Arguments *arguments, const char *name, const char *value);
bool arguments_have_script_flag(const Arguments *arguments);

// Prints "turboscope: MESSAGE" and exits with EXIT_USAGE. The first also points to --help.
_Noreturn void usage_error(const Arguments *arguments, const char *format, ...) PRINTF_LIKE(2);
_Noreturn void fatal(const char *format, ...) PRINTF_LIKE(1);
// The same, but it returns.
void notice(const char *format, ...) PRINTF_LIKE(1);

// help.c
void print_command_help(const Command *command);
void print_overview(const Command *const *commands);
