// The table of all optimized code, by address, and what keeps code alive.
#include "jit/optimized_code.h"

#include "x64/code_space.h"

#include <stdio.h>
#include <unistd.h>

static VECTOR(OptimizedCode *) all_code; // in order of address

// The number of entries that start at the address or before it.
static uint32_t count_up_to(const void *address) {
  uint32_t low = 0, high = all_code.count;
  while (low < high) {
    uint32_t middle = (low + high) / 2;
    if ((const void *)all_code.items[middle]->machine.start <= address)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

OptimizedCode *optimized_code_at(const void *address) {
  uint32_t count = code_space_contains(address) ? count_up_to(address) : 0;
  if (!count) return NULL;
  OptimizedCode *code = all_code.items[count - 1];
  return (const uint8_t *)address < code->machine.start + code->machine.size ? code : NULL;
}

// A return address is all that a frame has of its code.
__attribute__((no_sanitize("address"))) static void mark_running_code(void) {
  for (void *const *word = __builtin_frame_address(0); (const char *)word < vm.stack_base; word++) {
    OptimizedCode *code = optimized_code_at(*word);
    if (code) heap_mark(code);
  }
}

void machine_code_free(MachineCode *machine) {
  if (machine->start) code_space_free(machine->start, machine->size);
  arena_free(&machine->arena);
}

static void finalize(void *cell) {
  OptimizedCode *code = cell;
  OptimizedCode **entry = &all_code.items[count_up_to(code->machine.start) - 1];
  memmove(entry, entry + 1, (all_code.items + --all_code.count - entry) * sizeof *entry);
  machine_code_free(&code->machine);
}

static void add_to_table(OptimizedCode *code) {
  static const HeapClient client = {.mark_roots = mark_running_code};
  if (!all_code.capacity) heap_add_client(&client);
  uint32_t index = count_up_to(code->machine.start);
  VECTOR_PUSH(&all_code, code);
  OptimizedCode **entry = &all_code.items[index];
  memmove(entry + 1, entry, (all_code.count - 1 - index) * sizeof *entry);
  *entry = code;
  heap_add_finalizer(code, finalize);
  heap_add_external_bytes(code->machine.size + code->machine.arena.size);
}

static void add_to_perf_map(const OptimizedCode *code) {
  Text path = {0};
  text_printf(&path, "/tmp/perf-%d.map", getpid());
  FILE *map = fopen(path.chars, "ae");
  text_free(&path);
  if (!map) return;
  fprintf(map, "%lx %x JS:%s#%d\n", (uintptr_t)code->machine.start, code->machine.size,
          string_to_utf8(shared_display_name(code->shared), NULL), code->compilation_id);
  fclose(map);
}

static ValueArray *cells_mentioned_by(const Compilation *compilation) {
  ValueArray *cells = value_array_new(compilation->retained.count + compilation->inlined.count +
                                      compilation->dependencies.count);
  Value *next = cells->items;
  VECTOR_EACH (cell, &compilation->retained) *next++ = value_of(*cell);
  VECTOR_EACH (function, &compilation->inlined) *next++ = value_of(function->shared);
  VECTOR_EACH (watch, &compilation->dependencies) *next++ = value_of(*watch);
  return cells;
}

OptimizedCode *optimized_code_new(const Compilation *compilation, const MachineCode *machine,
                                  void (*on_invalid)(Watch *watch, const char *cause)) {
  OptimizedCode *code = RECORD_NEW(OptimizedCode, watch);
  code->shared = compilation->closure->shared;
  code->retained = cells_mentioned_by(compilation);
  code->machine = *machine;
  code->compilation_id = compilation->id;
  code->osr_offset = compilation->osr_offset;
  Watch *watch = code->watch = watch_new();
  watch->owner = code;
  watch->on_invalid = on_invalid;
  VECTOR_EACH (dependency, &compilation->dependencies) watch_add_dependent(*dependency, watch);
  add_to_table(code);
  if (vm.options.perf_map) add_to_perf_map(code);
  return code;
}

// ---- Points in the code ----

static int compare_offsets(uint32_t a, uint32_t b) { return (a > b) - (a < b); }

static int compare_point(const void *offset, const void *point) {
  return compare_offsets(*(const uint32_t *)offset, ((const DeoptPoint *)point)->offset);
}

static int compare_return(const void *offset, const void *call) {
  return compare_offsets(*(const uint32_t *)offset, ((const CallPoint *)call)->return_offset);
}

DeoptExit *optimized_code_exit(const OptimizedCode *code, uint32_t offset) {
  const MachineCode *machine = &code->machine;
  return bsearch(&offset, machine->exits, machine->exit_count, sizeof(DeoptExit), compare_point);
}

const CallPoint *optimized_code_patched_call(const OptimizedCode *code, uint32_t offset) {
  const MachineCode *machine = &code->machine;
  return bsearch(&offset, machine->calls, machine->call_count, sizeof(CallPoint), compare_point);
}

const CallPoint *optimized_code_call(const OptimizedCode *code, uint32_t offset) {
  const MachineCode *machine = &code->machine;
  return bsearch(&offset, machine->calls, machine->call_count, sizeof(CallPoint), compare_return);
}

bool visit_optimized_frame(const void *return_address, UNUSED void *frame_pointer,
                           ActivationVisitor *visit, void *data) {
  const OptimizedCode *code = optimized_code_at(return_address);
  if (!code) return true;
  const CallPoint *call =
      optimized_code_call(code, (const uint8_t *)return_address - code->machine.start);
  for (const SavedFrame *frame = call ? call->point.frame : NULL; frame; frame = frame->outer)
    if (!frame->continuation && !visit(&(Activation){frame->shared, frame->bytecode_offset}, data))
      return false;
  return true;
}
