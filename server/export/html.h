// One page that holds the viewer and the answers that it will ask for, and works from disk.
#pragma once

#include "export/answer.h"
#include "trace/sink.h"

// `query` chooses compilations by `function` and `compilation`. More than `most` are refused.
Answer html_page(Subject subject, Query query, uint32_t most, Progress *progress);
