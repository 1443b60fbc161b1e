// Walks the schedule backwards, so that a node is seen after its users. One whose value nobody has
// asked for by then was merged into them, and gets no instruction.
#include "x64/selection.h"

#include "bytecode/bytecode.h"
#include "ir/compilation.h"
#include "ir/js_params.h"

#define BIT(name) (1U << (name))
const RegisterFile x64_registers = {
    .general = 0xFFFF & ~(BIT(RSP) | BIT(RBP) | BIT(TAG) | BIT(SCRATCH)),
    .floating = 0xFFFF0000 & ~BIT(FLOAT_SCRATCH),
    .callee_saved = BIT(RBX) | BIT(R12) | BIT(R13) | BIT(R15),
};
const X64Register argument_registers[] = {RDI, RSI, RDX, RCX, R8, R9};

// How far back to look for a load that can move down to its user.
enum { MAX_MERGE_DISTANCE = 12, MAX_SMALL_INDEX = 1 << 27 };

typedef struct {
  Selection *selection;
  Sequence *sequence;
  BasicBlock *block;
  uint32_t place;           // of the current node in its block
  const Node *merged_check; // it has a frame state, yet no instruction of its own
} Selector;

static const Emitter *emitter_for(Opcode opcode) {
  static const Emitter *by_opcode[OPCODE_COUNT];
  static const Emitter *const lists[] = {integer_emitters, float_emitters,  conversion_emitters,
                                         test_emitters,    memory_emitters, call_emitters,
                                         control_emitters};
  if (!by_opcode[OP_Return])
    for (size_t i = 0; i < COUNT_OF(lists); i++)
      for (const Emitter *emitter = lists[i]; emitter->emit; emitter++)
        by_opcode[emitter->opcode] = emitter;
  return by_opcode[opcode];
}

// ---- Building instructions. One that is added later runs earlier. ----

static X64Instruction *add_instruction(Selector *selector, Node *node, const Emitter *emitter,
                                       uint32_t input_capacity) {
  Arena *arena = selector->sequence->arena;
  X64Instruction *instruction = ARENA_NEW(arena, X64Instruction);
  instruction->base.node = instruction->subject = node;
  instruction->base.inputs = ARENA_ARRAY(arena, InstructionOperand, input_capacity);
  instruction->emitter = instruction->subject_emitter = emitter;
  VECTOR_PUSH(&selector->sequence->instructions, &instruction->base);
  return instruction;
}

static bool accepts_constant(InputForm form, const Virtual *constant) {
  if (form & OR_SMALL_INDEX) return constant->bits < MAX_SMALL_INDEX;
  if (!(form & IN_REGISTER) || (form & IN_OPERAND) == IN_OPERAND) return true;
  Representation rep = constant->node->rep;
  return form & OR_CONSTANT && rep != REP_FLOAT64 &&
         (rep == REP_WORD32 || fits_int32((int64_t)constant->bits));
}

static VirtualId shared_copy(Selector *selector, VirtualId constant) {
  Sequence *sequence = selector->sequence;
  if (sequence_virtual(sequence, constant)->twin) return sequence_virtual(sequence, constant)->twin;
  VirtualId copy =
      sequence_new_virtual(sequence, sequence_virtual(sequence, constant)->node, false);
  sequence_virtual(sequence, copy)->copy_of = constant;
  VECTOR_PUSH(&sequence->blocks.items[0]->phis, (BlockPhi){copy, NULL});
  return sequence_virtual(sequence, constant)->twin = copy;
}

// A constant is loaded afresh for each use, so that it never takes a register for long. Only the
// data of a typed array is used often enough to compete for one.
static VirtualId load_constant(Selector *selector, VirtualId constant) {
  Node *node = sequence_virtual(selector->sequence, constant)->node;
  if (node->opcode == OP_ExternalConstant && selector->block->index > 0)
    return shared_copy(selector, constant);
  MachineInstruction *load = &add_instruction(selector, node, &constant_emitter, 1)->base;
  load->inputs[load->input_count++] = (InstructionOperand){constant, TAKES_ANYTHING, false, {0}};
  load->output.value = sequence_new_virtual(selector->sequence, node, node->rep == REP_FLOAT64);
  return load->output.value;
}

static void add_value(Selector *selector, X64Instruction *instruction, VirtualId value,
                      InputForm form) {
  const Virtual *virtual = sequence_virtual(selector->sequence, value);
  bool stays_constant = virtual->is_constant && accepts_constant(form, virtual);
  if (virtual->is_constant && !stays_constant) value = load_constant(selector, value);
  OperandPolicy policy = form & OR_SLOT ? PREFERS_REGISTER : NEEDS_REGISTER;
  if (stays_constant || !(form & IN_REGISTER)) policy = TAKES_ANYTHING;
  instruction->base.inputs[instruction->base.input_count++] =
      (InstructionOperand){.value = value, .policy = policy, .read_late = form & READ_LATE};
}

static void add_input(Selector *selector, X64Instruction *instruction, Node *input,
                      InputForm form) {
  add_value(selector, instruction, node_value(&selector->selection->values, input), form);
}

static bool is_constant(Node *node) {
  uint64_t bits;
  return node_constant_bits(node_behind_aliases(node), &bits);
}

static bool is_int32_constant(const Node *node, int32_t value) {
  return node->opcode == OP_Int32Constant && node->param.integer == value;
}

static BasicBlock *block_of(const Selector *selector, const Node *node) {
  return selector->selection->schedule->block_of[node->id];
}

// A guess: a later instruction has asked for it, or it comes from outside the current loop.
static bool lives_on(const Selector *selector, Node *node) {
  node = node_behind_aliases(node);
  return selector->selection->values.by_node[node->id] ||
         block_of(selector, node)->loop != selector->block->loop;
}

// Constants go second, and so does an input that it would cost a move to overwrite.
static bool should_swap(const Selector *selector, const Node *node, const Emitter *emitter) {
  if (!node_has(node, COMMUTATIVE) && !(emitter->traits & REVERSIBLE)) return false;
  Node *left = node_input(node, 0), *right = node_input(node, 1);
  if (is_constant(left) || is_constant(right)) return !is_constant(right);
  return emitter->traits & TWO_ADDRESS && lives_on(selector, left) && !lives_on(selector, right);
}

static void add_inputs_of(Selector *selector, X64Instruction *instruction, Node *node,
                          const Emitter *emitter) {
  instruction->subject = node;
  instruction->subject_emitter = emitter;
  instruction->reversed = should_swap(selector, node, emitter);
  for (uint32_t i = 0; i < node->value_count; i++)
    add_input(selector, instruction, node_input(node, i ^ instruction->reversed),
              i < COUNT_OF(emitter->inputs) ? emitter->inputs[i] : IN_ANYTHING);
}

static void prefer_register(Selector *selector, VirtualId value, X64Register name) {
  sequence_virtual(selector->sequence, value)->preferred = name;
}

// Where the arguments of C functions are wanted. Lists of arguments go to memory.
static void describe_call(Selector *selector, MachineInstruction *call) {
  const Node *node = call->node;
  Selection *selection = selector->selection;
  bool is_float = node->rep == REP_FLOAT64;
  uint32_t in_registers = call->input_count;
  if (node->opcode == OP_Call || node->opcode == OP_Construct || node->opcode == OP_CallEntry)
    in_registers = 2;
  else if (operators[node->opcode].value_count == MANY && node_helper(node)->takes_list)
    in_registers = 0;
  for (uint32_t i = 0; i < in_registers; i++)
    prefer_register(selector, call->inputs[i].value, is_float ? XMM0 + i : argument_registers[i]);
  prefer_register(selector, call->output.value, is_float ? XMM0 : RAX);
  selection->outgoing_count = MAX(selection->outgoing_count, call->input_count - in_registers);
  selection->makes_calls = true;
  // A rare call saves the live registers itself, so that frequent paths need not spill for it.
  if (!selector->block->deferred) call->clobbers = CALLER_SAVED;
}

static void add_output_and_state(Selector *selector, X64Instruction *instruction) {
  MachineInstruction *base = &instruction->base;
  Node *node = base->node;
  uint8_t traits = instruction->emitter->traits;
  if ((node->rep != REP_NONE && !node_is_alias(node)) || traits & CALLS)
    base->output.value = node_value(&selector->selection->values, node);
  if (traits & TWO_ADDRESS)
    sequence_virtual(selector->sequence, base->output.value)->twin = base->inputs[0].value;
  if (traits & CALLS) describe_call(selector, base);
  if (traits & NEEDS_TEMPORARY) {
    base->temporaries = ARENA_NEW(selector->sequence->arena, InstructionOperand);
    base->temporaries[base->temporary_count++].value =
        sequence_new_virtual(selector->sequence, node, false);
  }
  if (traits & DIVIDES) base->clobbers = BIT(RAX) | BIT(RDX);
  base->restores_first_input =
      traits & UNDOES_ITSELF && base->inputs[0].value != base->inputs[1].value;
  Node *frame_state = node_frame_state(node) ?: node_frame_state(instruction->subject);
  if (frame_state && node->opcode != OP_JSThrow) {
    SavedState *state = frame_saver_state(&selector->selection->frames, frame_state);
    base->state = &state->use;
    instruction->frame = state->frame;
  }
}

// ---- Merging nodes into their users ----

static bool can_merge(const Selector *selector, const Node *node) {
  if (!node_has(node, EFFECT_IN)) return block_of(selector, node)->loop == selector->block->loop;
  uint32_t place = selector->place;
  for (uint32_t stop = place - MIN(place, MAX_MERGE_DISTANCE); place-- > stop;) {
    const Node *earlier = selector->block->nodes.items[place];
    if (earlier == node) return true;
    if (node_has(earlier, MAY_WRITE)) break;
  }
  return false;
}

static bool has_one_value_use(const Node *node) {
  uint32_t count = 0;
  EACH_USE (use, node) {
    if (edge_kind(use) == EDGE_VALUE && ++count > 1) return false;
  }
  return true;
}

static bool can_absorb(const Selector *selector, const Node *node, Opcode opcode) {
  return node->opcode == opcode && has_one_value_use(node) && can_merge(selector, node);
}

// An instruction has one frame state at most, and a check must run just once.
static bool can_merge_test(const Selector *selector, const Node *user, const Node *test) {
  const Emitter *emitter = emitter_for(test->opcode);
  if (!emitter || !emitter->test || !can_merge(selector, test)) return false;
  return !node_frame_state(test) || (user->opcode == OP_Branch && node_input(user, 0) == test &&
                                     !node_is_alias(test) && has_one_value_use(test));
}

// Makes the instruction evaluate the condition itself where it can, rather than read a bit.
static void add_condition(Selector *selector, X64Instruction *instruction, Node *condition) {
  for (; condition->opcode == OP_BooleanNot; condition = node_input(condition, 0))
    instruction->negated ^= true;
  if (!can_merge_test(selector, instruction->base.node, condition)) {
    instruction->subject_emitter = &bit_test;
    add_input(selector, instruction, condition, IN_MEMORY);
  } else if (condition->opcode == OP_Word32Equal &&
             is_int32_constant(node_input(condition, 1), 0) &&
             can_absorb(selector, node_input(condition, 0), OP_Word32And)) {
    add_inputs_of(selector, instruction, node_input(condition, 0), &mask_test);
  } else {
    add_inputs_of(selector, instruction, condition, emitter_for(condition->opcode));
    if (node_frame_state(condition)) selector->merged_check = condition;
  }
}

static bool try_bounds_in_memory(Selector *selector, X64Instruction *instruction, Node *check) {
  Node *length = node_input(check, 1);
  if (!can_absorb(selector, length, OP_LoadField) || node_field(length)->storage != FIELD_UINT32)
    return false;
  instruction->subject_emitter = &bounds_in_memory_test;
  add_input(selector, instruction, node_input(check, 0), IN_IMMEDIATE);
  add_input(selector, instruction, node_input(length, 0), IN_REGISTER);
  return true;
}

// base + (index << 1, 2 or 3) is one LEA.
static bool try_scaled_add(Selector *selector, X64Instruction *instruction, Node *add) {
  for (uint32_t side = 0; side < 2; side++) {
    Node *shift = node_input(add, side);
    if (!can_absorb(selector, shift, OP_Word32Shl)) continue;
    const Node *count = node_input(shift, 1);
    if (count->opcode != OP_Int32Constant || (uint64_t)count->param.integer > 3) continue;
    instruction->emitter = &scaled_add_emitter;
    add_input(selector, instruction, node_input(add, !side), IN_IMMEDIATE);
    add_input(selector, instruction, node_input(shift, 0), IN_REGISTER);
    add_input(selector, instruction, node_input(shift, 1), IN_IMMEDIATE);
    return true;
  }
  return false;
}

// ---- What the caller passes ----

static VirtualId incoming_value(Selection *selection, Incoming which) {
  VirtualId *value = &selection->incoming[which];
  if (*value) return *value;
  *value = sequence_new_virtual(&selection->sequence, selection->schedule->graph->start, false);
  sequence_virtual(&selection->sequence, *value)->preferred = argument_registers[which];
  VECTOR_PUSH(&selection->sequence.blocks.items[0]->phis, (BlockPhi){*value, NULL});
  return *value;
}

static Incoming incoming_register_of(const Node *node) {
  if (node->opcode == OP_ArgumentCount) return INCOMING_ARGUMENT_COUNT;
  if (node->opcode == OP_ArgumentVector) return INCOMING_ARGUMENT_VECTOR;
  if (node->opcode != OP_Parameter) return INCOMING_COUNT;
  switch (node->param.integer) {
  case REGISTER_CLOSURE: return INCOMING_CALLEE;
  case REGISTER_NEW_TARGET: return INCOMING_NEW_TARGET;
  case REGISTER_THIS: return INCOMING_RECEIVER;
  default: return INCOMING_COUNT;
  }
}

static void bind_incoming_values(Selection *selection) {
  VECTOR_EACH (node, &selection->sequence.blocks.items[0]->nodes) {
    Incoming which = incoming_register_of(*node);
    if (which == INCOMING_COUNT) continue;
    selection->values.by_node[(*node)->id] = incoming_value(selection, which);
    sequence_virtual(&selection->sequence, selection->incoming[which])->node = *node;
  }
  if (selection->schedule->graph->compilation->closure->shared->bytecode->uses_arguments) {
    selection->frames.argument_count = incoming_value(selection, INCOMING_ARGUMENT_COUNT);
    selection->frames.argument_vector = incoming_value(selection, INCOMING_ARGUMENT_VECTOR);
  }
}

// ---- Nodes and blocks ----

static void add_operands(Selector *selector, X64Instruction *instruction, Node *node) {
  Selection *selection = selector->selection;
  switch (node->opcode) {
  case OP_DeoptimizeIf: instruction->negated = true; FALLTHROUGH;
  case OP_Branch:
  case OP_DeoptimizeUnless: add_condition(selector, instruction, node_input(node, 0)); return;
  case OP_BooleanNot: add_condition(selector, instruction, node); return;
  case OP_Select:
    add_condition(selector, instruction, node_input(node, 0));
    add_input(selector, instruction, node_input(node, 1), IN_OPERAND | READ_LATE);
    add_input(selector, instruction, node_input(node, 2), IN_OPERAND | READ_LATE);
    return;
  case OP_Parameter:
    add_value(selector, instruction, incoming_value(selection, INCOMING_ARGUMENT_COUNT), IN_MEMORY);
    add_value(selector, instruction, incoming_value(selection, INCOMING_ARGUMENT_VECTOR),
              IN_REGISTER);
    return;
  case OP_OsrValue:
    add_value(selector, instruction, incoming_value(selection, INCOMING_RECEIVER), IN_REGISTER);
    return;
  case OP_CheckBounds:
    if (try_bounds_in_memory(selector, instruction, node)) return;
    break;
  case OP_Int32Add:
    if (try_scaled_add(selector, instruction, node)) return;
    break;
  default: break;
  }
  add_inputs_of(selector, instruction, node, instruction->emitter);
  if (node->opcode == OP_Return) prefer_register(selector, instruction->base.inputs[0].value, RAX);
}

static bool needs_instruction(const Selector *selector, Node *node) {
  if (node_has(node, MAY_WRITE | CONTROL_OUT) || node->opcode == OP_CallLeaf)
    return emitter_for(node->opcode) || node_has(node, MAY_WRITE);
  if (node_has(node, FRAME_STATE_IN))
    return node->opcode != OP_FrameState && node != selector->merged_check;
  return selector->selection->values.by_node[node->id] && !node_is_phi(node) &&
         !is_constant(node) && incoming_register_of(node) == INCOMING_COUNT;
}

static void select_node(Selector *selector, Node *node) {
  const Emitter *emitter = emitter_for(node->opcode);
  if (!emitter) internal_error(__FILE__, __LINE__, operators[node->opcode].name);
  X64Instruction *instruction = add_instruction(selector, node, emitter, node->value_count + 2);
  add_operands(selector, instruction, node);
  add_output_and_state(selector, instruction);
}

// Adds the jump that ends a block, unless its terminator is one.
static void select_block_exit(Selector *selector) {
  Node *terminator = selector->block->terminator;
  if (terminator && !node_has(terminator, MAY_THROW)) return;
  if (!terminator || terminator->opcode == OP_JSThrow) {
    add_instruction(selector, terminator ? terminator : selector->block->head, &jump_emitter, 0);
    return;
  }
  X64Instruction *branch = add_instruction(selector, terminator, emitter_for(OP_Branch), 1);
  branch->subject_emitter = &exception_test;
  add_input(selector, branch, terminator, IN_REGISTER);
}

static void select_block(Selector *selector, BasicBlock *block) {
  selector->block = block;
  block->end = selector->sequence->instructions.count;
  select_block_exit(selector);
  for (selector->place = block->nodes.count; selector->place-- > 0;) {
    Node *node = block->nodes.items[selector->place];
    if (needs_instruction(selector, node)) select_node(selector, node);
  }
  block->first = selector->sequence->instructions.count;
}

static void add_phi(Selection *selection, BasicBlock *block, Node *node) {
  Sequence *sequence = &selection->sequence;
  BlockPhi phi = {node_value(&selection->values, node),
                  ARENA_ARRAY(sequence->arena, VirtualId, node->value_count)};
  for (uint32_t i = 0; i < node->value_count; i++)
    phi.inputs[i] = node_value(&selection->values, node_input(node, i));
  sequence_virtual(sequence, phi.output)->twin = phi.inputs[0];
  VECTOR_PUSH(&block->phis, phi);
}

static void add_phis(Selection *selection) {
  VECTOR_EACH (block, &selection->sequence.blocks) {
    VECTOR_EACH (node, &(*block)->nodes) {
      if ((*node)->opcode == OP_Phi) add_phi(selection, *block, *node);
    }
  }
}

static void reverse_instructions(Sequence *sequence) {
  uint32_t count = sequence->instructions.count;
  VECTOR_REVERSE(&sequence->instructions);
  VECTOR_EACH (block, &sequence->blocks) {
    (*block)->first = count - (*block)->first;
    (*block)->end = count - (*block)->end;
  }
}

Selection *select_instructions(const Schedule *schedule, MachineCode *code) {
  Graph *graph = schedule->graph;
  Selection *selection = ARENA_NEW(graph->arena, Selection);
  selection->schedule = schedule;
  sequence_init(&selection->sequence, graph->arena, schedule->blocks);
  selection->values = (NodeValues){&selection->sequence,
                                   ARENA_ARRAY(graph->arena, VirtualId, graph_id_count(graph))};
  selection->frames =
      (FrameSaver){.graph = graph,
                   .lasting = &code->arena,
                   .values = &selection->values,
                   .by_node = ARENA_ARRAY(graph->arena, void *, graph_id_count(graph)),
                   .unplaced.arena = graph->arena};
  bind_incoming_values(selection);
  add_phis(selection);
  Selector selector = {.selection = selection, .sequence = &selection->sequence};
  for (uint32_t i = schedule->blocks.count; i-- > 0;)
    select_block(&selector, schedule->blocks.items[i]);
  reverse_instructions(&selection->sequence);
  return selection;
}
