// A function's bytecode for the recorder, each line with its feedback in words.
#include "builder/state.h"

#include "bytecode/printer.h"
#include "ir/js_params.h"
#include "object/binding.h"

static void describe_call(Text *out, const CallSlot *slot, bool is_counted) {
  CallTargets seen = call_slot_targets(slot);
  if (is_counted) text_printf(out, "%u calls, ", slot->count);
  text_add(out, seen.megamorphic ? "megamorphic" : seen.count > 1 ? "polymorphic" : "monomorphic");
  for (uint32_t i = 0; i < seen.count; i++) {
    text_add_char(out, ' ');
    text_add_chars(out, string_chars(shared_display_name(seen.targets[i].function->shared)));
  }
}

static void describe_cache(Text *out, const InlineCache *cache) {
  const PropertyAccess *access = cache->accesses;
  if (cache->state & CACHE_MEGAMORPHIC)
    text_add(out, "megamorphic");
  else
    text_add(out, !access ? "generic" : access->next ? "polymorphic" : "monomorphic");
  for (; access; access = access->next) {
    text_add_char(out, ' ');
    shape_describe(out, access->shape);
  }
  if (cache->state & CACHE_SAW_HOLE) text_add(out, ", holes");
  if (cache->state & CACHE_SAW_OUT_OF_BOUNDS) text_add(out, ", out of bounds");
}

static void describe_global(Text *out, const GlobalCache *cache) {
  if (!cache->binding)
    text_add(out, "no plain variable");
  else
    text_add(out, cache->binding->state == BINDING_CONSTANT ? "constant" : "mutable");
}

static void describe_slot(Text *out, SlotKind kind, const uint64_t *slot) {
  if (!slot[0]) {
    text_add(out, "never ran");
    return;
  }
  switch (kind) {
  case SLOT_BINARY_OPERATION:
  case SLOT_COMPARE: param_print(out, OP_JSAdd, (Param){.bits = *slot}); break;
  case SLOT_FOR_IN: text_add(out, *slot & FOR_IN_FILTERED ? "filtered" : "same shape"); break;
  case SLOT_ITERABLE: text_add(out, *slot == ITERATED_ARRAY ? "arrays" : "iterators"); break;
  case SLOT_CALL:
  case SLOT_CONSTRUCT:
  case SLOT_INSTANCE_OF:
    describe_call(out, (const CallSlot *)slot, kind != SLOT_INSTANCE_OF);
    break;
  case SLOT_LOAD_GLOBAL:
  case SLOT_STORE_GLOBAL: describe_global(out, (const GlobalCache *)slot); break;
  default: describe_cache(out, (const InlineCache *)slot);
  }
}

static uint32_t slot_of(const Instruction *instruction) {
  const BytecodeInfo *info = &bytecode_infos[instruction->bytecode];
  for (uint32_t i = 0; i < info->operand_count; i++)
    if (info->operands[i] == OPERAND_SLOT) return instruction->operands[i];
  return 0;
}

void record_listing(SharedFunction *shared) {
  const BytecodeFunction *function = shared->bytecode;
  int32_t id = shared_record(shared);
  Text text = {0}, feedback = {0};
  BYTECODE_EACH (instruction, function) {
    text_clear(&text);
    text_clear(&feedback);
    bytecode_print_instruction(&text, function, &instruction);
    uint32_t slot = slot_of(&instruction);
    if (slot)
      describe_slot(&feedback, bytecode_find_slot(function, slot)->kind,
                    &shared->feedback->words[slot]);
    recorder->bytecode(
        &(RecordedBytecode){id, (int32_t)instruction.offset,
                            (int32_t)bytecode_position_at(function, instruction.offset),
                            text_string(&text), feedback.length ? feedback.chars : NULL});
  }
  for (uint32_t i = 0; i < function->constant_count; i++) {
    text_clear(&text);
    text_printf(&text, "[%u] ", i);
    bytecode_print_constant(&text, &function->constants[i]);
    recorder->bytecode(&(RecordedBytecode){id, NO_ID, NO_ID, text_string(&text), NULL});
  }
  text_free(&text);
  text_free(&feedback);
}
