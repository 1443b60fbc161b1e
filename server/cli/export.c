// turboscope export
#include "cli/report.h"
#include "export/encoding.h"
#include "export/html.h"
#include "render/render.h"
#include "trace/files.h"
#include "worker/worker.h"

#include <errno.h>
#include <sys/stat.h>

typedef struct {
  Arguments *arguments;
  Input input;
  const char *format, *output, *pass;
  bool to_folder;
} Export;

static bool is_same_file(const char *path, const char *other) {
  struct stat a, b;
  return stat(path, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev &&
         a.st_ino == b.st_ino;
}

// An input that is a folder stands for V8's files in it.
static void refuse_to_overwrite_input(Arguments *arguments, const char *output) {
  const char *name = path_base_name(output);
  VECTOR_EACH (input, &arguments->operands) {
    if (is_same_file(output, *input) ||
        (has_prefix(name, "turbo") &&
         is_same_file(output, arena_printf(&arguments->arena, "%s/%s", *input, name))))
      fatal("%s is an input, so it was left alone", output);
  }
}

static void write_output(const char *path, Text bytes) {
  Text error = {0};
  if (strcmp(path, "-") == 0)
    fwrite(text_string(&bytes), 1, bytes.length, stdout);
  else if (!file_write_whole(path, text_string(&bytes), bytes.length, &error))
    fatal("%s", error.chars);
  text_free(&bytes);
}

static const char *name_of(const Export *export, const TraceCompilation *compilation) {
  return trace_function_name(export->input.trace, compilation->function);
}

static const TraceCompilation *chosen_compilation(const Export *export) {
  const TraceCompilation *compilation = choose_compilation(export->arguments, export->input.trace);
  if (!arguments_get(export->arguments, "function") &&
      !arguments_get(export->arguments, "compilation") &&
      export->input.trace->compilations.count > 1)
    notice("taking the last compilation, #%d %s. --function chooses another.", compilation->id,
           name_of(export, compilation));
  return compilation;
}

// The default is where the frequencies and verdicts show best.
static const TracePass *chosen_pass(const Export *export, const TraceCompilation *compilation) {
  if (export->pass) return choose_pass(compilation, export->pass);
  TRACE_EACH (pass, compilation->passes) {
    if (strcasestr(pass->name, "inlin")) return pass;
  }
  return compilation->passes.items;
}

static Text ask_for_pass(const Export *export, const TracePass *pass) {
  return ask(export->arguments, export->input, "/compilations/%d/passes/%d.%s", pass->compilation,
             pass->index, export->format);
}

// ---- Folders ----

static void make_folder(const char *path) {
  if (!folder_make(path, 0777)) fatal("cannot make the folder %s: %s", path, strerror(errno));
}

static void write_into_folder(const Export *export, const Text *name, Text bytes) {
  const char *path = arena_printf(&export->arguments->arena, "%s/%s", export->output, name->chars);
  refuse_to_overwrite_input(export->arguments, path);
  write_output(path, bytes);
}

static void export_all_passes(const Export *export) {
  const TraceCompilation *compilation = chosen_compilation(export);
  make_folder(export->output);
  Text index = {0}, name = {0};
  text_add(
      &index,
      "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>Passes</title>\n<h1>");
  text_add_html(&index, name_of(export, compilation));
  text_add(&index, "</h1>\n<ol>\n");
  terminal_progress_of("writing passes");
  TRACE_EACH (pass, compilation->passes) {
    if (render_media_type(export->format)
            ? pass->kind > PASS_SCHEDULE
            : pass->kind == PASS_TEXT && strcmp(export->format, "csv") == 0)
      continue;
    text_clear(&name);
    text_printf(&name, "%02d-", pass->index);
    text_add_file_name(&name, pass->name);
    text_printf(&name, ".%s", export->format);
    write_into_folder(export, &name, ask_for_pass(export, pass));
    text_printf(&index, "<li value=\"%d\"><a href=\"%s\">", pass->index, name.chars);
    text_add_html(&index, pass->name);
    text_add(&index, "</a></li>\n");
    terminal_progress((uint32_t)pass->index, compilation->passes.count);
  }
  terminal_progress_of(NULL);
  text_add(&index, "</ol>\n</html>\n");
  text_clear(&name);
  text_add(&name, "index.html");
  write_into_folder(export, &name, index);
  text_free(&name);
}

static Text ask_for_turbolizer(const Export *export, const TraceCompilation *compilation) {
  return ask(export->arguments, export->input, "/compilations/%d/turbolizer.json", compilation->id);
}

static void export_turbolizer(const Export *export) {
  if (!export->to_folder)
    return write_output(export->output, ask_for_turbolizer(export, chosen_compilation(export)));
  choose_compilation(export->arguments, export->input.trace);
  make_folder(export->output);
  TRACE_EACH (compilation, export->input.trace->compilations) {
    if (!is_chosen(export->arguments, export->input.trace, compilation)) continue;
    Text name = {0};
    text_add(&name, "turbo-");
    text_add_file_name(&name, name_of(export, compilation));
    text_printf(&name, "-%d.json", compilation->id);
    write_into_folder(export, &name, ask_for_turbolizer(export, compilation));
    text_free(&name);
  }
}

// ---- Single files ----

static void add_answer(Json *json, const char *key, Text answer) {
  json_raw(json, key, &answer);
  text_free(&answer);
}

// One compilation with everything that is known of it.
static Text whole_compilation(const Export *export) {
  const TraceCompilation *compilation = chosen_compilation(export);
  Arguments *arguments = export->arguments;
  arguments_set(arguments, "compilation", arena_printf(&arguments->arena, "%d", compilation->id));
  Text out = {0};
  Json json = {&out, false};
  json_open(&json, NULL, '{');
  add_answer(&json, "compilation",
             ask(arguments, export->input, "/compilations/%d", compilation->id));
  add_answer(&json, "calls", ask(arguments, export->input, "/calls"));
  add_answer(&json, "deopts", ask(arguments, export->input, "/deopts"));
  add_answer(&json, "bytecode",
             ask(arguments, export->input, "/compilations/%d/bytecode", compilation->id));
  json_open(&json, "passes", '[');
  TRACE_EACH (pass, compilation->passes) add_answer(&json, NULL, ask_for_pass(export, pass));
  json_close(&json, ']');
  json_close(&json, '}');
  return out;
}

static Text whole_page(const Export *export) {
  if (arguments_get(export->arguments, "function"))
    choose_compilation(export->arguments, export->input.trace);
  terminal_progress_of("gathering the page's parts");
  Answer page = html_page(input_subject(export->input), arguments_query(export->arguments),
                          UINT32_MAX, terminal_progress);
  terminal_progress_of(NULL);
  if (answer_failed(&page)) fatal("%s", page.body.chars);
  return page.body;
}

static void export_as(const Export *export) {
  const char *format = export->format;
  if (strcmp(format, "tscope") == 0) return input_save(export->input.trace, export->output);
  if (strcmp(format, "html") == 0) return write_output(export->output, whole_page(export));
  if (strcmp(format, "turbolizer") == 0) return export_turbolizer(export);
  if (export->to_folder) return export_all_passes(export);
  if (!export->pass && strcmp(format, "csv") == 0)
    return write_output(export->output, ask(export->arguments, export->input, "/calls.csv"));
  if (!export->pass && strcmp(format, "json") == 0)
    return write_output(export->output, whole_compilation(export));
  write_output(export->output,
               ask_for_pass(export, chosen_pass(export, chosen_compilation(export))));
}

// ---- The command ----

static const char *choose_format(const Arguments *arguments, const char *extension) {
  static const Option formats[] = {{.name = "json"},   {.name = "svg"},
                                   {.name = "png"},    {.name = "pdf"},
                                   {.name = "dot"},    {.name = "csv"},
                                   {.name = "html"},   {.name = "turbolizer"},
                                   {.name = "tscope"}, {0}};
  const char *given = arguments_get(arguments, "format"), *wanted = given ? given : extension;
  for (const Option *format = formats; wanted && format->name; format++)
    if (strcasecmp(format->name, wanted) == 0) return format->name;
  usage_error(arguments,
              "%s: --format takes json, svg, png, pdf, dot, csv, html, turbolizer or tscope",
              given ? "there is no such format" : "the output's name does not tell the format");
}

static int run(Arguments *arguments) {
  Export export = {arguments, .output = arguments_get(arguments, "output"),
                   .pass = arguments_get(arguments, "pass")};
  if (!export.output) usage_error(arguments, "-o OUT is needed");
  const char *dot = strrchr(path_base_name(export.output), '.');
  export.format = choose_format(arguments, dot ? dot + 1 : NULL);
  struct stat status;
  bool exists = stat(export.output, &status) == 0, to_stdout = strcmp(export.output, "-") == 0;
  refuse_to_overwrite_input(arguments, export.output);
  bool all = export.pass && strcmp(export.pass, "all") == 0;
  export.to_folder =
      all || (!export.pass && !to_stdout && (exists ? S_ISDIR(status.st_mode) : !dot));
  if (to_stdout && (all || strcmp(export.format, "tscope") == 0))
    usage_error(arguments, "that cannot go to standard output");
  if (render_media_type(export.format) || strcmp(export.format, "html") == 0)
    worker_start(render_prepare);
  export.input = input_open_operands(arguments);
  check_filters(arguments, export.input.trace);
  export_as(&export);
  trace_close(export.input.trace);
  return export.input.status;
}

static const Option options[] = {
    {"output", "OUT", "The file or folder to write, or - for standard output"},
    {"format", "F",
     "json, svg, png, pdf, dot, csv, html, turbolizer or tscope (by OUT's extension)"},
    FUNCTION_OPTION,
    COMPILATION_OPTION,
    {"pass", "NAME|INDEX", "One pass, or `all` for a folder of them"},
    {"step", "N", "Stop after N steps of the pass"},
#define DRAWING_OPTION(name, value, help) {name, value, "Drawing: " help},
#include "layout/options.def"
    BUILTINS_OPTION,
    {0}};

const Command export_command = {
    .name = "export",
    .usage = "INPUT [--function NAME] [--pass NAME|INDEX] [--format F] -o OUT",
    .summary = "Write drawings, data or a page with the viewer, without a server",
    .details =
        "It takes the last compilation that the options allow. Without --pass, a drawing shows the "
        "graph\n"
        "after inlining, json holds the whole compilation, and csv the call sites. If OUT is a "
        "folder\n"
        "or has no extension, every pass gets a file there, with an index. html and a folder for\n"
        "Turbolizer hold all the compilations that the options allow, and tscope the whole trace.",
    .examples = "export app.js --function render --pass inlining -o render.svg\n"
                "export app.js --function render --format png -o passes/\n"
                "export app.js --function render -o report.html\n"
                "export v8-output/ -o packed.tscope",
    .options = options,
    .takes_engine_options = true,
    .run = run};
