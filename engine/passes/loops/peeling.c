// Loop peeling. The first iteration of an innermost loop is copied in front of it. What that copy
// checks and loads, the loop need not, and nothing runs that would not have run anyway. It costs
// more code than moving invariants does, so it is for the loops where that has failed.
#include "passes/passes.h"
#include "passes/reducers.h"

// In nodes. The second bounds the growth of a graph with many loops.
enum { LARGEST_PEELED_LOOP = 1000, PEELING_BUDGET = 4000 };

typedef struct {
  Graph *graph;
  Node *loop;
  // The loop, its phis, and all that both depends on those and leads to a back edge or an exit.
  NodeVector members;
  NodeVector exits; // LoopExit, LoopExitValue and LoopExitEffect
  NodeVector ends;  // the members that leave the function
  Map copies;       // of each member, by id; NULL until it is made
} Peeler;

static bool is_member(const Peeler *self, const Node *node) {
  return map_find(&self->copies, node->id) != NULL;
}

static bool is_exit_mark(const Node *node) {
  return node->opcode >= OP_LoopExit && node->opcode <= OP_LoopExitEffect;
}

static bool is_mark_on(const Node *node, const Node *exit) {
  return is_exit_mark(node) && node->opcode != OP_LoopExit && node_control(node) == exit;
}

static bool is_header(const Peeler *self, const Node *node) {
  return node == self->loop || (node_is_phi(node) && node_control(node) == self->loop);
}

static bool leaves_this_loop(const Peeler *self, const Node *mark) {
  const Node *exit = mark->opcode == OP_LoopExit ? mark : node_control(mark);
  return exit->opcode == OP_LoopExit && node_input(exit, 1) == self->loop;
}

// ---- Finding the members ----

static void add_member(Peeler *self, Node *node) {
  map_insert(&self->copies, node->id);
  VECTOR_PUSH(&self->members, node);
}

// Takes in everything that depends on the header, up to the exit marks and End. Returns false on
// meeting another loop, or too many nodes.
static bool collect_dependents(Peeler *self, uint32_t limit) {
  add_member(self, self->loop);
  for (uint32_t i = 0; i < self->members.count; i++) {
    Node *member = self->members.items[i];
    EACH_USE (use, member) {
      Node *user = use->user;
      if (is_exit_mark(member) && !is_mark_on(user, member)) continue;
      if (user->opcode == OP_End) VECTOR_PUSH(&self->ends, member);
      if (user->opcode == OP_End || user->opcode == OP_Terminate || is_member(self, user)) continue;
      if (user->opcode == OP_Loop || self->members.count == limit) return false;
      add_member(self, user);
    }
  }
  return true;
}

static bool collect_exits(Peeler *self) {
  VECTOR_EACH (member, &self->members) {
    if (!is_exit_mark(*member)) continue;
    if (!leaves_this_loop(self, *member)) return false;
    VECTOR_PUSH(&self->exits, *member);
  }
  return true;
}

// If a path leaves without a mark, or a value does, code after the loop has been taken in. That
// shows as a member that is reached by control from outside.
static bool is_closed(const Peeler *self) {
  VECTOR_EACH (each, &self->members) {
    const Node *member = *each;
    if (member == self->loop || (is_exit_mark(member) && member->opcode != OP_LoopExit)) continue;
    for (uint32_t i = member->first_control; i < member->input_count; i++) {
      const Node *control = node_input(member, i);
      if (!is_member(self, control) || control->opcode == OP_LoopExit) return false;
    }
  }
  return true;
}

static bool has_invariant_inputs(const Peeler *self, const Node *node) {
  for (uint32_t i = 0; i < node->value_count; i++)
    if (is_member(self, node_input(node, i))) return false;
  return node->value_count > 0;
}

// A loop that calls out forgets what it knew of memory at each call, and is slow anyway.
static bool is_worth_peeling(const Peeler *self) {
  bool gains = false;
  VECTOR_EACH (each, &self->members) {
    const Node *member = *each;
    if (node_has(member, MAY_CALL)) return false;
    gains |= node_has(member, EFFECT_OUT) && has_invariant_inputs(self, member);
    // A phi that starts with a value of unknown type could not be unboxed.
    gains |= member->opcode == OP_Phi && is_header(self, member) &&
             !type_is(node_input(member, 0)->type, TYPE_NUMBER) &&
             type_is(node_input(member, 1)->type, TYPE_NUMBER);
  }
  return gains;
}

// ---- Copying ----

static Node *copy_of(const Peeler *self, Node *node) {
  const MapValue *copy = map_find(&self->copies, node->id);
  return copy ? copy->pointer : node;
}

static void copy_body(Peeler *self) {
  VECTOR_EACH (each, &self->members) {
    Node *node = *each;
    map_find(&self->copies, node->id)->pointer = is_header(self, node) ? node_input(node, 0)
                                                 : is_exit_mark(node)
                                                     ? node
                                                     : graph_clone(self->graph, node);
  }
  VECTOR_EACH (each, &self->members) {
    Node *node = *each;
    if (is_header(self, node) || is_exit_mark(node)) continue;
    for (uint32_t i = 0; i < node->input_count; i++)
      graph_set_input(self->graph, copy_of(self, node), i, copy_of(self, node_input(node, i)));
  }
}

static void join_exit(Peeler *self, Node *mark) {
  Node *inside = node_input(mark, 0), *peeled = copy_of(self, inside);
  if (mark->opcode == OP_LoopExit) {
    graph_set_inputs(self->graph, mark, NODES(peeled, inside));
    graph_set_operator(self->graph, mark, OP_Merge, NO_PARAM);
  } else {
    graph_set_operator(self->graph, mark, mark->opcode == OP_LoopExitValue ? OP_Phi : OP_EffectPhi,
                       NO_PARAM);
    graph_insert_input(self->graph, mark, 0, peeled);
  }
}

static void peel(Peeler *self) {
  copy_body(self);
  VECTOR_EACH (mark, &self->exits) join_exit(self, *mark);
  VECTOR_EACH (end, &self->ends) graph_add_exit(self->graph, copy_of(self, *end));
  VECTOR_EACH (node, &self->members) {
    if (is_header(self, *node))
      graph_set_input(self->graph, *node, 0, copy_of(self, node_input(*node, 1)));
  }
  graph_step(self->graph, RULE_PeelLoop, self->loop);
}

static bool lacks_entry(const Node *loop) {
  const Node *effect_phi = node_projection(loop, OP_EffectPhi);
  return effect_phi && node_effect(effect_phi)->opcode != OP_LoopEntry;
}

void peel_loops(Graph *graph) {
  uint32_t count = graph_id_count(graph), budget = PEELING_BUDGET;
  for (uint32_t id = 0; id < count; id++) {
    Node *loop = graph->nodes.items[id];
    if (loop->opcode != OP_Loop || loop->removed || !lacks_entry(loop)) continue;
    Arena *arena = graph->arena;
    Peeler peeler = {graph, loop, {.arena = arena}, {.arena = arena}, {.arena = arena}, {0}};
    if (budget && collect_dependents(&peeler, MIN(budget, LARGEST_PEELED_LOOP)) &&
        collect_exits(&peeler) && is_closed(&peeler) && is_worth_peeling(&peeler)) {
      budget -= peeler.members.count;
      peel(&peeler);
    }
    map_free(&peeler.copies);
  }
  for (uint32_t id = 0; id < count; id++) {
    Node *exit = graph->nodes.items[id];
    if (exit->opcode != OP_LoopExit || exit->removed) continue;
    remove_loop_exit(graph, exit);
    graph_step(graph, RULE_RemoveLoopExit, exit);
  }
}
