// A compiled pattern, for subjects of one width. Both the interpreter and the translator to machine
// code work from this, so every decision about how to match is made once, in compiler.c.
//
// The machine has a position, registers (captures first, two each) and a stack of things to undo or
// try instead. To fail is to pop that stack until it offers another way.
#pragma once

#include "regexp/code_set.h"
#include "regexp/regexp.h"

typedef struct {
  uint64_t latin1[4];
  const CodeRange *above; // the members from U+0100 on
  uint32_t above_count;
} RegExpSet;

static inline bool regexp_set_has(const RegExpSet *set, uint32_t c) {
  return c < 256 ? set->latin1[c / 64] >> c % 64 & 1
                 : code_ranges_contain(set->above, set->above_count, c);
}

typedef enum {
  // Tests, which go to `target` unless they hold. `offset` counts units from the position.
  RE_NEED, // position + offset lies within the subject, or at its end
  RE_UNIT, // the unit at offset is `value`
  RE_SET,  // the unit at offset is in `set`
  RE_PEEK, // the next unit (the previous if `backward`) is in `set`; at the edge, `value` decides
  RE_BOUNDARY,     // whether just one of the adjacent units is in `set`, equals `value`
  RE_OUTSIDE_PAIR, // the position does not split a surrogate pair
  RE_BELOW,        // register `reg` is less than `value`
  RE_AT_LEAST,
  RE_MOVED, // the position differs from register `reg`

  // These move the position, or fail.
  RE_ADVANCE,       // by `offset`
  RE_TAKE,          // over one member of `set`
  RE_SCAN,          // over members of `set`: as many as there are, up to `value`
  RE_SCAN_EXACTLY,  // over `value` members
  RE_BACKREFERENCE, // over the text of the capture in `reg`, ignoring case if `value`

  // These leave another way on the stack.
  RE_FORK,      // from `target`, at this position
  RE_GIVE_BACK, // from the next instruction, with one member less of the last RE_SCAN

  // These write register `reg`, and note the old value on the stack if `undo`.
  RE_SAVE,  // the position
  RE_STORE, // `value`
  RE_INCREMENT,

  RE_MARK, // keeps the stack's height and the position in `reg` and the next register
  RE_CUT,  // returns to both
  RE_JUMP, // checks the stack's limit when it goes back
  RE_MATCH,
} RegExpOpcode;

#define RE_FAIL (-1) // as a target

typedef struct {
  uint8_t opcode;
  bool backward, undo;
  bool code_points; // a surrogate pair counts as one character
  int32_t target, offset, value, reg;
  const RegExpSet *set;
} RegExpInstruction;

// A match can only start where the unit at `offset` is in `set`. If min_length is 0, the
// subject's beginning and end are exempt.
typedef struct {
  uint32_t offset;
  RegExpSet set;
} RegExpFilter;

// Tries each start from `start` to `last_start`, which is at least min_length before the end.
typedef RegExpResult RegExpNativeCode(const void *units, uint32_t length, uint32_t start,
                                      uint32_t last_start);

typedef struct {
  const RegExpInstruction *code;
  uint32_t length;
  bool wide, anchored;
  uint32_t min_length;
  RegExpFilter filters[2]; // the more selective first
  uint32_t filter_count;
  int32_t *registers;
  uint32_t capture_count;
  // Holds the start of an attempt, or a later position up to which starts are known to fail too.
  uint32_t attempt_register;
  uint32_t work; // done by the interpreter so far, roughly in units of the subject
  RegExpNativeCode *native;
  size_t native_size;
} RegExpProgram;

#define REGEXP_INSTRUCTIONS_MAX (1 << 20)

// Allocates in `arena`. NULL if the program would be too long.
RegExpProgram *regexp_compile_program(Arena *arena, Chars pattern, RegExpFlags flags, bool wide);

typedef struct {
  int32_t instruction, value;
} RegExpStackEntry;

// One stack serves all patterns. Between two checks of its limit no instruction runs twice, so the
// room beyond the limit is enough.
#define REGEXP_STACK_LIMIT (16 << 20)
#define REGEXP_STACK_SIZE (REGEXP_STACK_LIMIT + 2 * REGEXP_INSTRUCTIONS_MAX + 1)
RegExpStackEntry *regexp_stack(void);

RegExpResult regexp_interpret(const RegExpProgram *program, Chars subject, uint32_t start,
                              uint32_t last_start);

// Returns the position after RE_BACKREFERENCE, or -1.
int32_t regexp_match_backreference(const void *units, int32_t length, int32_t position,
                                   const RegExpProgram *program,
                                   const RegExpInstruction *instruction);

// Set by the host. Without it every pattern is interpreted.
typedef struct {
  void (*translate)(RegExpProgram *program); // sets `native`, if there is room for it
  void (*release)(RegExpProgram *program);
} RegExpTranslator;
extern const RegExpTranslator *regexp_translator;
