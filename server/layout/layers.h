// Layered placement and edge routing, for both views.
//
// The caller puts items in ranks, links them downwards, and says in what order they get their
// places. Items joined by straight links form a column. Each column, and each link that passes a
// rank, takes the leftmost room that is free. Nothing is optimized over the whole picture, so the
// work is close to linear and a change in one place moves little elsewhere.
#pragma once

#include "layout/drawing.h"

#define NO_INDEX UINT32_MAX

typedef struct {
  Rect rect; // the caller gives the size
  uint32_t rank;
  uint32_t box;    // in the drawing
  uint32_t beside; // it goes at least `indent` to the right of this item's left side
  int32_t indent;

  uint32_t band;         // the innermost that holds it
  uint32_t above, below; // its straight links
  uint32_t first_link;   // of the others
  bool placed;
} Item;

// Where a link runs sideways: in the channel below its source, and in that above its target.
enum { TURN_OUT, TURN_IN, TURN_COUNT };

typedef struct {
  uint32_t from, to;
  int32_t from_port, to_port; // from the item's left side
  EdgeKind kind;
  bool strong;

  bool back;
  uint32_t next_link[TURN_COUNT]; // of `from` and of `to`
  int32_t lane;                   // the x at which it passes the ranks between
  uint32_t track[TURN_COUNT];
} Link;

// A loop: ranks that hold nothing else, with a frame around them.
typedef struct {
  int32_t id;
  uint32_t first_rank, last_rank, outer, depth;
  int32_t lane;        // of its back links
  uint32_t inner_ends; // how many bands within it end at its last rank
  Rect rect;
} Band;

typedef struct {
  Arena *arena;
  int32_t item_gap, rank_gap;
  VECTOR(Item) items;
  VECTOR(Link) links;
  VECTOR(Band) bands; // outer ones first
  VECTOR(uint32_t) order;
  uint32_t rank_count, lowest_free_rank, open_band;
} Layers;

Layers layers_new(Arena *arena, int32_t item_gap, int32_t rank_gap);

// The item's rank is `rank`, or the first after it that bands allow.
uint32_t layers_add_item(Layers *layers, uint32_t rank);
// Items added between these two are in the band.
void layers_open_band(Layers *layers, int32_t id);
void layers_close_band(Layers *layers);

// Whether a link can be drawn: downwards, or back to the top of a band from within it.
bool layers_can_link(const Layers *layers, uint32_t from, uint32_t to);
// A `straight` link puts its ends in one column, unless one of them has such a link already.
void layers_link(Layers *layers, Link link, bool straight);
// Every item must be queued once, after the one that it goes beside.
static inline void layers_queue(Layers *layers, uint32_t item) {
  VECTOR_PUSH(&layers->order, item);
}

// Gives items and lanes their x.
void layers_place(Layers *layers);
// Gives items their y and their boxes their places, and adds wires and frames to the drawing.
void layers_route(Layers *layers, Drawing *drawing);

enum { BAND_PADDING = 10, BAND_MARGIN = 24, LANE_GAP = 5 };

static inline int32_t link_start(const Layers *layers, const Link *link) {
  return layers->items.items[link->from].rect.x + link->from_port;
}
static inline int32_t link_end(const Layers *layers, const Link *link) {
  return layers->items.items[link->to].rect.x + link->to_port;
}
