/* A small game's winning strategy, drawn as a tree. */
#ifndef PLAY_STRATEGY_TREE_H
#define PLAY_STRATEGY_TREE_H

#include "framework/puzzle_type.h"
#include "framework/svg_figure.h"

/* The solver's strategy, or the one that the request's attachment gives. If that does not win, it
 * sets the figure's fault and draws nothing. */
void draw_strategy_tree(const struct request *request, struct figure *figure);

#endif
