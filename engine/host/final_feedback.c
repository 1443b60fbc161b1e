#include "host/final_feedback.h"

#include "object/feedback.h"
#include "turboscope/recorder.h"

typedef struct {
  Text texts[MAX_POLYMORPHISM], name;
  uint32_t count;
  bool megamorphic;
} Sightings;

static void list_targets(const CallSlot *slot, Sightings *seen) {
  CallTargets calls = call_slot_targets(slot);
  seen->megamorphic = calls.megamorphic;
  for (; seen->count < calls.count; seen->count++) {
    String *name = shared_display_name(calls.targets[seen->count].function->shared);
    text_add_chars(&seen->texts[seen->count], string_chars(name));
  }
}

// A keyed site may hold one shape under several keys.
static bool is_repeated(const PropertyAccess *access) {
  for (const PropertyAccess *other = access->next; other; other = other->next)
    if (other->shape == access->shape) return true;
  return false;
}

static void list_shapes(const InlineCache *cache, bool is_named, Sightings *seen) {
  seen->megamorphic = cache->state & CACHE_MEGAMORPHIC && cache->accesses;
  for (const PropertyAccess *access = cache->accesses; access; access = access->next)
    if (!is_repeated(access)) shape_describe(&seen->texts[seen->count++], access->shape);
  if (is_named && cache->accesses) text_add_key(&seen->name, cache->accesses->key);
}

// NULL for the kinds of slot that cannot be polymorphic.
static const char *site_kind(SlotKind kind) {
  switch (kind) {
  case SLOT_CALL:
  case SLOT_CONSTRUCT: return "call";
  case SLOT_LOAD: return "load";
  case SLOT_KEYED_LOAD: return "keyed-load";
  case SLOT_STORE:
  case SLOT_DEFINE: return "store";
  case SLOT_KEYED_STORE:
  case SLOT_KEYED_DEFINE: return "keyed-store";
  default: return NULL;
  }
}

static void record_site(const SharedFunction *shared, uint32_t slot, uint32_t offset) {
  const SlotDescription *description = bytecode_find_slot(shared->bytecode, slot);
  const char *kind = description ? site_kind(description->kind) : NULL;
  if (!kind) return;
  Sightings seen = {0};
  if (strcmp(kind, "call") == 0)
    list_targets(FEEDBACK_SLOT(CallSlot, shared->feedback, slot), &seen);
  else
    list_shapes(FEEDBACK_SLOT(InlineCache, shared->feedback, slot), !strstr(kind, "keyed"), &seen);
  const char *words[MAX_POLYMORPHISM];
  for (uint32_t i = 0; i < seen.count; i++) words[i] = text_string(&seen.texts[i]);
  if (seen.count > 1 || seen.megamorphic) {
    int32_t position = (int32_t)bytecode_position_at(shared->bytecode, offset);
    RECORD(polymorphism,
           &(RecordedPolymorphism){shared->id, (int32_t)slot, position, kind, seen.name.chars,
                                   seen.megamorphic, words, seen.count});
  }
  for (uint32_t i = 0; i < seen.count; i++) text_free(&seen.texts[i]);
  text_free(&seen.name);
}

static void record_sites(const SharedFunction *shared) {
  BYTECODE_EACH (instruction, shared->bytecode) {
    const BytecodeInfo *info = &bytecode_infos[instruction.bytecode];
    for (uint32_t i = 0; i < info->operand_count; i++)
      if (info->operands[i] == OPERAND_SLOT)
        record_site(shared, (uint32_t)instruction.operands[i], instruction.offset);
  }
}

void record_final_feedback(void) {
  const ValueList *functions = feedback_recorded_functions();
  for (size_t i = 0; i < functions->count; i++) {
    SharedFunction *shared = as_pointer(functions->storage->items[i]);
    if (shared_record(shared) != NO_ID && shared->feedback) record_sites(shared);
  }
}
