// Each frame state and each value is described once, however many guards share it.
#include "backend/saved_frames.h"

static SavedValue *save_virtual(FrameSaver *saver, VirtualId id, Representation rep) {
  const Virtual *value = sequence_virtual(saver->values->sequence, id);
  SavedValue *saved = ARENA_NEW(saver->lasting, SavedValue);
  *saved =
      (SavedValue){value->is_constant ? SAVED_CONSTANT : SAVED_IN_FRAME, rep, .bits = value->bits};
  if (!value->is_constant) VECTOR_PUSH(&saver->unplaced, (UnplacedValue){saved, id});
  return saved;
}

static const SavedValue *save_value(FrameSaver *saver, Node *node);

static SavedValue *save_object(FrameSaver *saver, const Node *node) {
  const VirtualObject *from = node_virtual_object(node);
  SavedObject *object =
      arena_alloc(saver->lasting, sizeof *object + node->value_count * sizeof(SavedField));
  *object = (SavedObject){from->id, from->allocation.size, node->value_count,
                          from->allocation.header, from->convert};
  for (uint32_t i = 0; i < node->value_count; i++)
    object->fields[i] = (SavedField){save_value(saver, node_input(node, i)),
                                     from->fields[i]->offset, from->fields[i]->storage};
  SavedValue *saved = ARENA_NEW(saver->lasting, SavedValue);
  *saved = (SavedValue){SAVED_OBJECT, REP_TAGGED, .object = object};
  return saved;
}

static const SavedValue *save_value(FrameSaver *saver, Node *node) {
  void **saved = &saver->by_node[node->id];
  if (*saved) return *saved;
  if (node->opcode == OP_ObjectState) return *saved = save_object(saver, node);
  bool is_address = node->rep == REP_WORD64 && type_is(node->type, TYPE_INTERNAL);
  return *saved = save_virtual(saver, node_value(saver->values, node),
                               is_address ? REP_TAGGED : node->rep);
}

// `visited` marks the ObjectStates that this state has listed.
static void add_uses(FrameSaver *saver, StateUse *use, const Node *holder, uint32_t visited) {
  for (uint32_t i = 0; i < holder->value_count; i++) {
    Node *input = node_input(holder, i);
    if (input->opcode == OP_ObjectState) {
      if (input->mark != visited) add_uses(saver, use, input, input->mark = visited);
    } else if (save_value(saver, input)->kind == SAVED_IN_FRAME) {
      VECTOR_PUSH(&use->values, node_value(saver->values, input));
    }
  }
}

static void save_arguments(FrameSaver *saver, SavedState *state) {
  state->frame->argument_count = save_virtual(saver, saver->argument_count, REP_WORD32);
  state->frame->argument_vector = save_virtual(saver, saver->argument_vector, REP_WORD64);
  VECTOR_PUSH(&state->use.values, saver->argument_count);
  VECTOR_PUSH(&state->use.values, saver->argument_vector);
}

static SavedFrame *save_frame(FrameSaver *saver, const Node *node) {
  const FrameStateInfo *info = frame_state_info(node);
  SavedFrame *frame = ARENA_NEW(saver->lasting, SavedFrame);
  *frame =
      (SavedFrame){.shared = info->shared,
                   .bytecode_offset = info->bytecode_offset,
                   .count = node->value_count,
                   .values = ARENA_ARRAY(saver->lasting, const SavedValue *, node->value_count)};
  if (info->kind == FRAME_STATE_CONTINUATION)
    frame->continuation = info->continuation;
  else
    frame->registers = arena_copy(saver->lasting, info->registers, frame->count * sizeof(int32_t));
  for (uint32_t i = 0; i < frame->count; i++)
    frame->values[i] = save_value(saver, node_input(node, i));
  return frame;
}

SavedState *frame_saver_state(FrameSaver *saver, Node *node) {
  if (saver->by_node[node->id]) return saver->by_node[node->id];
  Arena *arena = saver->values->sequence->arena;
  SavedState *state = saver->by_node[node->id] = ARENA_NEW(arena, SavedState);
  state->frame = save_frame(saver, node);
  state->use.values.arena = arena;
  VECTOR_RESERVE(&state->use.values, node->value_count);
  add_uses(saver, &state->use, node, graph_new_mark(saver->graph));
  if (node_frame_state(node)) {
    SavedState *outer = frame_saver_state(saver, node_frame_state(node));
    state->use.outer = &outer->use;
    state->frame->outer = outer->frame;
  } else if (saver->argument_count) {
    save_arguments(saver, state);
  }
  return state;
}

void frame_saver_place_values(FrameSaver *saver, const Lifetimes *lifetimes) {
  VECTOR_EACH (unplaced, &saver->unplaced) {
    const LiveRange *range = &lifetimes->ranges[unplaced->value];
    ValuePlace *place = ARENA_ARRAY(saver->lasting, ValuePlace, range->piece_count);
    unplaced->saved->places = place;
    unplaced->saved->place_count = range->piece_count;
    for (const RangePiece *piece = &range->first; piece; piece = piece->next)
      *place++ = (ValuePlace){piece->start, piece_location(piece)};
  }
}
