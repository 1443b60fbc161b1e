// A handler for each row of bytecodes.def, which says what they mean. dispatch.c includes this
// file inside interpreter_run, and defines the macros that it uses.

#define PREFIX(name, size)                                                                         \
  HANDLER(name) {                                                                                  \
    wide_scale = size;                                                                             \
    goto *wide_handlers[*++pc];                                                                    \
  }
PREFIX(Wide, 2)
PREFIX(ExtraWide, 4)

// ---- Constants and moves

#define LOAD(name, operand_count, ...)                                                             \
  HANDLER(name) {                                                                                  \
    accumulator = (__VA_ARGS__);                                                                   \
    NEXT(operand_count);                                                                           \
  }
// An Lda bytecode and its Ldr twin, whose last operand takes the result.
#define LOAD_TWINS(name, operand_count, ...)                                                       \
  LOAD(Lda##name, operand_count, __VA_ARGS__)                                                      \
  HANDLER(Ldr##name) {                                                                             \
    Value loaded = (__VA_ARGS__);                                                                  \
    REG(operand_count) = loaded;                                                                   \
    NEXT(operand_count + 1);                                                                       \
  }
#define PERFORM(name, operand_count, ...)                                                          \
  HANDLER(name) {                                                                                  \
    __VA_ARGS__;                                                                                   \
    NEXT(operand_count);                                                                           \
  }

LOAD(LdaZero, 0, value_from_int32(0))
LOAD(LdaSmi, 1, value_from_int32(SIGNED(0)))
LOAD_TWINS(Undefined, 0, VALUE_UNDEFINED)
LOAD(LdaNull, 0, VALUE_NULL)
LOAD(LdaTheHole, 0, VALUE_HOLE)
LOAD(LdaTrue, 0, VALUE_TRUE)
LOAD(LdaFalse, 0, VALUE_FALSE)
LOAD(LdaConstant, 1, CONSTANT_AT(0))
LOAD(Ldar, 1, REG(0))
PERFORM(Star, 1, REG(0) = accumulator)
PERFORM(Mov, 2, REG(1) = REG(0))

// ---- Globals

#define GLOBAL_VALUE(inside_typeof)                                                                \
  QUICK_OR(SLOT(GlobalCache, 0)->binding ? SLOT(GlobalCache, 0)->binding->value : VALUE_HOLE,      \
           interpret_load_global(frame, UNSIGNED(0), inside_typeof))
LOAD_TWINS(Global, 1, GLOBAL_VALUE(false))
LOAD(LdaGlobalInsideTypeof, 1, GLOBAL_VALUE(true))

#define STORE_GLOBAL(name, strict)                                                                 \
  HANDLER(name) {                                                                                  \
    Binding *binding = SLOT(GlobalCache, 1)->binding;                                              \
    if (LIKELY(binding && binding->state == BINDING_MUTABLE && !binding->read_only))               \
      HEAP_STORE(binding, value, accumulator);                                                     \
    else                                                                                           \
      FALLIBLE(cache_store_global(NAME_AT(0), accumulator, SLOT(GlobalCache, 1), feedback, strict)); \
    NEXT(2);                                                                                       \
  }
STORE_GLOBAL(StaGlobalSloppy, false)
STORE_GLOBAL(StaGlobalStrict, true)

// ---- Contexts

LOAD(CreateFunctionContext, 1,
     value_of(context_new(CONTEXT, shared->bytecode->scope, UNSIGNED(0), VALUE_UNDEFINED)))

HANDLER(CreateBlockContext) {
  const ScopeDescription *scope = shared->bytecode->constants[UNSIGNED(0)].scope;
  accumulator = value_of(context_new(CONTEXT, scope, scope->variable_count, VALUE_HOLE));
  NEXT(1);
}

PERFORM(PushContext, 1, REG(0) = registers[REGISTER_CONTEXT];
        registers[REGISTER_CONTEXT] = accumulator)
PERFORM(PopContext, 1, registers[REGISTER_CONTEXT] = REG(0))
LOAD_TWINS(ContextSlot, 3, *context_slot(context_at_depth(REG(0), UNSIGNED(2)), UNSIGNED(1)))

HANDLER(StaContextSlot) {
  Context *context = context_at_depth(REG(0), UNSIGNED(2));
  *context_slot(context, UNSIGNED(1)) = accumulator;
  if (is_cell(accumulator)) heap_write_barrier(context);
  NEXT(3);
}

PERFORM(ThrowIfHole, 1, if (UNLIKELY(is_hole(accumulator))) FALLIBLE(throw_uninitialized(NAME_AT(0))))
PERFORM(ThrowIfNotHole, 0, if (UNLIKELY(!is_hole(accumulator))) FALLIBLE(throw_second_super_call()))

// ---- Properties

LOAD_TWINS(NamedProperty, 3,
           QUICK_OR(quick_load(REG(0), SLOT(InlineCache, 2)),
                    cache_load(REG(0), NAME_AT(1), SLOT(InlineCache, 2), feedback)))
LOAD_TWINS(KeyedProperty, 2,
           QUICK_OR(quick_element(REG(0), accumulator, SLOT(InlineCache, 1)),
                    cache_load_keyed(REG(0), accumulator, SLOT(InlineCache, 1), feedback)))

#define STORE_NAMED(name, mode)                                                                    \
  HANDLER(name) {                                                                                  \
    InlineCache *cache = SLOT(InlineCache, 2);                                                     \
    if (!quick_store(REG(0), accumulator, cache))                                                  \
      FALLIBLE(cache_store(REG(0), NAME_AT(1), accumulator, cache, feedback, mode));               \
    NEXT(3);                                                                                       \
  }
STORE_NAMED(StaNamedPropertySloppy, ACCESS_MODE_STORE_SLOPPY)
STORE_NAMED(StaNamedPropertyStrict, ACCESS_MODE_STORE_STRICT)
STORE_NAMED(DefineNamedProperty, ACCESS_MODE_DEFINE)

#define STORE_KEYED(name, mode)                                                                    \
  HANDLER(name) {                                                                                  \
    InlineCache *cache = SLOT(InlineCache, 2);                                                     \
    Value object = REG(0), key = REG(1);                                                           \
    if (!is_hole(quick_element(object, key, cache)))                                               \
      value_array_set(as_object(object)->elements, (uint32_t)as_int32(key), accumulator);          \
    else                                                                                           \
      FALLIBLE(cache_store_keyed(object, key, accumulator, cache, feedback, mode));                \
    NEXT(3);                                                                                       \
  }
STORE_KEYED(StaKeyedPropertySloppy, ACCESS_MODE_STORE_SLOPPY)
STORE_KEYED(StaKeyedPropertyStrict, ACCESS_MODE_STORE_STRICT)
STORE_KEYED(DefineKeyedProperty, ACCESS_MODE_DEFINE)

LOAD(DeletePropertyStrict, 1, FALLIBLE(operator_delete(REG(0), accumulator, true)))
LOAD(DeletePropertySloppy, 1, FALLIBLE(operator_delete(REG(0), accumulator, false)))
LOAD(LdaPrototype, 1, value_or_null(shape_of(as_cell(REG(0)))->prototype))
LOAD(LdaSuperProperty, 3,
     FALLIBLE(cache_load_super(accumulator, NAME_AT(1), REG(0), SLOT(InlineCache, 2), feedback)))

// ---- Arithmetic

#define ARITHMETIC(left, right, operation, slot)                                                   \
  QUICK_OR(quick_binary(left, right, operation, slot), interpret_binary(left, right, operation, slot))
#define BINARY(name, operation)                                                                    \
  LOAD(name, 2, ARITHMETIC(REG(0), accumulator, operation, SLOT(uint64_t, 1)))
#define BINARY_TWINS(name, operation)                                                              \
  BINARY(name, operation)                                                                          \
  LOAD(name##Smi, 3, ARITHMETIC(REG(1), value_from_int32(SIGNED(0)), operation, SLOT(uint64_t, 2)))

BINARY_TWINS(Add, OPERATOR_ADD)
BINARY_TWINS(Sub, OPERATOR_SUBTRACT)
BINARY(Mul, OPERATOR_MULTIPLY)
BINARY(Div, OPERATOR_DIVIDE)
BINARY(Mod, OPERATOR_MODULO)
BINARY(Exp, OPERATOR_POWER)
BINARY_TWINS(BitwiseOr, OPERATOR_OR)
BINARY(BitwiseXor, OPERATOR_XOR)
BINARY_TWINS(BitwiseAnd, OPERATOR_AND)
BINARY_TWINS(ShiftLeft, OPERATOR_SHIFT_LEFT)
BINARY_TWINS(ShiftRight, OPERATOR_SHIFT_RIGHT)
BINARY(ShiftRightLogical, OPERATOR_SHIFT_RIGHT_LOGICAL)

// On an int32, each unary operator equals a binary one with a constant.
#define UNARY(name, operation, as_binary, constant)                                                \
  LOAD(name, 1,                                                                                    \
       QUICK_OR(quick_binary(accumulator, value_from_int32(constant), as_binary, SLOT(uint64_t, 0)), \
                interpret_unary(accumulator, operation, SLOT(uint64_t, 0))))
UNARY(Inc, OPERATOR_INCREMENT, OPERATOR_ADD, 1)
UNARY(Dec, OPERATOR_DECREMENT, OPERATOR_SUBTRACT, 1)
UNARY(Negate, OPERATOR_NEGATE, OPERATOR_MULTIPLY, -1)
UNARY(BitwiseNot, OPERATOR_BITWISE_NOT, OPERATOR_XOR, -1)

// ---- Conversions

HANDLER(ToNumber) {
  if (UNLIKELY(!is_number(accumulator)))
    accumulator = FALLIBLE(interpret_to_numeric(accumulator, frame, pc + 1 + SCALE));
  REG(0) = accumulator;
  NEXT(1);
}

PERFORM(ToName, 1, Value name = FALLIBLE(to_name(accumulator)); REG(0) = name)
PERFORM(ToObject, 1, Value object = FALLIBLE(to_object(accumulator)); REG(0) = object)
LOAD(ToString, 1, FALLIBLE(interpret_to_string(accumulator, SLOT(uint64_t, 0))))
LOAD(ToBooleanLogicalNot, 0, value_from_bool(!to_boolean(accumulator)))
LOAD(LogicalNot, 0, value_from_bool(!is_true(accumulator)))
LOAD(TypeOf, 0, type_of(accumulator))

// ---- Tests

#define COMPARISON(name, symbol, general)                                                          \
  HANDLER(name) {                                                                                  \
    Value left = REG(0), right = accumulator;                                                      \
    uint64_t *seen = SLOT(uint64_t, 1);                                                            \
    if (LIKELY(are_int32(left, right))) {                                                          \
      *seen |= INT32_FEEDBACK;                                                                     \
      accumulator = value_from_bool(as_int32(left) symbol as_int32(right));                        \
    } else if (is_number(left) && is_number(right)) {                                              \
      *seen |= number_feedback(left, right, false);                                                \
      accumulator = value_from_bool(as_number(left) symbol as_number(right));                      \
    } else {                                                                                       \
      accumulator = general;                                                                       \
    }                                                                                              \
    NEXT(2);                                                                                       \
  }
#define RELATION(name, symbol, relation)                                                           \
  COMPARISON(name, symbol, FALLIBLE(interpret_relation(left, right, relation, seen)))

COMPARISON(TestEqual, ==, FALLIBLE(interpret_loose_equal(left, right, seen)))
COMPARISON(TestEqualStrict, ==, value_from_bool(interpret_strict_equal(left, right, seen)))
RELATION(TestLessThan, <, RELATION_LESS)
RELATION(TestGreaterThan, >, RELATION_GREATER)
RELATION(TestLessThanOrEqual, <=, RELATION_LESS_OR_EQUAL)
RELATION(TestGreaterThanOrEqual, >=, RELATION_GREATER_OR_EQUAL)

HANDLER(TestInstanceOf) {
  call_slot_record(feedback, SLOT(CallSlot, 1), accumulator);
  accumulator = FALLIBLE(instance_of(REG(0), accumulator));
  NEXT(2);
}

LOAD(TestIn, 2, FALLIBLE(cache_has(REG(0), accumulator, SLOT(InlineCache, 1), feedback)))

HANDLER(TestTypeOf) {
  accumulator = value_from_bool(passes_type_test(accumulator, pc[1]));
  ADVANCE(2);
}

HANDLER(TestIterableArray) {
  accumulator = value_from_bool(array_has_plain_iterator(accumulator));
  *SLOT(uint64_t, 0) |= is_true(accumulator) ? ITERATED_ARRAY : ITERATED_OTHER;
  NEXT(1);
}

// ---- Calls

HANDLER(Call) {
  Value callee = REG(0), *list = &REG(1);
  uint32_t argc = UNSIGNED(2) - 1;
  call_slot_record(feedback, SLOT(CallSlot, 3), callee);
  Function *function = as_function(callee);
  accumulator = FALLIBLE(LIKELY(is_function(callee))
                             ? function->shared->entry(function, *list, argc, list + 1, VALUE_UNDEFINED)
                             : call_from_code(callee, *list, argc, list + 1));
  NEXT(4);
}

#define COUNTED_CALL(name, ...)                                                                    \
  LOAD(name, 4, call_slot_record(feedback, SLOT(CallSlot, 3), REG(0)), FALLIBLE(__VA_ARGS__))
COUNTED_CALL(New, construct(REG(0), UNSIGNED(2), &REG(1), accumulator))
COUNTED_CALL(CallWithSpread, call_with_spread(REG(0), REG(1), UNSIGNED(2) - 1, &REG(1) + 1))
COUNTED_CALL(NewWithSpread, construct_with_spread(REG(0), UNSIGNED(2), &REG(1), accumulator))

HANDLER(CallRuntime) {
  Value *list = &registers[read_signed(pc + 3, SCALE)];
  uint32_t count = read_unsigned(pc + 3 + SCALE, SCALE);
  accumulator = FALLIBLE(runtime_functions[read_unsigned(pc + 1, 2)](list, count));
  ADVANCE(3 + 2 * SCALE);
}

// ---- Literals. Their flag operands are one byte in any width.

HANDLER(CreateRegExpLiteral) {
  accumulator = FALLIBLE(literal_create_regexp(shared, UNSIGNED(0), UNSIGNED(1), pc[1 + 2 * SCALE]));
  ADVANCE(2 + 2 * SCALE);
}

HANDLER(CreateArrayLiteral) {
  accumulator = literal_create(shared, UNSIGNED(0), UNSIGNED(1));
  ADVANCE(2 + 2 * SCALE);
}

HANDLER(CreateObjectLiteral) {
  registers[read_signed(pc + 2 + 2 * SCALE, SCALE)] = literal_create(shared, UNSIGNED(0), UNSIGNED(1));
  ADVANCE(2 + 3 * SCALE);
}

HANDLER(CreateClosure) {
  accumulator = value_of(function_new(as_pointer(CONSTANT_AT(0)), CONTEXT));
  ADVANCE(2 + SCALE);
}

LOAD(CreateMappedArguments, 0,
     arguments_create_mapped(frame->function, CONTEXT, frame->argc, frame->argv))
LOAD(CreateUnmappedArguments, 0, arguments_create_unmapped(frame->argc, frame->argv))
LOAD(CreateRestParameter, 0,
     arguments_create_rest(shared->bytecode->parameter_count, frame->argc, frame->argv))

// ---- Jumps

#define JUMP_IF(name, condition)                                                                   \
  PERFORM(name, 1, if (condition) ADVANCE(SIGNED(0)))                                              \
  PERFORM(name##Constant, 1, if (condition) ADVANCE(as_int32(CONSTANT_AT(0))))
JUMP_IF(Jump, true)
JUMP_IF(JumpIfTrue, is_true(accumulator))
JUMP_IF(JumpIfFalse, !is_true(accumulator))
JUMP_IF(JumpIfToBooleanTrue, to_boolean(accumulator))
JUMP_IF(JumpIfToBooleanFalse, !to_boolean(accumulator))
JUMP_IF(JumpIfNull, is_null(accumulator))
JUMP_IF(JumpIfUndefined, is_undefined(accumulator))
JUMP_IF(JumpIfNotUndefined, !is_undefined(accumulator))

HANDLER(JumpLoop) {
  // The one makes an empty loop count too.
  if (UNLIKELY((shared->budget += SIGNED(0) - 1) <= 0)) {
    SAVE_PC();
    OsrEntry *optimized = consider_hot_loop(frame, pc + SIGNED(0));
    if (optimized) {
      frame->function = NULL;
      return optimized(frame);
    }
  }
  ADVANCE(SIGNED(0));
}

HANDLER(SwitchOnSmi) {
  double index = is_number(accumulator) ? as_number(accumulator) - SIGNED(2) : -1;
  if (index >= 0 && index < UNSIGNED(1) && as_number(accumulator) == (int32_t)index + SIGNED(2))
    ADVANCE(as_int32(shared->constants->items[UNSIGNED(0) + (uint32_t)index]));
  NEXT(3);
}

// ---- for-in

PERFORM(ForInPrepare, 2, FALLIBLE(for_in_prepare(as_object(REG(0)), &REG(1))))
LOAD(ForInContinue, 2, value_from_bool(as_number(REG(0)) < as_number(REG(1))))
LOAD(ForInNext, 4,
     FALLIBLE(interpret_for_in_next(as_object(REG(0)), number_value_to_int32(REG(1)), &REG(2),
                                    SLOT(uint64_t, 3))))
LOAD(ForInStep, 1, value_from_int32(number_value_to_int32(REG(0)) + 1))

// ---- Generators

#define GENERATOR ((Generator *)as_pointer(REG(0)))

HANDLER(LdaGeneratorField) {
  bool is_point = pc[1 + SCALE] == GENERATOR_RESUME_POINT;
  accumulator = is_point ? GENERATOR->resume_point : GENERATOR->resume_mode;
  ADVANCE(2 + SCALE);
}

HANDLER(SuspendGenerator) {
  generator_save(GENERATOR, CONTEXT, &REG(1), UNSIGNED(2), (int32_t)UNSIGNED(3));
  goto narrow_Return;
}

HANDLER(ResumeGenerator) {
  Generator *generator = GENERATOR;
  generator_restore(generator, &REG(1), UNSIGNED(2));
  registers[REGISTER_CONTEXT] = value_of(generator->context);
  accumulator = generator->sent;
  NEXT(3);
}

// ---- Leaving

HANDLER(Return) {
  // The offset stands for the work of this invocation; loops have charged for their own.
  shared->budget = MAX(shared->budget - (int32_t)(pc + 1 - shared->bytecode->bytes), 0);
  return accumulator;
}

HANDLER(Throw) {
  SAVE_PC();
  interpreter_note_throw(frame, accumulator);
  vm.exception = accumulator;
  goto unwind;
}

HANDLER(ReThrow) {
  SAVE_PC();
  vm.exception = accumulator;
  goto unwind;
}

PERFORM(StackCheck, 0, )
PERFORM(Debugger, 0, )
PERFORM(Nop, 0, )
