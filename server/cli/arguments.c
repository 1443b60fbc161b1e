// Parses a command's arguments. As in V8, '_' may stand for '-' in an option's name.
#include "cli/command.h"
#include "cli/terminal.h"

static void print_message(const char *format, va_list values) {
  Text message = {0};
  text_vprintf(&message, format, values);
  fputs("turboscope: ", stderr);
  terminal_print(stderr, PLAIN, text_string(&message), true);
  fputc('\n', stderr);
  text_free(&message);
}

#define PRINT_MESSAGE(format)                                                                      \
  va_list values;                                                                                  \
  va_start(values, format);                                                                        \
  print_message(format, values);                                                                   \
  va_end(values)

void notice(const char *format, ...) { PRINT_MESSAGE(format); }

void fatal(const char *format, ...) {
  PRINT_MESSAGE(format);
  exit(EXIT_USAGE);
}

void usage_error(const Arguments *arguments, const char *format, ...) {
  PRINT_MESSAGE(format);
  fprintf(stderr, "See `turboscope %s --help`.\n", arguments->command->name);
  exit(EXIT_USAGE);
}

const char *arguments_get(const Arguments *arguments, const char *name) {
  for (uint32_t i = arguments->options.count; i > 0; i -= 2)
    if (strcmp(arguments->options.items[i - 2], name) == 0) return arguments->options.items[i - 1];
  return NULL;
}

void arguments_set(Arguments *arguments, const char *name, const char *value) {
  VECTOR_PUSH(&arguments->options, name);
  VECTOR_PUSH(&arguments->options, value);
}

bool arguments_have_script_flag(const Arguments *arguments) {
  VECTOR_EACH (word, &arguments->engine_options) {
    if (strcmp(*word, "--script") == 0) return true;
  }
  return false;
}

static const Option *find_option(const Option *options, const char *name) {
  for (; options && options->name; options++)
    if (strcmp(options->name, name) == 0) return options;
  return NULL;
}

static _Noreturn void unknown_option(const Arguments *arguments, const char *word,
                                     const char *name) {
  Text hint = {0};
  option_add_suggestion(&hint, name, arguments->command->options, "--");
  if (!hint.length && arguments->command->takes_engine_options)
    option_add_suggestion(&hint, name, engine_option_list, "--");
  usage_error(arguments, "%s has no option %.*s%s", arguments->command->name,
              (int)strcspn(word, "="), word, text_string(&hint));
}

static const char *option_name(Arguments *arguments, const char *word) {
  if (strcmp(word, "-o") == 0) return "output";
  word += word[1] == '-' ? 2 : 1;
  char *name = arena_strndup(&arguments->arena, word, strcspn(word, "="));
  for (char *c = name; (c = strchr(c, '_'));) *c = '-';
  return name;
}

// Returns the last word that it took.
static char **take_option(Arguments *arguments, char **word) {
  const Command *command = arguments->command;
  const char *name = option_name(arguments, *word), *value = strchr(*word, '=');
  if (strcmp(name, "help") == 0 || strcmp(name, "h") == 0)
    print_command_help(command), exit(EXIT_OK);
  const Option *own = find_option(command->options, name), *option = own;
  if (!option && command->takes_engine_options) option = find_option(engine_option_list, name);
  if (!option) unknown_option(arguments, *word, name);
  if (value && !option->value) usage_error(arguments, "--%s takes no value", name);
  value = value ? value + 1 : option->value ? *++word : "";
  if (!value) usage_error(arguments, "--%s needs a value: --%s %s", name, name, option->value);
  if (own)
    arguments_set(arguments, name, value);
  else
    VECTOR_PUSH(&arguments->engine_options,
                arena_printf(&arguments->arena, "--%s%s%s", name, option->value ? "=" : "", value));
  return word;
}

void arguments_parse(Arguments *arguments, const Command *command, char **words) {
  *arguments = (Arguments){.command = command};
  arguments->operands.arena = arguments->options.arena = &arguments->arena;
  arguments->engine_options.arena = &arguments->arena;
  bool options_ended = false;
  for (; *words; words++) {
    if (options_ended || **words != '-' || !(*words)[1]) {
      VECTOR_PUSH(&arguments->operands, *words);
      options_ended |= command->passes_arguments_on && !arguments_have_script_flag(arguments);
    } else if (strcmp(*words, "--") == 0) {
      options_ended = true;
    } else {
      words = take_option(arguments, words);
    }
  }
}
