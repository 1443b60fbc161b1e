// The global console. Printing primitives is done here, so that most small programs load nothing;
// all else goes to lib/internal/console.js.
#include "builtins/string/find.h"
#include "host/node/library.h"

#include <unistd.h>

static bool prints_plainly(uint32_t argc, const Value *argv, Stream stream) {
  // Once these are loaded, a program may have opened a group or replaced process.stdout.write.
  if (library_is_loaded("internal/console") || library_is_loaded("process")) return false;
  bool all_strings = true;
  for (uint32_t i = 0; i < argc; i++) {
    if (is_cell(argv[i]) && !is_string(argv[i])) return false;
    all_strings &= is_string(argv[i]);
  }
  if (argc > 1 && is_string(argv[0]) && chars_contain_unit(string_chars(as_string(argv[0])), '%'))
    return false;
  return all_strings || !isatty(host_descriptor(stream)); // a terminal gets colours
}

static Value print_primitives(uint32_t argc, const Value *argv, Stream stream) {
  StringBuilder line = {0};
  for (uint32_t i = 0; i < argc; i++) {
    if (i) string_builder_add_unit(&line, ' ');
    if (is_number(argv[i]) && number_is_minus_zero(as_number(argv[i])))
      string_builder_add_unit(&line, '-');
    string_builder_add(&line, TRY_STRING(argv[i]));
  }
  host_write_string(stream, as_string(TRY(string_builder_result(&line))), "\n");
  return VALUE_UNDEFINED;
}

BUILTIN(console_method) {
  if (VARIANT && prints_plainly(argc, argv, VARIANT)) return print_primitives(argc, argv, VARIANT);
  return invoke(TRY(library_export("internal/console", "standard")),
                key_from_string(callee->shared->name), argc, argv);
}

BUILTIN(console_get_class) { return library_export("internal/console", "Console"); }

#define PRINTING(name, where) METHOD_VARIANT(name, console_method, 0, where)
#define FORWARDED(name) METHOD(name, console_method, 0)

static const Member console_members[] = {
    PRINTING("log", STREAM_OUTPUT),
    PRINTING("info", STREAM_OUTPUT),
    PRINTING("debug", STREAM_OUTPUT),
    PRINTING("warn", STREAM_ERROR),
    PRINTING("error", STREAM_ERROR),
    FORWARDED("assert"),
    FORWARDED("clear"),
    FORWARDED("count"),
    FORWARDED("countReset"),
    FORWARDED("dir"),
    FORWARDED("dirxml"),
    FORWARDED("group"),
    FORWARDED("groupCollapsed"),
    FORWARDED("groupEnd"),
    FORWARDED("table"),
    FORWARDED("time"),
    FORWARDED("timeEnd"),
    FORWARDED("timeLog"),
    FORWARDED("trace"),
    GETTER("Console", console_get_class),
    TAG("console"),
    {0},
};

void console_install(void) {
  Object *console = builtin_add_namespace("console", console_members);
  for (const Member *member = console_members; member->kind == MEMBER_METHOD; member++) {
    Key key = key_from_c(member->name);
    object_put(console, key, object_own_value(console, key), PROPERTY_DEFAULT);
  }
}
