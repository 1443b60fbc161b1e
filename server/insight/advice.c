// What a deoptimization or a polymorphic site means, and what a programmer can do about it.
#include "insight/deopts.h"
#include "insight/wording.h"

void deopt_add_explanation(Text *out, const DeoptStory *story) {
  const TraceDeopt *deopt = story->deopt;
  const char *function =
      trace_function_name(story->trace, story->compilation ? story->compilation->function : NO_ID);
  switch (deopt->kind) {
  case DEOPT_EAGER: text_printf(out, "A check in the optimized code of %s failed", function); break;
  case DEOPT_SOFT:
    text_printf(out, "%s reached code that had not run before it was optimized", function);
    break;
  case DEOPT_LAZY:
    text_printf(out, "A call returned into %s after its code had become invalid", function);
    break;
  case DEOPT_INVALIDATED:
    text_printf(out, "Something that the code of %s relied on changed", function);
  }
  if (deopt->kind != DEOPT_INVALIDATED) words_add_place(out, story->location);
  if (*deopt->reason) text_printf(out, " (%s)", deopt->reason);
  if (deopt->expected) text_printf(out, ": it expected %s", deopt->expected);
  if (deopt->actual)
    text_printf(out, deopt->expected ? " and met %s" : ": it met %s", deopt->actual);
  text_add_char(out, '.');
  if (story->repeats >= DEOPT_LOOP_REPEATS)
    text_printf(out,
                " This is a loop: the function was optimized and thrown away %d times for this.",
                story->repeats);
}

// The first whose words are in the reason applies. V8's reasons are ours where they mean the same.
static const struct {
  const char *words, *advice;
} ADVICE[] = {
    {"call target", "Another function was called here than before. Call one function from each hot "
                    "site, and do not make a new closure or reassign the function for each use."},
    {"feedback cell", "Another function was called here than before. Call one function from each "
                      "hot site."},
    {"map", "Give the objects that come here one shape: make them with one constructor or literal, "
            "which sets every property, in the same order, and delete none."},
    {"shape", "Give the objects that come here one shape: make them with one constructor or "
              "literal, which sets every property, in the same order, and delete none."},
    {"overflow", "An integer outgrew 32 bits. If it is meant to wrap, use `| 0` or Math.imul; if "
                 "not, this happens once and the code then uses doubles."},
    {"minus zero", "An integer operation gave -0. Add `| 0` if the sign does not matter."},
    {"division by zero", "Test for a zero divisor before dividing integers."},
    {"precision", "A value that had always been an integer was a fraction or too large. Round it "
                  "with `| 0` or Math.trunc, or let it be fractional from the start."},
    {"Smi",
     "A value that had always been a small integer was something else. Keep each variable, "
     "field and array to one kind of value, and start a field that will hold fractions with one."},
    {"bounds", "An index was outside the array. Check it first, rather than reading past the end "
               "and testing for undefined."},
    {"hole", "An array had a missing element. Fill arrays in order, or with fill(), and do not "
             "delete their elements."},
    {"name",
     "A computed property access met another key than before. For keys that vary, use a Map."},
    {"not a", "A value had another type than ever before. Keep each variable, parameter and field "
              "to one type, or give each type a function of its own."},
    {"instance type", "A value had another type than ever before. Keep each variable, parameter "
                      "and field to one type."},
};

static const char *advice_for(const TraceDeopt *deopt) {
  if (deopt->kind == DEOPT_SOFT)
    return "This is harmless once. If it keeps happening, let every path run while the program "
           "warms up, or move rare paths into functions of their own.";
  if (strstr(deopt->reason, "second closure"))
    return "This happens once: the code was specialized to the function's only closure. A function "
           "that is made once, outside its caller, keeps that advantage.";
  if (deopt->kind != DEOPT_EAGER)
    return "Finish setting up prototypes, globals and object shapes before the hot code runs, and "
           "leave them alone afterwards.";
  for (size_t i = 0; i < COUNT_OF(ADVICE); i++)
    if (strstr(deopt->reason, ADVICE[i].words)) return ADVICE[i].advice;
  return "Keep the values that come here of the kind that they were while the program warmed up.";
}

void deopt_add_advice(Text *out, const DeoptStory *story) {
  text_add(out, advice_for(story->deopt));
}

void polymorphism_add_explanation(Text *out, const TracePolymorphism *site) {
  int64_t count = *site->shapes != 0;
  for (const char *c = site->shapes; *c; c++) count += *c == '\n';
  bool call = strcmp(site->kind, "call") == 0;
  text_printf(out, "This %s ", call ? "call" : "access");
  if (site->megamorphic)
    return text_add(out, call ? "has had too many targets for any to be inlined."
                              : "has met too many shapes to check for, so it looks the property up "
                                "each time. Give the objects fewer shapes.");
  text_add(out, call ? "has had " : "has met ");
  words_add_count(out, count, call ? "target" : "shape");
  text_add(out, ", so optimized code tests for each in turn.");
}
