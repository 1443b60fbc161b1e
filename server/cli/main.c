// Picks the command and runs it.
#include "cli/command.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

static const Command *const commands[] = {
#define COMMAND(name) &name##_command,
#include "cli/commands.def"
    NULL};

static const Command *find_command(const char *name) {
  Option names[COUNT_OF(commands)] = {0};
  for (size_t i = 0; commands[i]; i++) {
    if (strcmp(commands[i]->name, name) == 0) return commands[i];
    names[i].name = commands[i]->name;
  }
  Text hint = {0};
  if (access(name, F_OK) == 0)
    text_printf(&hint, "; did you mean `turboscope run %s`?", name);
  else
    option_add_suggestion(&hint, name + strspn(name, "-"), names, "");
  fatal("there is no command %s%s\nSee `turboscope --help`.", name, hint.length ? hint.chars : ".");
}

static bool is_either(const char *word, const char *one, const char *other) {
  return strcmp(word, one) == 0 || strcmp(word, other) == 0;
}

int main(int count, char **words) {
  if (count < 2) fatal("no command was given.\nSee `turboscope --help`.");
  int status = EXIT_OK;
  if (is_either(words[1], "--version", "-V")) {
    puts("turboscope " TURBOSCOPE_VERSION);
  } else if (is_either(words[1], "--help", "-h") || strcmp(words[1], "help") == 0) {
    count > 2 ? print_command_help(find_command(words[2])) : print_overview(commands);
  } else {
    static Arguments arguments; // lives as long as the process
    arguments_parse(&arguments, find_command(words[1]), words + 2);
    status = arguments.command->run(&arguments);
  }
  if (fflush(stdout) != 0 || ferror(stdout)) fatal("cannot write the output: %s", strerror(errno));
  return status;
}
