// What a node's box says, and its colours. Both views put the same phrases together.
#pragma once

#include "layout/label.h"
#include "layout/scene.h"

typedef struct {
  const Scene *scene;
  Drawing *drawing;
  Text scratch;
} Writer;

// The lower bounds of the heat scale's steps, from INK_HEAT_1 on. The first is "more than 0".
extern const double HEAT_STEPS[INK_HEAT_5 - INK_HEAT_0];
Ink heat_ink(double frequency);
Ink body_ink(int32_t inlining);

// Starts a node's label, in ink that can be read on the node's fill.
Label wording_begin(const Writer *writer, const TraceNode *node);
Box wording_box(const Writer *writer, const TraceNode *node, BoxKind kind, const Label *label);

// "#12 LoadField x", with the operator at `column` or later.
void wording_title(Writer *writer, Label *label, const TraceNode *node, uint32_t column);
// "leaf ×6 over-budget". It also serves a collapsed body.
bool wording_has_call(const Writer *writer, const TraceNode *node);
void wording_call(Writer *writer, Label *label, const TraceNode *node);
// "#12", or the value of a folded constant.
void wording_input(Writer *writer, Label *label, Input input);
bool wording_has_type(const Writer *writer, const TraceNode *node);
void wording_type(Label *label, const TraceNode *node);
// Names the node's inlined body at the end of the line, unless `previous` is that body.
void wording_body_tab(Writer *writer, Label *label, const TraceNode *node, int32_t previous);
