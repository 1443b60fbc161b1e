// turboscope bytecode
#include "cli/command.h"
#include "cli/terminal.h"
#include "trace/files.h"
#include "turboscope/listing.h"

#include <errno.h>

static bool list_program(const Arguments *arguments, const char *path, const Text *source,
                         char **output) {
  const char *function = arguments_get(arguments, "function"), *text = text_string(source);
  bool script = arguments_get(arguments, "script"),
       module = arguments_get(arguments, "module") || has_suffix(path, ".mjs");
  ListingGoal goal = script ? LISTING_SCRIPT : module ? LISTING_MODULE : LISTING_COMMONJS;
  if (turboscope_list_bytecode(path, text, source->length, goal, function, output)) return true;
  // As in Node, a file that only parses as a module is one.
  char *as_module = NULL;
  bool listed =
      goal == LISTING_COMMONJS && !has_suffix(path, ".cjs") &&
      turboscope_list_bytecode(path, text, source->length, LISTING_MODULE, function, &as_module);
  free(listed ? *output : as_module);
  if (listed) *output = as_module;
  return listed;
}

static int run(Arguments *arguments) {
  if (arguments->operands.count != 1) usage_error(arguments, "one file is needed");
  const char *path = arguments->operands.items[0];
  Text source = {0};
  if (!text_read_file(&source, path)) fatal("cannot read %s: %s", path, strerror(errno));
  char *output = NULL;
  bool golden = arguments_get(arguments, "golden");
  bool listed = golden ? turboscope_print_golden(path, text_string(&source), source.length, &output)
                       : list_program(arguments, path, &source, &output);
  if (listed && golden)
    fputs(output, stdout); // a file, byte for byte
  else
    terminal_print(listed ? stdout : stderr, PLAIN, output, true);
  if (!listed && !has_suffix(output, "\n")) fputc('\n', stderr);
  free(output);
  text_free(&source);
  return listed ? EXIT_OK : EXIT_FAILED;
}

const Command bytecode_command = {
    .name = "bytecode",
    .usage = "FILE [--function NAME]\n--golden FILE.golden",
    .summary = "Print bytecode listings, without running anything",
    .examples = "bytecode app.js --function render\nbytecode --golden Loops.golden",
    .options =
        (const Option[]){
            {"function", "NAME", "List only the functions of this name"},
            {"script", NULL, "Compile the file as a classic script"},
            {"module", NULL, "Compile the file as an ES module"},
            {"allow-natives-syntax", NULL, "Accepted as for `run`; listings always allow it"},
            {"golden", NULL, "Compile the snippets of a .golden file and print it afresh"},
            {0}},
    .run = run};
