/* The commands that work on any type through reductions. */
#ifndef REDUCE_COMMANDS_H
#define REDUCE_COMMANDS_H

#include "play/match.h"
#include "reduce/chain.h"

command_function reduce_command, embed_command, lift_command, solve_via;

/* The table, as lines for people or as JSON lines. */
void write_reductions(struct buffer *out, bool json);

/* What a position in play means for the problem that the chain starts from, if anything. */
void report_meaning(const struct request *request, chain links, const struct match *match);

/* What each link says of itself. */
struct explanation link_explain(struct scope *scope, const struct link *link);
void regions_to_json(struct scope *scope, region_array regions, json_t *list);
json_t *explanation_json(struct scope *scope, chain links);
void write_explanation(struct buffer *out, chain links, const char *prefix);

#endif
