// Tells the recorder, in words, what a failed guard expected and what came.
#include "jit/deoptimizer.h"

#include "runtime/errors.h"

typedef struct {
  const char *reason, *expected;
} Wording;

static const Wording wordings[DEOPT_REASON_COUNT] = {
    [DEOPT_InsufficientFeedback] = {"insufficient type feedback", NULL},
    [DEOPT_WrongShape] = {"wrong map", NULL},
    [DEOPT_WrongCallTarget] = {"wrong call target", NULL},
    [DEOPT_WrongName] = {"wrong name", NULL},
    [DEOPT_WrongValue] = {"wrong value", NULL},
    [DEOPT_NotASmi] = {"not a Smi", "a small integer"},
    [DEOPT_NotANumber] = {"not a number", "a number"},
    [DEOPT_NotANumberOrOddball] = {"not a number or oddball",
                                   "a number, boolean, null or undefined"},
    [DEOPT_NotAString] = {"not a string", "a string"},
    [DEOPT_NotAnObject] = {"not an object", "an object"},
    [DEOPT_Overflow] = {"overflow", "a result that fits in 32 bits"},
    [DEOPT_MinusZero] = {"minus zero", "a result other than -0"},
    [DEOPT_DivisionByZero] = {"division by zero", "a divisor other than 0"},
    [DEOPT_LostPrecision] = {"lost precision", "a whole number"},
    [DEOPT_OutOfBounds] = {"out of bounds", "an index within the length"},
    [DEOPT_Hole] = {"hole", "a value"},
};

typedef struct {
  StoppedFrame *frame;
  const Guard *guard;
  Text expected, actual;
} Story;

// Objects are told by their shape, unless it is their identity that counts.
static void add_value(Text *out, Value value, bool by_identity) {
  if (is_hole(value)) {
    text_add(out, "a hole");
  } else if (is_kind(value, CELL_SHARED_FUNCTION) || is_function(value)) {
    SharedFunction *shared = is_function(value) ? as_function(value)->shared : as_pointer(value);
    String *name = shared_display_name(shared);
    text_add(out, name->length ? "function " : "an anonymous function");
    text_add_chars(out, string_chars(name));
  } else if (is_object(value)) {
    if (by_identity) text_add(out, "one particular ");
    shape_describe(out, shape_of(as_cell(value)));
  } else if (is_cell(value) && as_cell(value)->kind < CELL_STRING) {
    text_add(out, "an internal value");
  } else {
    text_add(out, describe(value));
  }
}

static void add_input(Story *story, Text *out, int index, bool by_identity) {
  const SavedValue *input = story->guard->inputs[index];
  if (input)
    add_value(out, stopped_frame_value(story->frame, input), by_identity);
  else
    text_add(out, "a small integer");
}

static const char *arithmetic_sign(Opcode opcode) {
  switch (opcode) {
  case OP_CheckedInt32Add: return " + ";
  case OP_CheckedInt32Sub: return " - ";
  case OP_CheckedInt32Mul: return " * ";
  case OP_CheckedInt32Div: return " / ";
  case OP_CheckedInt32Mod: return " % ";
  default: return NULL;
  }
}

static void tell_shapes(Story *story) {
  const ShapeSet *set = story->guard->shapes;
  for (uint32_t i = 0; i < set->count; i++) {
    if (i) text_add(&story->expected, " or ");
    shape_describe(&story->expected, set->shapes[i]);
  }
  add_input(story, &story->actual, 0, false);
}

static void tell_identity(Story *story) {
  int constant = story->guard->inputs[1]->kind == SAVED_CONSTANT;
  add_input(story, &story->expected, constant, true);
  add_input(story, &story->actual, !constant, false);
}

static void tell_bounds(Story *story) {
  if (story->guard->inputs[1]) {
    text_add(&story->expected, "an index below ");
    add_input(story, &story->expected, 1, false);
  }
  add_input(story, &story->actual, 0, false);
}

static void tell(Story *story) {
  const Guard *guard = story->guard;
  if (!guard->inputs[0] && !guard->inputs[1]) return;
  if (guard->shapes) {
    tell_shapes(story);
  } else if (guard->test == OP_ReferenceEqual || guard->test == OP_StrictEqual) {
    tell_identity(story);
  } else if (guard->test == OP_CheckBounds) {
    tell_bounds(story);
  } else if (arithmetic_sign(guard->test)) {
    add_input(story, &story->actual, 0, false);
    text_add(&story->actual, arithmetic_sign(guard->test));
    add_input(story, &story->actual, 1, false);
  } else if (operators[guard->test].value_count == 1) {
    add_input(story, &story->actual, 0, false);
  }
}

void report_deoptimization(StoppedFrame *frame, const DeoptExit *exit) {
  SourcePosition at = frame->point->source;
  RecordedDeopt deopt = {.compilation = frame->code->compilation_id,
                         .kind = exit ? DEOPT_EAGER : DEOPT_LAZY,
                         .reason = exit ? "stress" : "the code became invalid during a call",
                         .node = (int32_t)frame->point->node,
                         .position = {(int32_t)at.inlining_id, at.offset},
                         .bytecode_offset = at.bytecode_offset};
  Story story = {.frame = frame, .guard = exit ? exit->guard : NULL};
  if (story.guard) {
    const Wording *wording = &wordings[exit->reason];
    tell(&story);
    if (deopt_reasons[exit->reason].soft) deopt.kind = DEOPT_SOFT;
    deopt.reason = wording->reason ? wording->reason : deopt_reasons[exit->reason].name;
    deopt.expected = story.expected.length ? story.expected.chars : wording->expected;
    deopt.actual = story.actual.chars;
  }
  RECORD(deopt, &deopt);
  text_free(&story.expected);
  text_free(&story.actual);
}

void report_invalidation(const OptimizedCode *code, const char *cause) {
  RECORD(deopt, &(RecordedDeopt){.compilation = code->compilation_id,
                                 .kind = DEOPT_INVALIDATED,
                                 .reason = cause,
                                 .node = NO_ID,
                                 .position = {NO_ID, NO_ID},
                                 .bytecode_offset = NO_ID});
}
