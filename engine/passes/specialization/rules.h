// The rules of specialization and of creation lowering, each for one or two operators.
#pragma once

#include "ir/reducer.h"

// Inlining can reveal an object's shape, so accesses that gain nothing by going first wait for it.
typedef enum { BEFORE_INLINING, AFTER_INLINING } Stage;

// variables.c
Node *specialize_global_load(Reducer *self, Node *node);
Node *specialize_global_store(Reducer *self, Node *node);
Node *specialize_context_access(Reducer *self, Node *node);
Node *lower_context_access(Reducer *self, Node *node);

// named_access.c
Node *specialize_named_access(Reducer *self, Node *node, Stage stage);
Node *lower_for_in_key(Reducer *self, Node *node);
Node *specialize_super_load(Reducer *self, Node *node);
Node *lower_super_load(Reducer *self, Node *node);

// element_access.c
Node *specialize_keyed_access(Reducer *self, Node *node, Stage stage);
Node *lower_in_operator(Reducer *self, Node *node);

// prototypes.c
Node *specialize_prototype_load(Reducer *self, Node *node);
Node *lower_prototype_load(Reducer *self, Node *node);
Node *specialize_instance_of(Reducer *self, Node *node);

// creation.c
Node *lower_literal(Reducer *self, Node *node);
Node *lower_closure(Reducer *self, Node *node);
Node *lower_context(Reducer *self, Node *node);

// arguments.c
Node *fold_arguments_load(Reducer *self, Node *node);
Node *lower_arguments(Reducer *self, Node *node);
