// Tells the recorder of edits. Only graph.c calls these, and only while recording.
#pragma once

#include "ir/graph.h"

void record_added(const Node *node);
void record_operator(const Node *node);
void record_inputs(const Node *node);
void record_type(const Node *node);
void record_position(const Node *node);
