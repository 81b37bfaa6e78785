/* Reductions one after another, and the `origin` from which they can be had again. */
#ifndef REDUCE_CHAIN_H
#define REDUCE_CHAIN_H

#include "reduce/reduction.h"

enum { MAX_PATH = 8 };

typedef ARRAY(struct link *) chain;

/* By the shortest path to the type that `to` names. The last target has the source's name, and an
 * origin unless the options say otherwise. */
chain chain_compile(const struct request *request, const char *to);

/* ---- Solutions, in translate.c ---- */

/* Through all the links. Embedding gives null if there is no solution to be had. */
const void *chain_embed(chain links, const void *solution);
const void *chain_lift(chain links, const void *solution);

/* ---- Origins, in origin.c ---- */

void origin_add_step(const struct link *link, json_t *steps);

/* From a reduced problem's origin. Fails unless the problem is still what that gives. A game may
 * have gone on from there only if `may_have_moved`. */
chain chain_restore(struct scope *scope, struct problem reduced, bool may_have_moved);

/* The same, or no links at all: a puzzle whose origin is of no use is still a puzzle. */
chain chain_if_any(struct scope *scope, struct problem problem);

#endif
