// The phrases of node labels.
#include "layout/wording.h"

#include "layout/abbreviate.h"

#include <float.h>
#include <math.h>

// In columns. The viewer shows the whole text of the selected node.
enum {
  LONGEST_OPCODE = 44,
  LONGEST_PARAMETERS = 26,
  LONGEST_CONSTANT = 18,
  LONGEST_CALLEES = 34,
  LONGEST_TYPE = 30,
  LONGEST_TAB = 30
};

const double HEAT_STEPS[] = {DBL_MIN, 0.1, 1, 10, 100};

Ink heat_ink(double frequency) {
  Ink ink = INK_HEAT_0;
  for (size_t i = 0; i < COUNT_OF(HEAT_STEPS); i++) ink += frequency >= HEAT_STEPS[i];
  return ink;
}

Ink body_ink(int32_t inlining) {
  return INK_BODY_0 + (inlining - 1) % (INK_BODY_4 - INK_BODY_0 + 1);
}

static const TraceInlining *body_of(const Scene *scene, const TraceNode *node) {
  int32_t id = scene->inlining[node->id];
  return id ? trace_inlining(scene->compilation, id) : NULL;
}

// The call that the node is or, for a collapsed body, that the body replaced. May be NULL.
static const TraceCall *call_of(const Scene *scene, const TraceNode *node) {
  int32_t site = scene->group_of[node->id] ? body_of(scene, node)->site : node->site;
  return trace_call(scene->compilation, site);
}

static double frequency_of(const Scene *scene, const TraceNode *node) {
  const TraceCall *call = call_of(scene, node);
  if (!scene->group_of[node->id] && !isnan(node->frequency)) return node->frequency;
  return call ? call->frequency : NAN;
}

bool wording_has_call(const Writer *writer, const TraceNode *node) {
  return call_of(writer->scene, node) || !isnan(frequency_of(writer->scene, node));
}

Label wording_begin(const Writer *writer, const TraceNode *node) {
  Label label = label_begin(writer->drawing);
  if (wording_has_call(writer, node))
    label.only_ink = INK_ON_HEAT;
  else if (!node->live)
    label.only_ink = INK_FAINT;
  return label;
}

static bool is_guard(const TraceNode *node) {
  if (node_is(node, "Checkpoint")) return false;
  return strncmp(node->opcode, "Check", 5) == 0 || strncmp(node->opcode, "Deoptimize", 10) == 0;
}

static Ink opcode_ink(const TraceNode *node) {
  if (is_guard(node)) return INK_GUARD;
  if (node->control) return INK_CONTROL;
  return node->input_counts[EDGE_EFFECT] ? INK_EFFECT : INK_TEXT;
}

static Ink fill_of(const Writer *writer, const TraceNode *node, BoxKind kind) {
  const Scene *scene = writer->scene;
  int32_t body = scene->inlining[node->id];
  if (wording_has_call(writer, node)) return heat_ink(frequency_of(scene, node));
  if (body) return body_ink(body);
  if (kind == BOX_ROW) return INK_NONE;
  return scene->flow->block_of[node->id]->cold ? INK_COLD_PAPER : INK_PAPER;
}

Box wording_box(const Writer *writer, const TraceNode *node, BoxKind kind, const Label *label) {
  const Scene *scene = writer->scene;
  bool collapsed = scene->group_of[node->id];
  Ink border = node->control && !collapsed ? INK_CONTROL : INK_BORDER;
  return (Box){kind,
               node->id,
               .fill = fill_of(writer, node, kind),
               .border = kind == BOX_ROW ? INK_NONE : border,
               .runs = label->runs,
               .inlining = scene->inlining[node->id],
               .collapsed = collapsed,
               .dashed = !node->live};
}

static void add_parameters(Writer *writer, Label *label, const TraceNode *node) {
  abbreviate_parameters(node->parameters, &writer->scratch);
  if (!writer->scratch.length) return;
  label_space(label);
  label_add_clipped(label, INK_FAINT, writer->scratch.chars, LONGEST_PARAMETERS);
}

void wording_title(Writer *writer, Label *label, const TraceNode *node, uint32_t column) {
  const Group *group = writer->scene->group_of[node->id];
  if (group) {
    label_add_number(label, INK_GROUP, "▸ ", group->size);
    label_add(label, INK_GROUP, group->size == 1 ? " node" : " nodes");
    return;
  }
  label_add_number(label, INK_FAINT, "#", node->id);
  label_pad(label, MAX(column, label->column + 1));
  label_add_clipped(label, opcode_ink(node), node->opcode, LONGEST_OPCODE);
  if (!wording_has_call(writer, node)) add_parameters(writer, label, node);
}

static void add_frequency(Text *text, double frequency) {
  if (isnan(frequency))
    text_add(text, "×?");
  else
    text_printf(text, frequency >= 100 && frequency < 1e7 ? "×%.0f" : "×%.3g", frequency);
}

static void add_callees(Writer *writer, Label *label, const TraceNode *node) {
  const Scene *scene = writer->scene;
  const TraceCall *call = call_of(scene, node);
  Text *names = &writer->scratch;
  text_clear(names);
  if (scene->group_of[node->id]) {
    text_add(names, trace_function_name(scene->trace, body_of(scene, node)->function));
  } else {
    for (uint32_t i = 0; call && i < call->targets.count; i++) {
      const char *name = call->targets.items[i].name;
      text_printf(names, "%s%s", i ? " | " : "", name && *name ? name : "(anonymous)");
    }
  }
  if (!names->length) return;
  label_add_clipped(label, INK_TEXT, names->chars, LONGEST_CALLEES);
  label_space(label);
}

void wording_call(Writer *writer, Label *label, const TraceNode *node) {
  const TraceCall *call = call_of(writer->scene, node);
  add_callees(writer, label, node);
  text_clear(&writer->scratch);
  add_frequency(&writer->scratch, frequency_of(writer->scene, node));
  // A call that stands beside its own inlined bodies serves the targets that were not inlined.
  if (call && map_find(&writer->scene->inlined_sites, call->id) &&
      !writer->scene->group_of[node->id])
    text_add(&writer->scratch, " partly inlined");
  else if (call && call->verdict != VERDICT_UNKNOWN)
    text_printf(&writer->scratch, " %s", trace_verdict_code(call->verdict));
  label_add(label, INK_TEXT, writer->scratch.chars);
}

void wording_input(Writer *writer, Label *label, Input input) {
  if (writer->scene->visibility[input.node->id] == NODE_FOLDED) {
    abbreviate_parameters(input.node->parameters, &writer->scratch);
    if (writer->scratch.length) {
      label_add_clipped(label, INK_CONSTANT, writer->scratch.chars, LONGEST_CONSTANT);
      return;
    }
  }
  label_add_number(label, edge_ink(input.kind), "#", input.node->id);
}

bool wording_has_type(const Writer *writer, const TraceNode *node) {
  const Scene *scene = writer->scene;
  return scene->options->show[SHOW_TYPES] && node->type && !scene->group_of[node->id];
}

void wording_type(Label *label, const TraceNode *node) {
  label_add(label, INK_TYPE, ": ");
  label_add_clipped(label, INK_TYPE, node->type, LONGEST_TYPE);
}

void wording_body_tab(Writer *writer, Label *label, const TraceNode *node, int32_t previous) {
  const Scene *scene = writer->scene;
  const TraceInlining *body = body_of(scene, node);
  if (!body || body->id == previous || scene->group_of[node->id]) return;
  text_clear(&writer->scratch);
  text_printf(&writer->scratch, "▾ %s", trace_function_name(scene->trace, body->function));
  label_add_flush_right(label, INK_GROUP, writer->scratch.chars, LONGEST_TAB);
}
