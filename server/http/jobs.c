// Runs jobs. An uploaded trace is never stored as it came: it is read, and written anew.
#include "http/jobs.h"

#include "import/import.h"
#include "runner/remote.h"
#include "trace/files.h"
#include "trace/quota.h"

#include <pthread.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum { UPDATE_MILLISECONDS = 100 };

static struct {
  pthread_mutex_t lock;
  pthread_cond_t ended;
  uint32_t count;
} jobs = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, 0};

Job *job_new(JobKind kind) {
  Job *job = xcalloc(1, sizeof *job);
  job->kind = kind;
  program_init(&job->program);
  pthread_mutex_lock(&jobs.lock);
  jobs.count++;
  pthread_mutex_unlock(&jobs.lock);
  return job;
}

void job_free(Job *job) {
  if (job->entry) library_release(job->entry);
  if (job->upload) unlink(job->upload);
  free(job->upload);
  program_release(&job->program);
  free(job);
  pthread_mutex_lock(&jobs.lock);
  jobs.count--;
  pthread_cond_broadcast(&jobs.ended);
  pthread_mutex_unlock(&jobs.lock);
}

void jobs_wait(void) {
  pthread_mutex_lock(&jobs.lock);
  while (jobs.count) pthread_cond_wait(&jobs.ended, &jobs.lock);
  pthread_mutex_unlock(&jobs.lock);
}

// ---- Beginning ----

static bool has_room(void) {
  pthread_mutex_lock(&jobs.lock);
  bool room = jobs.count <= QUOTA_JOBS;
  pthread_mutex_unlock(&jobs.lock);
  return room;
}

static void make_id(char id[TRACE_ID_SIZE]) {
  struct timespec now;
  clock_gettime(CLOCK_REALTIME, &now);
  snprintf(id, TRACE_ID_SIZE, "%011lx%05x", now.tv_sec * 1000 + now.tv_nsec / 1000000,
           arc4random_uniform(1 << 20));
}

static void close_sink(Job *job, Text *error) {
  Text ignored = {0};
  job->sink->close(job->sink, error && !error->length ? error : &ignored);
  job->sink = NULL;
  text_free(&ignored);
}

bool job_begin(Job *job, const DataFolder *data, const char *name, Answer *answer) {
  if (job->kind != JOB_OWN_SCRIPT && !has_room())
    return answer_fail(answer, STATUS_UNAVAILABLE,
                       "%d scripts and imports are under way: try again soon", QUOTA_JOBS),
           false;
  Arena *arena = &job->program.arena;
  if (!*job->id) make_id(job->id);
  job->name = arena_strdup(arena, name);
  job->path = arena_printf(arena, "%s/%s.tscope",
                           job->kind == JOB_OWN_SCRIPT ? data->scratch : data->traces, job->id);
  Text error = {0};
  if ((job->sink = sink_to_file(job->path, PACK_FAST, &error))) {
    sink_fact(job->sink, "trace", "name", name);
    sink_fact(job->sink, "trace", "producer",
              job->kind >= JOB_V8_FILE ? "V8" : "turboscope " TURBOSCOPE_VERSION);
    job->sink->commit(job->sink);
    job->entry =
        library_add(&(NewEntry){job->id, name, job->path, .owned = true, .running = true}, &error);
  }
  if (job->entry) return true;
  if (job->sink) close_sink(job, NULL);
  unlink(job->path);
  answer_fail(answer, STATUS_NO_SPACE, "%s", error.chars);
  text_free(&error);
  return false;
}

// ---- Working ----

static bool on_progress(void *context, bool grew) {
  Job *job = context;
  double now = clock_milliseconds();
  if ((job->grew |= grew) && now - job->last_update >= UPDATE_MILLISECONDS) {
    library_update(job->entry, job->sink->body_count, true);
    job->last_update = now;
    job->grew = false;
  }
  return library_is_wanted(job->entry);
}

// The paths of the server's scratch files would only confuse.
static void hide_path(Text *error, const char *path, const char *name) {
  const char *found = strstr(text_string(error), path);
  if (!found) return;
  Text plain = {0};
  text_printf(&plain, "%.*s%s%s", (int)(found - error->chars), error->chars, name,
              found + strlen(path));
  text_free(error);
  *error = plain;
}

static Trace *open_upload(Job *job, const char *folder, Text *error) {
  ImportOptions options = {.read_scripts = false}; // a stranger's file must not name our files
  if (job->kind == JOB_V8_FILE) {
    const char *path =
        arena_printf(&job->program.arena, "%s/%s", folder, path_base_name(job->name));
    return import_v8(rename(job->upload, path) == 0 ? path : job->upload, &options, error);
  }
  if (job->kind == JOB_V8_ARCHIVE)
    return import_unpack_archive(job->upload, folder, error) ? import_v8(folder, &options, error)
                                                             : NULL;
  char *problem = NULL;
  Trace *trace = trace_open(job->upload, &problem);
  if (problem) text_add(error, problem);
  free(problem);
  return trace;
}

static Status convert_upload(Job *job, uint32_t *compilations, Text *error) {
  const char *folder = arena_printf(&job->program.arena, "%s.d", job->upload);
  const char *draft = arena_printf(&job->program.arena, "%s.tscope", job->upload);
  if (!folder_make(folder, 0700))
    return text_add(error, "cannot make a scratch folder"), STATUS_NO_SPACE;
  Trace *trace = open_upload(job, folder, error);
  bool saved = trace && trace_save(trace, draft, job->name, NULL, error);
  if (saved) *compilations = trace->compilations.count, close_sink(job, NULL);
  saved = saved && file_publish(draft, job->path, error);
  trace_close(trace);
  folder_remove(folder);
  hide_path(error, folder, "the upload");
  hide_path(error, job->upload, job->name);
  return saved                                      ? STATUS_OK
         : has_prefix(error->chars, "cannot write") ? STATUS_NO_SPACE
                                                    : STATUS_UNPROCESSABLE;
}

// A failure is also written into the trace, if that can still be done.
static Status work(Job *job, Text *error) {
  uint32_t compilations = 0;
  Status status = STATUS_OK;
  if (job->kind > JOB_SCRIPT) {
    status = convert_upload(job, &compilations, error);
  } else {
    RemoteRun run = {&job->program, job->kind == JOB_SCRIPT, job->sink, on_progress, job};
    if (!remote_run(&run, error)) status = STATUS_UNAVAILABLE;
    compilations = job->sink->body_count;
  }
  if (job->sink && status != STATUS_OK) {
    sink_fact(job->sink, "trace", "state", "failed");
    sink_fact(job->sink, "trace", "error", error->chars);
  }
  if (job->sink) close_sink(job, error);
  library_update(job->entry, compilations, false);
  return status == STATUS_OK && error->length ? STATUS_NO_SPACE : status;
}

void job_run(Job *job, Answer *answer) {
  Text error = {0};
  Status status = work(job, &error);
  if (status != STATUS_OK) answer_fail(answer, status, "%s", error.chars);
  if (status != STATUS_OK && status != STATUS_NO_SPACE) library_delete(job->id);
  text_free(&error);
}

static void *work_and_free(void *job) {
  Text error = {0};
  work(job, &error);
  text_free(&error);
  job_free(job);
  return NULL;
}

void job_run_in_background(Job *job) {
  pthread_t thread;
  if (pthread_create(&thread, NULL, work_and_free, job) == 0)
    pthread_detach(thread);
  else
    work_and_free(job);
}
