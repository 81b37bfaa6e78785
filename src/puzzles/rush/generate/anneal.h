/* For the generator: finds a crowded board that takes many moves, by annealing. A crowded board has
 * few states, so each candidate is judged by its whole cluster. */
#ifndef RUSH_GENERATE_ANNEAL_H
#define RUSH_GENERATE_ANNEAL_H

#include "framework/generation.h"
#include "puzzles/rush/model.h"

/* The target is car 0, and the exit is on the right. Cars have no names. */
struct board_wish {
    int32_t height, width, target_row;
    uint32_t walls, moves;
};

struct annealer;

struct annealer *annealer_new(struct generation *generation, struct scope *scope,
                              struct board_wish wish);

/* Goes on until it has another board that needs exactly the moves wished for. */
struct board annealer_next(struct annealer *annealer, struct scope *scope);

/* Changes the latest board a little, so that it cannot be solved. Unless it is `content`, it is
 * only for a board whose cars still have some play. False if it found none. */
bool annealer_jam(struct annealer *annealer, struct scope *scope, bool content,
                  struct board *board);

/* For boards whose cars have no names. The second makes a new list of pieces. */
void board_add(struct scope *scope, struct board *board, struct piece piece);
struct board board_without(struct scope *scope, const struct board *board, const bool *dropped);

#endif
