// Set algebra on ranges of code points.
#include "regexp/code_set.h"

void code_set_add_all(CodeSet *set, const CodeSet *other) {
  VECTOR_EACH (range, other) VECTOR_PUSH(set, *range);
}

static int compare_ranges(const void *a, const void *b) {
  return (int)((const CodeRange *)a)->first - (int)((const CodeRange *)b)->first;
}

void code_set_normalize(CodeSet *set) {
  if (set->count < 2) return;
  qsort(set->items, set->count, sizeof *set->items, compare_ranges);
  CodeRange *kept = set->items;
  VECTOR_EACH (range, set) {
    if (range->first > kept->last + 1)
      *++kept = *range;
    else
      kept->last = MAX(kept->last, range->last);
  }
  set->count = (uint32_t)(kept - set->items) + 1;
}

void code_set_invert(CodeSet *set) {
  code_set_normalize(set);
  CodeSet gaps = {.arena = set->arena};
  uint32_t next = 0;
  VECTOR_EACH (range, set) {
    if (range->first > next) code_set_add(&gaps, next, range->first - 1);
    next = range->last + 1;
  }
  if (next <= CODE_POINT_MAX) code_set_add(&gaps, next, CODE_POINT_MAX);
  *set = gaps;
}

void code_set_subtract(CodeSet *set, const CodeSet *other) {
  code_set_invert(set);
  code_set_add_all(set, other);
  code_set_invert(set);
}

void code_set_intersect(CodeSet *set, const CodeSet *other) {
  CodeSet outside = {.arena = set->arena};
  code_set_add_all(&outside, other);
  code_set_invert(&outside);
  code_set_subtract(set, &outside);
}

bool code_ranges_contain(const CodeRange *ranges, uint32_t count, uint32_t code_point) {
  while (count) {
    const CodeRange *middle = ranges + count / 2;
    if (code_point < middle->first) {
      count /= 2;
    } else if (code_point > middle->last) {
      ranges = middle + 1;
      count -= count / 2 + 1;
    } else {
      return true;
    }
  }
  return false;
}
