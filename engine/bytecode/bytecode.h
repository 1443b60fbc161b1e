// The instruction set, and a compiled function as plain data. Nothing here knows the heap:
// engine/language makes heap objects from these descriptions.
#pragma once

#include "base/arena.h"
#include "base/chars.h"
#include "syntax/context_slots.h"

// ---- Instructions

typedef enum {
#define BYTECODE(name, ...) BC_##name,
#include "bytecode/bytecodes.def"
#undef BYTECODE
  BYTECODE_COUNT
} Bytecode;

typedef enum {
#define RUNTIME_CALL(name, function) RUNTIME_##name,
#include "bytecode/runtime_calls.def"
#undef RUNTIME_CALL
  RUNTIME_CALL_COUNT
} RuntimeCall;

// Operands have 1 byte, or 2 or 4 after a prefix. Registers and IMM are signed.
typedef enum {
  OPERAND_NONE,
  OPERAND_FLAG8,      // always 1 byte
  OPERAND_RUNTIME_ID, // always 2 bytes
  OPERAND_CONSTANT,
  OPERAND_SLOT,
  OPERAND_UIMM,
  OPERAND_REG_COUNT, // the length of the list before it
  OPERAND_IMM,
  OPERAND_REG,
  OPERAND_REG_PAIR,
  OPERAND_REG_LIST, // ascending locals, though a list of one may be any register
  OPERAND_REG_OUT,
  OPERAND_REG_OUT_TRIPLE,
  OPERAND_REG_OUT_LIST,
} OperandType;

enum { ACCUMULATOR_NONE, ACCUMULATOR_READ, ACCUMULATOR_WRITE, ACCUMULATOR_READ_WRITE };

enum {
  BYTECODE_PURE = 1,       // no effect outside the frame, so it needs no source position
  BYTECODE_LOADS = 2,      // does nothing but load the accumulator
  BYTECODE_BOOLEAN = 4,    // leaves a boolean in the accumulator
  BYTECODE_JUMP = 8,       // has one jump target
  BYTECODE_ENDS_BLOCK = 16 // never goes on to the next bytecode
};

enum { MAX_OPERANDS = 4 };

typedef struct {
  const char *name;
  uint8_t accumulator, flags, operand_count;
  uint8_t operands[MAX_OPERANDS]; // OperandType
} BytecodeInfo;

extern const BytecodeInfo bytecode_infos[BYTECODE_COUNT];
extern const char *const runtime_call_names[RUNTIME_CALL_COUNT];

static inline bool bytecode_is(Bytecode bytecode, int flag) {
  return bytecode_infos[bytecode].flags & flag;
}
static inline bool operand_is_signed(OperandType type) { return type >= OPERAND_IMM; }
static inline bool operand_is_register(OperandType type) { return type >= OPERAND_REG; }
static inline bool operand_is_output(OperandType type) { return type >= OPERAND_REG_OUT; }
static inline uint32_t operand_size(OperandType type, uint32_t scale) {
  return type == OPERAND_FLAG8 ? 1 : type == OPERAND_RUNTIME_ID ? 2 : scale;
}

// How many registers operand `index` covers; 0 if it is no register.
static inline uint32_t operand_register_count(Bytecode bytecode, const int32_t *operands,
                                              uint32_t index) {
  OperandType type = bytecode_infos[bytecode].operands[index];
  if (type == OPERAND_REG_LIST || type == OPERAND_REG_OUT_LIST) return operands[index + 1];
  if (type == OPERAND_REG_PAIR) return 2;
  return type == OPERAND_REG_OUT_TRIPLE ? 3 : operand_is_register(type);
}

static inline bool bytecode_changes_context(Bytecode bytecode) {
  return bytecode == BC_PushContext || bytecode == BC_PopContext || bytecode == BC_ResumeGenerator;
}

// Locals and temporaries count up from 0, and start as undefined. Of the others, only the context
// and the parameters are ever written.
typedef int32_t Register;
enum { REGISTER_CONTEXT = -1, REGISTER_CLOSURE = -2, REGISTER_NEW_TARGET = -3, REGISTER_THIS = -4 };
static inline Register register_of_argument(uint32_t index) { return -5 - (int32_t)index; }

// ---- Flag operands

typedef enum {
  TYPE_TEST_NUMBER, // as `typeof x === "number"`, and so on down to OBJECT, which includes null
  TYPE_TEST_STRING,
  TYPE_TEST_SYMBOL,
  TYPE_TEST_BOOLEAN,
  TYPE_TEST_BIGINT,
  TYPE_TEST_UNDEFINED,
  TYPE_TEST_FUNCTION,
  TYPE_TEST_OBJECT,
  TYPE_TEST_RECEIVER, // any object or function
} TypeTest;

// What typeof gives, for the tests before TYPE_TEST_RECEIVER.
static inline const char *type_test_name(TypeTest test) {
  static const char *const names[] = {"number", "string",    "symbol",   "boolean",
                                      "bigint", "undefined", "function", "object"};
  return names[test];
}

typedef enum { GENERATOR_RESUME_POINT, GENERATOR_RESUME_MODE } GeneratorField; // both int32
typedef enum { RESUME_NEXT, RESUME_RETURN, RESUME_THROW } ResumeMode;

typedef enum {
#define BYTECODE_ERROR(name, ...) ERROR_##name,
#include "bytecode/errors.def"
#undef BYTECODE_ERROR
} BytecodeError;

typedef enum {
  MEMBER_IS_GETTER = 1,
  MEMBER_IS_SETTER = 2,
  MEMBER_IS_ENUMERABLE = 4,
  MEMBER_NEEDS_NAME = 8, // the function takes its name from the key
} MemberFlags;

// V8's hints, which execution ignores. An object literal that V8 can clone quickly also has its
// number of properties in bits 3 to 5.
typedef enum { ARRAY_LITERAL_SHALLOW = 1 } ArrayLiteralFlags;
typedef enum { OBJECT_LITERAL_DENSE = 1, OBJECT_LITERAL_SHALLOW = 2 } ObjectLiteralFlags;
typedef enum { CLOSURE_LONG_LIVED = 1, CLOSURE_IN_FUNCTION = 2 } ClosureFlags;

// ---- Feedback

enum { FEEDBACK_METADATA = 0, FEEDBACK_INVOCATION_COUNT = 1, FEEDBACK_FIRST_SLOT = 2 };

typedef enum {
  // One word:
  SLOT_BINARY_OPERATION, // also Inc, Dec, Negate, BitwiseNot and ToString
  SLOT_COMPARE,
  SLOT_FOR_IN,
  SLOT_ITERABLE,
  // Two words:
  SLOT_CALL, // the target, then the call count; also the spread forms
  SLOT_CONSTRUCT,
  SLOT_LOAD_GLOBAL,
  SLOT_STORE_GLOBAL,
  SLOT_LOAD, // also LdaSuperProperty
  SLOT_KEYED_LOAD,
  SLOT_STORE,
  SLOT_KEYED_STORE,
  SLOT_DEFINE,
  SLOT_KEYED_DEFINE,
  SLOT_INSTANCE_OF,
  SLOT_IN,
} SlotKind;

static inline uint32_t slot_kind_size(SlotKind kind) { return kind < SLOT_CALL ? 1 : 2; }

// Some slots are used by no bytecode, and the loads of one global share theirs.
typedef struct {
  SlotKind kind;
  uint32_t index;
  Chars name; // for SLOT_LOAD_GLOBAL
} SlotDescription;

// ---- Scopes

typedef struct {
  uint32_t variable_count;
  // For each variable: once it holds something other than undefined or the hole, it keeps it.
  const bool *immutable;
  // Where the object of a `with` is, or the one that gets the variables added by eval; else 0.
  uint32_t holder_slot;
  bool is_with;
} ScopeDescription;

// ---- Constants

typedef enum {
  CONSTANT_HOLE, // an unused entry, or an elision in an array
  CONSTANT_UNDEFINED,
  CONSTANT_NULL,
  CONSTANT_FALSE,
  CONSTANT_TRUE,
  CONSTANT_INTEGER, // also jump offsets
  CONSTANT_NUMBER,
  CONSTANT_STRING,
  CONSTANT_BIGINT,          // `chars` is the literal without its `n`
  CONSTANT_ITERATOR_SYMBOL, // Symbol.iterator
  CONSTANT_GLOBAL_OBJECT,
  CONSTANT_ARRAY,          // `list` holds the elements
  CONSTANT_OBJECT,         // `list` holds keys and values by turns
  CONSTANT_TEMPLATE,       // `list` holds cooked and raw strings by turns
  CONSTANT_FUNCTION,       // `syntax` is an inner function, compiled when first called
  CONSTANT_EVAL_SCOPE,     // `syntax` is the scope around a direct eval
  CONSTANT_MODULE_CONTEXT, // `cell` is the context of a linked module
  CONSTANT_SCOPE,
} ConstantKind;

typedef struct Constant {
  ConstantKind kind;
  union {
    int32_t integer;
    double number;
    Chars chars;
    struct {
      const struct Constant *items;
      uint32_t count;
    } list;
    void *syntax, *cell;
    const ScopeDescription *scope;
  };
} Constant;

// ---- Functions

// Covers the bytecodes in [start, end). Entries are in order of `start`, outer ones first, so the
// last entry that covers an offset is the one that catches. A handler lies after its range.
typedef struct {
  uint32_t start, end, handler;
  Register context; // holds the context to restore
} HandlerEntry;

// In order of `offset`. A position is a UTF-16 offset into the source.
typedef struct {
  uint32_t offset;
  uint32_t position : 31, is_statement : 1;
} PositionEntry;

typedef struct BytecodeFunction {
  const uint8_t *bytes;
  uint32_t length;
  uint32_t register_count;
  uint32_t parameter_count; // without the receiver and without a rest parameter
  uint32_t feedback_length; // in words, with the two before the first slot
  uint32_t literal_count;
  uint32_t constant_count, handler_count, position_count, slot_count;
  const Constant *constants;
  const HandlerEntry *handlers;
  const PositionEntry *positions;
  const SlotDescription *slots;
  const ScopeDescription *scope; // for CreateFunctionContext
  // For CreateMappedArguments: each parameter's context slot, or 0 if a namesake hides it.
  // NULL if the function cannot tell whether they alias.
  const uint32_t *parameter_slots;
  bool assigns_aliases; // its text assigns one of those parameters
  bool uses_this;       // reads REGISTER_THIS; if not, a sloppy function need not convert it
  bool
      uses_arguments; // has a CreateMappedArguments, CreateUnmappedArguments or CreateRestParameter
} BytecodeFunction;

// The handler for an exception thrown at `offset`, or NULL.
const HandlerEntry *bytecode_find_handler(const BytecodeFunction *function, uint32_t offset);
// The slot that starts at word `index` of the feedback vector, or NULL.
const SlotDescription *bytecode_find_slot(const BytecodeFunction *function, uint32_t index);
// The source position of the nearest bytecode that has one, at or before `offset`.
uint32_t bytecode_position_at(const BytecodeFunction *function, uint32_t offset);

// ---- Decoding

typedef struct {
  Bytecode bytecode;
  uint32_t offset; // of the prefix, if there is one
  uint32_t next;   // the offset of the following instruction
  uint32_t scale;  // 1, 2 or 4
  int32_t operands[MAX_OPERANDS];
} Instruction;

// At the function's end, gives an instruction with only its `offset` set.
Instruction bytecode_decode(const BytecodeFunction *function, uint32_t offset);

#define BYTECODE_EACH(instruction, function)                                                       \
  for (Instruction instruction = bytecode_decode(function, 0);                                     \
       instruction.offset < (function)->length;                                                    \
       instruction = bytecode_decode(function, instruction.next))

// How many offsets the instruction may jump to: 1 for a jump, the table's size for SwitchOnSmi.
uint32_t instruction_target_count(const Instruction *instruction);
uint32_t instruction_target(const BytecodeFunction *function, const Instruction *instruction,
                            uint32_t index);
// How many registers operand `index` covers; 0 if it is no register.
uint32_t instruction_register_count(const Instruction *instruction, uint32_t index);

// A jump's Constant twin as the jump itself; any other bytecode unchanged.
static inline Bytecode bytecode_without_constant_jump(Bytecode bytecode) {
  bool is_twin = bytecode_is(bytecode, BYTECODE_JUMP) &&
                 bytecode_infos[bytecode].operands[0] == OPERAND_CONSTANT;
  return is_twin ? bytecode - 1 : bytecode;
}
