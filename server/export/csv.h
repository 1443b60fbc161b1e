// CSV as RFC 4180 has it, with text that a spreadsheet will not take for a formula.
#pragma once

#include "export/answer.h"

// Turns an answer that is a list of objects, or has one as its `member`, into a table. `columns`
// are parted by spaces.
void answer_to_csv(Answer *answer, const char *member, const char *columns);
