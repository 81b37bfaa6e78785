/* The hooks of RUSH_RULES that slide the cars, which a tile's rules use too. */
#ifndef RUSH_RULES_H
#define RUSH_RULES_H

#include "framework/rules.h"
#include "puzzles/rush/referee.h"

#define RUSH_MOVE_HELP                                                                             \
    "  B+2, C-1           slide a car down or right (+), or up or left (-)\n"                      \
    "  B right 2, C up    the same in words\n"

void *rush_begin(struct scope *scope, const struct request *request);
const char *rush_slide(void *state, struct text text, bool typed, struct buffer *saved);
void rush_undo(struct scope *scope, void *state);
void rush_list_slides(struct move_list *list, const void *state);
json_t *rush_partial(struct scope *scope, const void *state);

/* The cars as they stand in a state. */
const struct referee *rush_referee(const void *state);

/* The members `shifts` and `slides`: where cars have got to, and how far they can go from there. */
void report_freedom(struct report *report, const struct referee *referee);

#endif
