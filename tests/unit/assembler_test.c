// What the assembler writes is read back by Zydis, and some of it is run.
#include "unit/unit.h"

#include "base/text.h"
#include "x64/assembler.h"
#include "x64/code_space.h"

#include <Zydis/Zydis.h>

static Arena arena;

static void assert_listing(Assembler *masm, const char *expected) {
  Text listing = {0};
  ZydisDisassembledInstruction line;
  for (uint32_t at = 0; at < asm_offset(masm); at += line.info.length) {
    assert_true(ZYAN_SUCCESS(
        ZydisDisassembleIntel(ZYDIS_MACHINE_MODE_LONG_64, at, masm->bytes.items + at, 15, &line)));
    text_printf(&listing, "%s; ", line.text);
  }
  assert_string_equal(text_string(&listing), expected);
  text_free(&listing);
}

// Instructions of one form share a cached encoding, whatever the size of their numbers.
static void numbers_of_every_size_are_encoded(void **state) {
  Assembler masm;
  asm_init(&masm, &arena);
  const int32_t offsets[] = {0, 8, -128, 128};
  for (size_t i = 0; i < COUNT_OF(offsets); i++) ASM(&masm, MOV, r64(RAX), mem(8, RCX, offsets[i]));
  ASM(&masm, MOV, r64(RAX), mem(8, R13, 0));
  assert_listing(&masm, "mov rax, [rcx]; mov rax, [rcx+0x08]; mov rax, [rcx-0x80]; "
                        "mov rax, [rcx+0x80]; mov rax, [r13]; ");
  asm_init(&masm, &arena);
  const int64_t values[] = {1, 2, 300, 0x12345, 0xFFFFFFFF};
  for (size_t i = 0; i < COUNT_OF(values); i++) ASM(&masm, AND, r32(RDX), imm(values[i]));
  for (size_t i = 0; i < 2; i++) ASM(&masm, SHL, r32(RDX), imm(values[i]));
  for (size_t i = 2; i < 4; i++) ASM(&masm, PUSH, imm(values[i]));
  ASM(&masm, MOV, mem_indexed(1, RAX, R8, 2, 5), imm(200));
  assert_listing(&masm, "and edx, 0x01; and edx, 0x02; and edx, 0x12C; and edx, 0x12345; "
                        "and edx, 0xFFFFFFFF; shl edx, 0x01; shl edx, 0x02; push 0x12C; "
                        "push 0x12345; mov byte ptr [rax+r8*2+0x05], 0xC8; ");
}

static int64_t calls;

// Returns its argument plus a literal, or out of line -1 for zero, and counts its calls.
static void labels_literals_and_globals_resolve(void **state) {
  Assembler masm;
  asm_init(&masm, &arena);
  AsmLabel zero = asm_label(&masm), done = asm_label(&masm);
  ASM(&masm, ADD, mem_global(8, &calls), imm(1000));
  ASM(&masm, TEST, r64(RDI), r64(RDI));
  asm_jump_if(&masm, CC_EQUAL, zero);
  asm_begin_cold(&masm);
  asm_bind(&masm, zero);
  ASM(&masm, MOV, r64(RAX), asm_literal(&masm, -1));
  asm_jump(&masm, done);
  asm_end_cold(&masm);
  ASM(&masm, MOV, r64(RAX), r64(RDI));
  ASM(&masm, ADD, r64(RAX), asm_literal(&masm, 1LL << 40));
  asm_bind(&masm, done);
  ASM0(&masm, RET);
  asm_append_cold(&masm);
  int64_t (*function)(int64_t) = asm_install(&masm);
  assert_int_equal(function(5), (1LL << 40) + 5);
  assert_int_equal(function(0), -1);
  assert_int_equal(calls, 2000);
}

static void freed_neighbours_are_reused_as_one(void **state) {
  void *first = code_space_allocate(100), *second = code_space_allocate(100);
  void *third = code_space_allocate(100);
  code_space_free(second, 100);
  code_space_free(first, 100);
  assert_ptr_equal(code_space_allocate(256), first);
  assert_true(code_space_allocate(1) > third);
  assert_null(code_space_allocate(1 << 30));
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(numbers_of_every_size_are_encoded),
                                     cmocka_unit_test(labels_literals_and_globals_resolve),
                                     cmocka_unit_test(freed_neighbours_are_reused_as_one)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
