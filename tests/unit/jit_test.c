// What the jit reports, and that reporting changes no code. An engine runs once in a process, so
// each run is a child that writes its findings to a pipe.
#include "unit/unit.h"

#include "jit/optimized_code.h"
#include "turboscope/engine.h"

#include <Zydis/Zydis.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static FILE *findings;

static void ignore(void) {}

static void note_deopt(const RecordedDeopt *deopt) {
  static const char *const kinds[] = {"eager", "soft", "lazy", "invalidated"};
  fprintf(findings, "%s, %s", kinds[deopt->kind], deopt->reason);
  if (deopt->expected) fprintf(findings, ": expected %s", deopt->expected);
  if (deopt->actual) fprintf(findings, ", got %s", deopt->actual);
  fputc('\n', findings);
}

static const Recorder *quiet_recorder(bool notes_deopts) {
  static Recorder quiet;
  for (void (**event)(void) = (void *)&quiet; (void *)event < (void *)(&quiet + 1); event++)
    *event = ignore;
  if (notes_deopts) quiet.deopt = note_deopt;
  return &quiet;
}

// Every byte of the instructions of `subject`, but for immediates that can be addresses.
static void note_code(UNUSED int status, UNUSED const char *failure) {
  const Function *subject = as_function(object_own_value(vm.global, KEY("subject")));
  const MachineCode *code = &optimized_code_at(subject->shared->entry)->machine;
  ZydisDisassembledInstruction line;
  for (uint32_t at = 0; at < code->deoptimizer_offset; at += line.info.length) {
    ZydisDisassembleIntel(ZYDIS_MACHINE_MODE_LONG_64, at, code->start + at, code->size - at, &line);
    bool has_address = line.info.raw.imm[0].size >= 32 && !line.info.raw.imm[0].is_relative;
    for (uint32_t i = 0; i < (has_address ? line.info.raw.imm[0].offset : line.info.length); i++)
      fprintf(findings, "%02x", code->start[at + i]);
    fputc('\n', findings);
  }
}

static char *run(const char *source, const Recorder *listener, void (*on_end)(int, const char *)) {
  int ends[2], status;
  assert_int_equal(pipe(ends), 0);
  pid_t child = fork();
  if (child == 0) {
    EngineOptions options = engine_default_options();
    options.script = options.allow_natives_syntax = true;
    findings = fdopen(ends[1], "w");
    recorder = listener;
    status =
        engine_run(&options, &(EngineProgram){&(EngineSource){"test.js", source, strlen(source)}, 1,
                                              .on_end = on_end});
    fclose(findings);
    _exit(status);
  }
  close(ends[1]);
  Text text = {0};
  char buffer[4096];
  for (ssize_t count; (count = read(ends[0], buffer, sizeof buffer)) > 0;)
    text_append(&text, buffer, count);
  close(ends[0]);
  assert_int_equal(waitpid(child, &status, 0), child);
  assert_int_equal(status, 0);
  return text_take(&text);
}

static void recording_changes_no_code(void **state) {
  const char *source =
      "class Point { constructor(x, y) { this.x = x; this.y = y; } size() { return this.x * 0.5; } "
      "}"
      "class Box { size() { return [1, 2, 3].map((n) => n * 2).length; } }"
      "function subject(n, text) {"
      "  let sum = 0;"
      "  for (let i = 0; i < 10; i++) {"
      "    try { sum += (i % 3 ? new Point(n, i) : new Box()).size(); } catch { sum--; }"
      "    if (text[i] === 'a') sum += Math.sin(n);"
      "  }"
      "  return { sum };"
      "}"
      "for (let i = 0; i < 30000; i++) subject(i < 9000 ? i : i + 0.5, 'abcabcabcabc');";
  char *plain = run(source, NULL, note_code);
  char *recorded = run(source, quiet_recorder(false), note_code);
  assert_true(strlen(plain) > 1000);
  assert_string_equal(plain, recorded);
  free(plain);
  free(recorded);
}

static void deoptimizations_are_told_in_words(void **state) {
  const char *source =
      "function fail(f, usual, odd) {"
      "  f(usual); f(usual); %OptimizeFunctionOnNextCall(f); f(usual); f(odd);"
      "}"
      "function one() {} function two() {} function discard() { %DeoptimizeFunction(calls); }"
      "function calls(list) { list[0](); } %NeverOptimizeFunction(discard);"
      "fail((p) => p.x, { x: 1, y: 2 }, { y: 1, x: 2 });"
      "fail((n) => n - 1, 1, 1.5);"
      "fail((n) => n + 1, 1, 2147483647);"
      "fail((n) => 6 / n, 2, 4);"
      "fail((f) => f(), one, two);"
      "fail((n) => n && n.x, 0, 1);"
      "const list = [one];"
      "for (list[0] of [() => 1, () => 2, () => 3, () => 4, () => 5]) calls(list);"
      "list[0] = one; fail(calls, list, [discard]);";
  char *told = run(source, quiet_recorder(true), NULL);
  assert_string_equal(
      told, "eager, wrong map: expected {x, y}, got {y, x}\n"
            "eager, not a Smi: expected a small integer, got 1.5\n"
            "eager, overflow: expected a result that fits in 32 bits, got 2147483647 + 1\n"
            "eager, lost precision: expected a whole number, got 6 / 4\n"
            "eager, wrong call target: expected function one, got function two\n"
            "soft, insufficient type feedback\n"
            "invalidated, %DeoptimizeFunction was called\n"
            "lazy, the code became invalid during a call\n");
  free(told);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(recording_changes_no_code),
                                     cmocka_unit_test(deoptimizations_are_told_in_words)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
