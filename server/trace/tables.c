// The one declaration of each stored field. `Row` names the struct that the fields below it are of.
#include "trace/tables.h"

const char *const trace_pass_kinds[] = {"graph", "schedule", "sequence", "code", "text", NULL};
const char *const trace_deopt_kinds[] = {"eager", "soft", "lazy", "invalidated", NULL};

#define VERDICT_CODE(name, code) code,
static const char *const verdict_codes[] = {VERDICTS(VERDICT_CODE) NULL};

const char *trace_verdict_code(Verdict verdict) { return verdict_codes[verdict]; }

// clang-format off
#define TYPE_OF(member)                                                                            \
  _Generic(((Row *)0)->member, int32_t: FIELD_INT32, int64_t: FIELD_INT64, double: FIELD_DOUBLE,   \
           bool: FIELD_BOOL, const char *: FIELD_STRING, const int32_t *: FIELD_INT32S,            \
           const double *: FIELD_DOUBLES)
#define NAMED(name, member) {name, TYPE_OF(member), offsetof(Row, member), NULL}
#define F(member) NAMED(#member, member)
#define ENUM(member, names) {#member, FIELD_ENUM, offsetof(Row, member), names}
#define LONG(member) {#member, FIELD_LONG_STRING, offsetof(Row, member), NULL}
#define POSITION NAMED("inlining", position.inlining), NAMED("offset", position.offset)

#define Row TraceFact
static const Field facts[] = {F(topic), F(name), F(text)};
#undef Row

#define Row TraceSource
static const Field sources[] = {F(id), F(name), F(fragment_start), LONG(text)};
#undef Row

#define Row TraceFunction
static const Field functions[] = {
    F(id), F(source), F(name), F(start), F(end), F(bytecode_size), F(invocations), F(not_optimized)};
#undef Row

#define Row TracePolymorphism
static const Field polymorphisms[] = {
    F(function), F(slot), F(offset), F(kind), F(name), F(megamorphic), F(shapes)};
#undef Row

#define Row TraceCompilation
static const Field compilations[] = {
    F(id), F(function), F(osr_offset), F(trigger), F(tier), F(start), F(milliseconds),
    F(code_size), F(failure), F(file), F(damage)};
#undef Row

#define Row TracePass
static const Field passes[] = {
    F(compilation), F(index), F(name), ENUM(kind, trace_pass_kinds), F(milliseconds)};
#undef Row

#define Row TraceInlining
static const Field inlinings[] = {F(compilation), F(id), F(function), F(site)};
#undef Row

#define Row TraceCall
static const Field calls[] = {
    F(compilation), F(id), F(node), POSITION, F(bytecode_offset), F(construct), F(call_count),
    F(invocation_count), F(frequency), ENUM(verdict, verdict_codes), F(inferred), F(detail),
    F(order), F(size), F(budget_used), F(budget), F(limit)};
#undef Row

#define Row TraceTarget
static const Field targets[] = {
    F(compilation), F(site), F(index), F(function), F(name), F(size), F(count)};
#undef Row

#define Row RecordedMeasurement
static const Field measurements[] = {F(compilation), F(site), F(calls), F(invocations)};
#undef Row

#define Row TraceAllocation
static const Field allocations[] = {
    F(compilation), F(node), POSITION, F(what), F(removed), F(reason)};
#undef Row

#define Row TraceDeopt
static const Field deopts[] = {
    F(id), F(compilation), ENUM(kind, trace_deopt_kinds), F(reason), F(node), POSITION, F(source),
    F(bytecode_offset), F(expected), F(actual), F(time)};
#undef Row

#define Row RecordedBytecode
static const Field bytecode[] = {F(function), F(offset), F(source_offset), F(text), F(feedback)};
#undef Row

#define Row RecordedBlock
static const Field block[] = {
    F(id), F(predecessors), F(nodes), F(loop_header), F(deferred), F(frequency)};
#undef Row

#define Row RecordedInstruction
static const Field instruction[] = {F(block), F(node), F(text), F(moves)};
#undef Row

#define Row RecordedLiveRange
static const Field live_range[] = {F(value), F(node), F(location), F(bounds), F(uses)};
#undef Row

#define Row RecordedCodeLine
static const Field code_line[] = {F(offset), F(block), F(node), F(text), F(comment)};
#undef Row

#define RECORD_TYPE(fields, Type, keys) {#fields, sizeof(Type), fields, COUNT_OF(fields), keys}
// clang-format on

const RecordType trace_tables[TABLE_COUNT] = {
    [TABLE_FACTS] = RECORD_TYPE(facts, TraceFact, 2),
    [TABLE_SOURCES] = RECORD_TYPE(sources, TraceSource, 1),
    [TABLE_FUNCTIONS] = RECORD_TYPE(functions, TraceFunction, 1),
    [TABLE_POLYMORPHISMS] = RECORD_TYPE(polymorphisms, TracePolymorphism, 2),
    [TABLE_COMPILATIONS] = RECORD_TYPE(compilations, TraceCompilation, 1),
    [TABLE_PASSES] = RECORD_TYPE(passes, TracePass, 2),
    [TABLE_INLININGS] = RECORD_TYPE(inlinings, TraceInlining, 2),
    [TABLE_CALLS] = RECORD_TYPE(calls, TraceCall, 2),
    [TABLE_TARGETS] = RECORD_TYPE(targets, TraceTarget, 3),
    [TABLE_MEASUREMENTS] = RECORD_TYPE(measurements, RecordedMeasurement, 2),
    [TABLE_ALLOCATIONS] = RECORD_TYPE(allocations, TraceAllocation, 2),
    [TABLE_DEOPTS] = RECORD_TYPE(deopts, TraceDeopt, 1),
};

const RecordType trace_listings[LISTING_COUNT] = {
    [LISTING_BYTECODE] = RECORD_TYPE(bytecode, RecordedBytecode, 0),
    [LISTING_BLOCK] = RECORD_TYPE(block, RecordedBlock, 0),
    [LISTING_INSTRUCTION] = RECORD_TYPE(instruction, RecordedInstruction, 0),
    [LISTING_LIVE_RANGE] = RECORD_TYPE(live_range, RecordedLiveRange, 0),
    [LISTING_CODE_LINE] = RECORD_TYPE(code_line, RecordedCodeLine, 0),
};
