// Stacks the ranks and routes the links. A link runs sideways only in the channel between two
// ranks, on a track of its own, so it never crosses an item.
#include "layout/layers.h"

enum {
  TRACK_GAP = 6,
  MOST_TRACKS = 24,
  MOST_RIVALS = 64, // how many earlier turns a turn is compared with
  BACK_TAIL = 10,   // how far below its rank a back link turns
  BACK_HEAD = 16,   // and how far above its target
  ARROW_ROOM = 4,
};

typedef struct {
  int32_t top, height, left, right;
  int32_t first_track; // the y of the channel below
  uint32_t tracks, band_ends;
  bool opens_band, has_back_tail, used;
} Rank;

typedef struct {
  uint32_t channel; // the rank above it
  int32_t from, to;
  EdgeKind kind;
  uint32_t *track;
} Turn;

// ---- Tracks ----

// In this order, turns that go the same way do not cross.
static int compare_turns(const void *left, const void *right) {
  const Turn *a = left, *b = right;
  if (a->channel != b->channel) return a->channel < b->channel ? -1 : 1;
  bool leftward = a->to < a->from;
  if (leftward != (b->to < b->from)) return leftward ? 1 : -1;
  int order = a->from != b->from ? a->from - b->from : a->to - b->to;
  return leftward ? order : -order;
}

static bool turns_overlap(const Turn *a, const Turn *b) {
  return MIN(a->from, a->to) <= MAX(b->from, b->to) + TRACK_GAP &&
         MIN(b->from, b->to) <= MAX(a->from, a->to) + TRACK_GAP;
}

// Turns that share an end share a track.
static uint32_t choose_track(const Turn *turn, const Turn *first) {
  uint32_t track = 0;
  for (const Turn *rival = turn; rival-- > first && rival->channel == turn->channel;) {
    if (turn - rival > MOST_RIVALS) break;
    bool joined = rival->kind == turn->kind && (rival->from == turn->from || rival->to == turn->to);
    if (turns_overlap(turn, rival)) track = MAX(track, *rival->track + !joined);
  }
  return track % MOST_TRACKS;
}

static void assign_tracks(Layers *layers, Rank *ranks) {
  VECTOR(Turn) turns = {.arena = layers->arena};
  VECTOR_EACH (link, &layers->links) {
    uint32_t from = layers->items.items[link->from].rank, to = layers->items.items[link->to].rank;
    ranks[from].has_back_tail |= link->back;
    if (link->back) continue;
    int32_t start = link_start(layers, link), end = link_end(layers, link);
    if (start != link->lane)
      VECTOR_PUSH(&turns, (Turn){from, start, link->lane, link->kind, &link->track[TURN_OUT]});
    if (end != link->lane)
      VECTOR_PUSH(&turns, (Turn){to - 1, link->lane, end, link->kind, &link->track[TURN_IN]});
  }
  if (turns.count) qsort(turns.items, turns.count, sizeof(Turn), compare_turns);
  VECTOR_EACH (turn, &turns) {
    *turn->track = choose_track(turn, turns.items);
    ranks[turn->channel].tracks = MAX(ranks[turn->channel].tracks, *turn->track + 1);
  }
}

// ---- Ranks and bands ----

static void widen(Rank *rank, int32_t left, int32_t right) {
  rank->left = rank->used ? MIN(rank->left, left) : left;
  rank->right = rank->used ? MAX(rank->right, right) : right;
  rank->used = true;
}

static void measure_ranks(const Layers *layers, Rank *ranks) {
  VECTOR_EACH (item, &layers->items) {
    widen(&ranks[item->rank], item->rect.x, item->rect.x + item->rect.width);
    ranks[item->rank].height = MAX(ranks[item->rank].height, item->rect.height);
  }
  VECTOR_EACH (link, &layers->links) {
    const Item *from = &layers->items.items[link->from], *to = &layers->items.items[link->to];
    if (!link->back && from->band == to->band) widen(&ranks[to->rank], link->lane, link->lane);
  }
}

// Inner bands come first, and each widens its first rank for the band around it.
static void measure_band(Band *band, Rank *ranks) {
  Rank *first = &ranks[band->first_rank];
  for (const Rank *rank = first; rank <= &ranks[band->last_rank]; rank++)
    if (rank->used) widen(first, rank->left, rank->right);
  band->lane = first->left - (BAND_MARGIN - BAND_PADDING);
  widen(first, first->left - BAND_MARGIN, first->right + BAND_PADDING);
  band->rect.x = first->left;
  band->rect.width = first->right - first->left;
  band->inner_ends = ranks[band->last_rank].band_ends++;
  first->opens_band = true;
}

static int32_t below_rank(const Rank *rank, uint32_t band_ends) {
  return rank->top + rank->height + rank->has_back_tail * BACK_TAIL + band_ends * BAND_PADDING;
}

// The gap has room for two tracks, so most changes to the links move nothing.
static void stack_ranks(const Layers *layers, Rank *ranks) {
  int32_t y = 0;
  for (Rank *rank = ranks; rank < ranks + layers->rank_count; rank++) {
    rank->top = y + rank->opens_band * (BACK_HEAD + BAND_PADDING);
    y = below_rank(rank, rank->band_ends);
    int32_t used = ((int32_t)MAX(rank->tracks, 1) - 1) * TRACK_GAP;
    int32_t gap = layers->rank_gap + MAX(used - TRACK_GAP, 0);
    rank->first_track = y + (gap - ARROW_ROOM - used) / 2;
    y += gap;
  }
}

static void add_frame(Band *band, const Rank *ranks, Drawing *drawing) {
  band->rect.y = ranks[band->first_rank].top - BACK_HEAD - BAND_PADDING;
  band->rect.height = below_rank(&ranks[band->last_rank], band->inner_ends + 1) - band->rect.y;
  Ink fill = band->depth % 2 ? INK_LOOP_PAPER : INK_INNER_LOOP_PAPER;
  VECTOR_PUSH(&drawing->boxes,
              (Box){BOX_LOOP, band->id, band->rect, fill, .border = INK_LOOP_BORDER});
}

// ---- Wires ----

static void add_turn(Drawing *drawing, int32_t from, int32_t to, int32_t y) {
  if (from == to) return;
  VECTOR_PUSH(&drawing->points, (Point){from, y});
  VECTOR_PUSH(&drawing->points, (Point){to, y});
}

static void add_wire(const Layers *layers, const Link *link, const Rank *ranks, Drawing *drawing) {
  const Item *from = &layers->items.items[link->from], *to = &layers->items.items[link->to];
  const Rank *source = &ranks[from->rank];
  int32_t start = link_start(layers, link), end = link_end(layers, link);
  uint32_t first = drawing->points.count;
  VECTOR_PUSH(&drawing->points, (Point){start, from->rect.y + from->rect.height});
  if (link->back) {
    int32_t lane = layers->bands.items[to->band].lane;
    add_turn(drawing, start, lane, source->top + source->height + BACK_TAIL);
    add_turn(drawing, lane, end, to->rect.y - BACK_HEAD);
  } else {
    add_turn(drawing, start, link->lane, source->first_track + link->track[TURN_OUT] * TRACK_GAP);
    add_turn(drawing, link->lane, end,
             ranks[to->rank - 1].first_track + link->track[TURN_IN] * TRACK_GAP);
  }
  VECTOR_PUSH(&drawing->points, (Point){end, to->rect.y});
  VECTOR_PUSH(&drawing->wires,
              (Wire){from->box, to->box, link->kind, link->strong, {first, drawing->points.count}});
}

void layers_route(Layers *layers, Drawing *drawing) {
  Rank *ranks = ARENA_ARRAY(layers->arena, Rank, layers->rank_count);
  assign_tracks(layers, ranks);
  measure_ranks(layers, ranks);
  for (uint32_t i = layers->bands.count; i-- > 0;) measure_band(&layers->bands.items[i], ranks);
  stack_ranks(layers, ranks);
  VECTOR_EACH (item, &layers->items) {
    item->rect.y = ranks[item->rank].top;
    drawing->boxes.items[item->box].rect = item->rect;
  }
  VECTOR_EACH (band, &layers->bands) add_frame(band, ranks, drawing);
  VECTOR_EACH (link, &layers->links) add_wire(layers, link, ranks, drawing);
}
