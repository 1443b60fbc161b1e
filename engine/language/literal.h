// Array, object, regular expression and template literals.
// `constant` and `site` are the bytecode's operands.
#pragma once

#include "object/function.h"

// CreateArrayLiteral and CreateObjectLiteral. Cannot fail.
Value literal_create(SharedFunction *shared, uint32_t constant, uint32_t site);
// The object that the literal copies, made now if need be. It never changes, programs never see
// it, and every object among its slots and elements is a boilerplate to be copied too. A very
// large one has a unique shape, which no copy may share.
Object *literal_boilerplate(SharedFunction *shared, uint32_t constant, uint32_t site);
// A deep copy.
Value literal_copy(const Object *boilerplate);

// CreateRegExpLiteral.
MUST_USE Value literal_create_regexp(SharedFunction *shared, uint32_t constant, uint32_t site,
                                     uint32_t flags);
