// Builds the input of the layered layout, and places it from left to right.
#include "layout/layers.h"

// Room between two things that is narrower than a lane is of no use to anything.
enum { USELESS_ROOM = 2 * LANE_GAP, LONGEST_LINK = 2000, GRID = 8 };

Layers layers_new(Arena *arena, int32_t item_gap, int32_t rank_gap) {
  return (Layers){arena,
                  item_gap,
                  rank_gap,
                  .items.arena = arena,
                  .links.arena = arena,
                  .bands.arena = arena,
                  .order.arena = arena,
                  .open_band = NO_INDEX};
}

uint32_t layers_add_item(Layers *layers, uint32_t rank) {
  rank = MAX(rank, layers->lowest_free_rank);
  layers->rank_count = MAX(layers->rank_count, rank + 1);
  VECTOR_PUSH(&layers->items, (Item){.rank = rank,
                                     .beside = NO_INDEX,
                                     .band = layers->open_band,
                                     .above = NO_INDEX,
                                     .below = NO_INDEX,
                                     .first_link = NO_INDEX});
  return layers->items.count - 1;
}

static uint32_t band_depth(const Layers *layers, uint32_t band) {
  return band == NO_INDEX ? 0 : layers->bands.items[band].depth;
}

void layers_open_band(Layers *layers, int32_t id) {
  layers->lowest_free_rank = layers->rank_count;
  VECTOR_PUSH(&layers->bands, (Band){id, layers->rank_count, .outer = layers->open_band,
                                     .depth = band_depth(layers, layers->open_band) + 1});
  layers->open_band = layers->bands.count - 1;
}

void layers_close_band(Layers *layers) {
  Band *band = &layers->bands.items[layers->open_band];
  band->last_rank = layers->rank_count - 1;
  layers->lowest_free_rank = layers->rank_count;
  layers->open_band = band->outer;
}

bool layers_can_link(const Layers *layers, uint32_t from, uint32_t to) {
  const Item *source = &layers->items.items[from], *target = &layers->items.items[to];
  if (source->rank < target->rank) return target->rank - source->rank <= LONGEST_LINK;
  if (target->band == NO_INDEX) return false;
  const Band *band = &layers->bands.items[target->band];
  return target->rank == band->first_rank && source->rank <= band->last_rank;
}

void layers_link(Layers *layers, Link link, bool straight) {
  Item *from = &layers->items.items[link.from], *to = &layers->items.items[link.to];
  uint32_t index = layers->links.count;
  link.back = from->rank >= to->rank;
  if (!link.back && straight && from->below == NO_INDEX && to->above == NO_INDEX) {
    from->below = to->above = index;
  } else if (!link.back) {
    link.next_link[TURN_OUT] = from->first_link;
    link.next_link[TURN_IN] = to->first_link;
    from->first_link = to->first_link = index;
  }
  VECTOR_PUSH(&layers->links, link);
}

// ---- Free room ----

typedef struct {
  int32_t left, right;
} Extent;

// What is taken in one rank, from left to right.
typedef VECTOR(Extent) Occupancy;

// What a column or lane needs in one rank, measured from its x.
typedef struct {
  uint32_t rank;
  Extent extent;
} Need;

typedef struct {
  Layers *layers;
  Occupancy *taken; // by rank
  VECTOR(Need) needs;
} Placer;

static uint32_t first_ending_after(const Occupancy *taken, int32_t x) {
  uint32_t low = 0, high = taken->count;
  while (low < high) {
    uint32_t middle = (low + high) / 2;
    if (taken->items[middle].right > x)
      high = middle;
    else
      low = middle + 1;
  }
  return low;
}

static void take(Occupancy *taken, Extent extent) {
  uint32_t first = first_ending_after(taken, extent.left - USELESS_ROOM), end = first;
  for (; end < taken->count && taken->items[end].left < extent.right + USELESS_ROOM; end++)
    extent = (Extent){MIN(extent.left, taken->items[end].left),
                      MAX(extent.right, taken->items[end].right)};
  VECTOR_RESERVE(taken, taken->count + 1);
  memmove(taken->items + first + 1, taken->items + end, (taken->count - end) * sizeof extent);
  taken->count += 1 - (end - first);
  taken->items[first] = extent;
}

static int32_t round_up(int32_t x, int32_t grid) { return (x + grid - 1) / grid * grid; }

// The nearest x from here at which all the needs are met. A negative step looks to the left.
static int32_t find_room(const Placer *placer, int32_t x, int32_t step) {
  uint32_t count = placer->needs.count;
  for (uint32_t i = 0, met = 0; met < count;) {
    const Need *need = &placer->needs.items[i];
    const Occupancy *taken = &placer->taken[need->rank];
    uint32_t next = first_ending_after(taken, x + need->extent.left);
    if (next < taken->count && taken->items[next].left < x + need->extent.right) {
      x = step < 0 ? taken->items[next].left - need->extent.right
                   : round_up(taken->items[next].right - need->extent.left, step);
      met = 0;
    } else {
      met++;
      i = (i + 1) % count;
    }
  }
  return x;
}

static void take_room(Placer *placer, int32_t x) {
  VECTOR_EACH (need, &placer->needs) {
    take(&placer->taken[need->rank], (Extent){x + need->extent.left, x + need->extent.right});
  }
  placer->needs.count = 0;
}

// ---- Columns and lanes ----

static void need_lane(Placer *placer, const Link *link, int32_t offset) {
  const Item *items = placer->layers->items.items;
  for (uint32_t rank = items[link->from].rank + 1; rank < items[link->to].rank; rank++)
    VECTOR_PUSH(&placer->needs, (Need){rank, {offset - LANE_GAP, offset + LANE_GAP}});
}

// The lane that needs the shortest turns, and of those the one straight down from the source.
// Control keeps to the right, where it crosses no branch, and back links have the far left.
static int32_t choose_lane(const Placer *placer, const Link *link) {
  int32_t start = link_start(placer->layers, link), end = link_end(placer->layers, link);
  if (!placer->needs.count) return end;
  if (find_room(placer, start, 1) == start) return start;
  if (find_room(placer, end, 1) == end) return end;
  int32_t low = MIN(start, end), high = MAX(start, end);
  int32_t right = find_room(placer, low, 1), left = find_room(placer, low, -1);
  return link->kind != EDGE_CONTROL && left > 0 && low - left < right - high ? left : right;
}

static void place_lane(Placer *placer, Link *link) {
  need_lane(placer, link, 0);
  link->lane = choose_lane(placer, link);
  take_room(placer, link->lane);
}

static void place_lanes_of(Placer *placer, uint32_t item) {
  Layers *layers = placer->layers;
  layers->items.items[item].placed = true;
  for (uint32_t next = layers->items.items[item].first_link; next != NO_INDEX;) {
    Link *link = &layers->links.items[next];
    bool outgoing = link->from == item;
    if (layers->items.items[outgoing ? link->to : link->from].placed) place_lane(placer, link);
    next = link->next_link[outgoing ? TURN_OUT : TURN_IN];
  }
}

static uint32_t next_in_column(const Layers *layers, uint32_t item) {
  uint32_t link = layers->items.items[item].below;
  return link == NO_INDEX ? NO_INDEX : layers->links.items[link].to;
}

// A band's frame and back lane lie left of its first rank's items.
static void need_column(Placer *placer, uint32_t top) {
  const Layers *layers = placer->layers;
  int32_t gap = layers->item_gap / 2;
  for (uint32_t i = top; i != NO_INDEX; i = next_in_column(layers, i)) {
    const Item *item = &layers->items.items[i];
    bool opens = item->band != NO_INDEX && layers->bands.items[item->band].first_rank == item->rank;
    int32_t margin = opens ? BAND_MARGIN * (int32_t)band_depth(layers, item->band) : 0;
    VECTOR_PUSH(&placer->needs, (Need){item->rank, {-gap - margin, item->rect.width + gap}});
    if (item->below == NO_INDEX) continue;
    const Link *link = &layers->links.items[item->below];
    need_lane(placer, link, link->from_port);
  }
}

static void place_column(Placer *placer, uint32_t top) {
  Layers *layers = placer->layers;
  Item *items = layers->items.items;
  const Item *first = &items[top];
  int32_t x = first->indent + (first->beside == NO_INDEX ? 0 : items[first->beside].rect.x);
  while (items[top].above != NO_INDEX) top = layers->links.items[items[top].above].from;
  need_column(placer, top);
  x = find_room(placer, x, GRID);
  take_room(placer, x);
  for (uint32_t i = top; i != NO_INDEX; i = next_in_column(layers, i)) {
    items[i].rect.x = x;
    if (items[i].below == NO_INDEX) continue;
    Link *link = &layers->links.items[items[i].below];
    link->lane = x + link->from_port;
  }
  for (uint32_t i = top; i != NO_INDEX; i = next_in_column(layers, i)) place_lanes_of(placer, i);
}

void layers_place(Layers *layers) {
  Placer placer = {layers, ARENA_ARRAY(layers->arena, Occupancy, layers->rank_count),
                   .needs.arena = layers->arena};
  for (uint32_t rank = 0; rank < layers->rank_count; rank++)
    placer.taken[rank].arena = layers->arena;
  VECTOR_EACH (item, &layers->order) {
    if (!layers->items.items[*item].placed) place_column(&placer, *item);
  }
}
