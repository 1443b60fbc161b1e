// Async generators: each call of next, return or throw waits its turn in a queue.
#include "language/generator.h"
#include "language/install.h"
#include "runtime/iterator.h"
#include "runtime/promise.h"

const ObjectClass async_generator_class = {CLASS_LAYOUT("AsyncGenerator", Generator, last_request)};

typedef struct GeneratorRequest {
  Cell cell;
  struct GeneratorRequest *next;
  Promise *promise;
  Value value;
  ResumeMode mode;
} GeneratorRequest;

// `completion` may be the exception sentinel. Resolving can run JavaScript, whose new requests must
// wait, so the generator counts as running meanwhile.
static void answer_request(Generator *generator, Value completion) {
  GeneratorStatus status = generator->status;
  GeneratorRequest *request = generator->first_request;
  HEAP_STORE(generator, first_request, request->next);
  generator->status = GENERATOR_RUNNING;
  promise_complete(request->promise,
                   is_exception(completion)
                       ? completion
                       : iterator_result(completion, status == GENERATOR_FINISHED));
  generator->status = status;
}

static void run(Generator *generator, ResumeMode mode, Value sent) {
  Value result = generator_resume(generator, mode, sent);
  if (generator->status != GENERATOR_RUNNING) answer_request(generator, result);
}

static void serve_requests(Generator *generator);

static Value finish_return(Value data, Value result, bool is_rejected) {
  Generator *generator = as_pointer(data);
  generator->status = GENERATOR_FINISHED;
  answer_request(generator, is_rejected ? throw_value(result) : result);
  serve_requests(generator);
  return VALUE_UNDEFINED;
}

static void serve_when_finished(Generator *generator, const GeneratorRequest *request) {
  Value completion = VALUE_UNDEFINED;
  if (request->mode == RESUME_THROW) completion = throw_value(request->value);
  if (request->mode == RESUME_RETURN) {
    generator->status = GENERATOR_RUNNING;
    completion = promise_await(request->value, finish_return, value_of(generator));
    if (!is_exception(completion)) return;
    generator->status = GENERATOR_FINISHED;
  }
  answer_request(generator, completion);
}

static void serve_requests(Generator *generator) {
  while (generator->first_request && generator->status != GENERATOR_RUNNING) {
    const GeneratorRequest *request = generator->first_request;
    if (generator->status == GENERATOR_UNSTARTED && request->mode != RESUME_NEXT)
      generator_finish(generator);
    if (generator->status == GENERATOR_FINISHED)
      serve_when_finished(generator, request);
    else
      run(generator, request->mode, request->value);
  }
}

Value async_generator_continue(Value generator, Value result, bool is_rejected) {
  run(as_pointer(generator), is_rejected ? RESUME_THROW : RESUME_NEXT, result);
  serve_requests(as_pointer(generator));
  return VALUE_UNDEFINED;
}

static void add_request(Generator *generator, GeneratorRequest *request) {
  if (generator->first_request)
    HEAP_STORE(generator->last_request, next, request);
  else
    generator->first_request = request;
  HEAP_STORE(generator, last_request, request);
}

BUILTIN(async_generator_step) {
  Promise *promise = promise_new();
  if (!is_instance(this, &async_generator_class)) {
    promise_complete(promise, throw_wrong_receiver(callee, this));
    return value_of(promise);
  }
  GeneratorRequest *request = RECORD_NEW(GeneratorRequest, value);
  request->promise = promise;
  request->value = ARG(0);
  request->mode = VARIANT;
  add_request(as_pointer(this), request);
  serve_requests(as_pointer(this));
  return value_of(promise);
}

void install_async_generators(void) {
  static const Member members[] = {
      METHOD_VARIANT("next", async_generator_step, 1, RESUME_NEXT),
      METHOD_VARIANT("return", async_generator_step, 1, RESUME_RETURN),
      METHOD_VARIANT("throw", async_generator_step, 1, RESUME_THROW),
      TAG("AsyncGenerator"),
      {0},
  };
  builtin_add_members(vm.intrinsics.async_generator_prototype, "AsyncGenerator.prototype", members);
}
