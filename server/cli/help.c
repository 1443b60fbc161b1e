// Prints --help from the commands' declarations.
#include "cli/command.h"
#include "cli/terminal.h"

enum { OPTION_COLUMN = 28 };

static void print_heading(const char *heading) {
  putchar('\n');
  terminal_print(stdout, BOLD, heading, false);
  putchar('\n');
}

static void print_lines(const char *prefix, const char *lines) {
  for (size_t length; *lines; lines += length + (lines[length] != 0)) {
    length = strcspn(lines, "\n");
    printf("  %s%.*s\n", prefix, (int)length, lines);
  }
}

static void print_options(const char *heading, const Option *options) {
  if (options->name) print_heading(heading);
  for (const Option *option = options; option->name; option++) {
    int width = printf("  %s--%s%s%s", strcmp(option->name, "output") == 0 ? "-o, " : "",
                       option->name, option->value ? " " : "", option->value ? option->value : "");
    if (width > OPTION_COLUMN - 2) putchar('\n'), width = 0;
    printf("%*s%s\n", OPTION_COLUMN - width, "", option->help);
  }
}

void print_command_help(const Command *command) {
  printf("%s.\n", command->summary);
  print_heading("Usage:");
  Text prefix = {0};
  text_printf(&prefix, "turboscope %s ", command->name);
  print_lines(prefix.chars, command->usage);
  text_free(&prefix);
  if (command->details) printf("\n%s\n", command->details);
  print_options("Options:", command->options);
  if (command->takes_engine_options) print_options("Options of the engine:", engine_option_list);
  print_heading("Examples:");
  print_lines("turboscope ", command->examples);
}

void print_overview(const Command *const *commands) {
  puts("Turboscope runs JavaScript and shows what its optimizer, or V8's, did and why.");
  print_heading("Usage:");
  puts("  turboscope COMMAND [OPTION...] [INPUT...]\n\n"
       "INPUT is a JavaScript file, which is run and recorded, a .tscope trace, one of V8's\n"
       "turbo-*.json files, or a folder of them.");
  print_heading("Commands:");
  for (; *commands; commands++) printf("  %-14s%s\n", (*commands)->name, (*commands)->summary);
  print_heading("Examples:");
  print_lines("turboscope ",
              "serve app.js\ncalls app.js --function render\nnode -o app.tscope -- app.js");
  puts("\n`turboscope COMMAND --help` tells more, and `turboscope --version` gives the version.");
}
