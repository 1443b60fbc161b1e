// The part of rendering that runs in a worker.
#pragma once

#include "layout/drawing.h"
#include "layout/options.h"
#include "worker/worker.h"

typedef enum { FORMAT_SVG, FORMAT_PNG, FORMAT_PDF, FORMAT_DOT, FORMAT_COUNT } Format;

// Appends the input of graphviz_job.
void graphviz_pack_job(const Drawing *drawing, Theme theme, Format format, Text *job);
WorkerFunction graphviz_job;
void graphviz_load(void);
