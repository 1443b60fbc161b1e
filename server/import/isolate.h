// Joins the files and the log of one V8 isolate, and adds them to a trace.
#pragma once

#include "import/scripts.h"
#include "import/v8_log.h"

typedef VECTOR(Summary *) Summaries;

// Takes the summaries, which are in the order of their numbers. The log may be empty.
void isolate_add(Scripts *scripts, Summaries *summaries, const V8Log *log);

// deopts.c. The summaries begin with one for each of the log's compilations.
void isolate_add_deopts(Scripts *scripts, const Summaries *summaries, const V8Log *log);
