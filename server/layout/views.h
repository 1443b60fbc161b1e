// The two views, and what they share.
#pragma once

#include "layout/layers.h"
#include "layout/wording.h"

void draw_blocks_view(Writer *writer);
void draw_nodes_view(Writer *writer);

// Calls `add_items` for each block in order, with a band open for each loop whose header
// `has_items`.
void view_add_blocks(const Flow *flow, Layers *layers, void *view,
                     bool (*has_items)(void *view, const Block *block),
                     void (*add_items)(void *view, const Block *block));

// The blocks in the order in which they get their places: the likeliest path first.
const Block **view_placement_order(const Flow *flow);

// The block that a column starting with this one goes beside: the branch or, after a loop, the
// loop's header, so that the path is back in its old column. May be NULL.
const Block *view_neighbour(const Block *block);

// Whether a control edge that goes down `span` ranks is drawn. Others are only named.
bool view_draws_jump(const Block *from, const Block *to, uint32_t span);
