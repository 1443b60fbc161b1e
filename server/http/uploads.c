// The requests that make a new trace: an upload, and what-if.
#include "http/jobs.h"
#include "http/routes.h"
#include "import/import.h"
#include "insight/run_diff.h"
#include "trace/files.h"
#include "trace/utf8.h"

#include <stdio.h>

enum { LONGEST_NAME = 200, MOST_OPTIONS = 200 };

static bool check_options(Job *job, Answer *answer) {
  EngineOptions options;
  Text error = {0};
  if (job->program.options.count > MOST_OPTIONS)
    answer_fail(answer, STATUS_BAD_REQUEST, "there are more than %d options", MOST_OPTIONS);
  else if (!program_engine_options(&job->program, &options, &error))
    answer_fail(answer, STATUS_BAD_REQUEST, "%s", error.chars);
  text_free(&error);
  return !answer_failed(answer);
}

// Leaves the object open.
static void begin_result(Request *request, const Job *job, Json *json, Answer *answer,
                         Status status) {
  snprintf(request->location, sizeof request->location, API_PREFIX "/traces/%s", job->id);
  answer->status = status;
  json_open(json, NULL, '{');
  library_write_brief(json, job->entry);
}

// ---- Uploads ----

static JobKind kind_of_upload(const char *path, const char *name) {
  char start[512];
  size_t length = file_read_start(path, start, sizeof start);
  if (trace_recognizes(start, length) || has_suffix(name, ".tscope")) return JOB_TRACE;
  if (import_recognizes_archive(start, length) || has_suffix(name, ".tar")) return JOB_V8_ARCHIVE;
  return import_recognizes(start, length) || has_suffix(name, ".json") ? JOB_V8_FILE : JOB_SCRIPT;
}

static Result add_option(void *program, UNUSED enum MHD_ValueKind kind, const char *name,
                         const char *value) {
  if (strcmp(name, "option") == 0)
    program_add_word(program, &((Program *)program)->options, value ? value : "");
  return MHD_YES;
}

static bool prepare_script(Request *request, Job *job, const char *name, Answer *answer) {
  Text text = {0};
  if (request->upload_size > QUOTA_SCRIPT_BYTES)
    return answer_fail(answer, STATUS_TOO_LARGE, "a script may have %zu MB",
                       QUOTA_SCRIPT_BYTES / MEGABYTE),
           false;
  if (!text_read_file(&text, job->upload))
    return answer_fail(answer, STATUS_FAILED, "the upload cannot be read"), false;
  program_add_word(&job->program, &job->program.entries, name);
  program_add_file(&job->program, name, text_string(&text), text.length);
  text_free(&text);
  mhd.get_connection_values(request->connection, MHD_GET_ARGUMENT_KIND, add_option, &job->program);
  return check_options(job, answer);
}

// Only the last part of a path is kept.
static bool clean_name(const char *given, char name[static LONGEST_NAME + 1]) {
  given = given ? path_base_name(given) : "script.js";
  if (strlen(given) > LONGEST_NAME || given[strspn(given, ".")] == 0) return false;
  memcpy(name, given, strlen(given) + 1);
  utf8_repair(name, strlen(name));
  return true;
}

Result handle_upload(Request *request) {
  char name[LONGEST_NAME + 1];
  if (!clean_name(query_get(request_query(request), "name"), name))
    return send_problem(request, STATUS_BAD_REQUEST,
                        "name must be a file's name, of at most %d bytes", LONGEST_NAME);
  char start[4];
  if (import_recognizes_compression(start, file_read_start(request->upload, start, sizeof start)))
    return send_problem(request, STATUS_UNPROCESSABLE,
                        "%s is compressed: send it unpacked, or as a plain tar archive", name);
  Job *job = job_new(kind_of_upload(request->upload, name));
  job->upload = request->upload;
  request->upload = NULL;
  Answer answer = answer_new();
  const char *preference = request_header(request, "Prefer");
  bool at_once = preference && strstr(preference, "respond-async");
  bool begun = (job->kind != JOB_SCRIPT || prepare_script(request, job, name, &answer)) &&
               job_begin(job, request->server->data, name, &answer);
  if (begun && !at_once) job_run(job, &answer);
  if (!answer_failed(&answer)) {
    Json json = {&answer.body, false};
    begin_result(request, job, &json, &answer, at_once ? STATUS_ACCEPTED : STATUS_CREATED);
    json_close(&json, '}');
  }
  begun &&at_once ? job_run_in_background(job) : job_free(job);
  return send_answer(request, &answer);
}

// ---- What-if ----

static bool set_options(Program *program, const cJSON *options) {
  const cJSON *option;
  program->options.count = 0;
  cJSON_ArrayForEach (option, options) {
    if (!cJSON_IsString(option)) return false;
    program_add_word(program, &program->options, option->valuestring);
  }
  return cJSON_IsArray(options);
}

static bool edit_sources(Program *program, const Trace *trace, const cJSON *edits) {
  const cJSON *edit;
  cJSON_ArrayForEach (edit, edits) {
    const cJSON *id = cJSON_GetObjectItemCaseSensitive(edit, "id");
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(edit, "text"));
    const TraceSource *source = cJSON_IsNumber(id) ? trace_source(trace, id->valueint) : NULL;
    if (!source || !text) return false;
    program_add_file(program, source->name, text, strlen(text));
  }
  return cJSON_IsArray(edits);
}

static bool has_option(const Program *program, const char *word) {
  VECTOR_EACH (option, &program->options) {
    if (strcmp(*option, word) == 0) return true;
  }
  return false;
}

static void apply_changes(Program *program, const Trace *trace, const cJSON *changes,
                          Answer *answer) {
  // These say what language the program is in, so they outlast a new list of options.
  static const char *const lasting[] = {"--script", "--allow-natives-syntax"};
  bool had[] = {has_option(program, lasting[0]), has_option(program, lasting[1])};
  if (!cJSON_IsObject(changes))
    return answer_fail(answer, STATUS_BAD_REQUEST, "the body must be a JSON object");
  for (const cJSON *change = changes->child; change && !answer_failed(answer);
       change = change->next) {
    if (strcmp(change->string, "options") == 0) {
      if (!set_options(program, change))
        answer_fail(answer, STATUS_BAD_REQUEST,
                    "options must be a list of strings, such as [\"--never-inline=f\"]");
    } else if (strcmp(change->string, "sources") == 0) {
      if (!edit_sources(program, trace, change))
        answer_fail(answer, STATUS_BAD_REQUEST,
                    "sources must be a list of {id, text}, with ids of this trace's sources");
    } else {
      answer_fail(answer, STATUS_BAD_REQUEST, "the body may have options and sources, and not %s",
                  change->string);
    }
  }
  for (size_t i = 0; i < COUNT_OF(lasting); i++)
    if (had[i] && !has_option(program, lasting[i]))
      program_add_word(program, &program->options, lasting[i]);
}

static bool prepare_what_if(Request *request, Job *job, Subject original, Answer *answer) {
  if (original.running)
    return answer_fail(answer, STATUS_CONFLICT, "the program is still running: wait for it to end"),
           false;
  if (!program_from_trace(&job->program, original.trace))
    return answer_fail(answer, STATUS_CONFLICT,
                       "this trace holds no program to run: only those of our own engine do"),
           false;
  Text body = {0};
  cJSON *changes = !request->upload_size                    ? cJSON_CreateObject()
                   : text_read_file(&body, request->upload) ? json_parse_text(&body)
                                                            : NULL;
  apply_changes(&job->program, original.trace, changes, answer);
  cJSON_Delete(changes);
  text_free(&body);
  return !answer_failed(answer) && check_options(job, answer);
}

static void run_what_if(Request *request, Job *job, Subject original, Answer *answer) {
  static const char suffix[] = " (what if)";
  const char *name = arena_printf(&job->program.arena, "%s%s", original.name,
                                  has_suffix(original.name, suffix) ? "" : suffix);
  if (!prepare_what_if(request, job, original, answer) ||
      !job_begin(job, request->server->data, name, answer))
    return;
  job_run(job, answer);
  Lease result;
  if (answer_failed(answer) || !library_borrow(job->id, &result, answer)) return;
  Json json = {&answer->body, false};
  begin_result(request, job, &json, answer, STATUS_CREATED);
  run_diff_write(&json, "diff", original.trace, result.subject.trace, HOT_FREQUENCY);
  json_close(&json, '}');
  library_return(&result);
}

Result handle_what_if(Request *request) {
  Answer answer = answer_new();
  Lease original;
  if (library_borrow(request->trace_id, &original, &answer)) {
    Job *job = job_new(JOB_SCRIPT);
    run_what_if(request, job, original.subject, &answer);
    job_free(job);
    library_return(&original);
  }
  return send_answer(request, &answer);
}
