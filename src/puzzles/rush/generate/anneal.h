/* Finds a crowded board that takes many moves, for the generator. anneal.c explains how. */
#ifndef RUSH_GENERATE_ANNEAL_H
#define RUSH_GENERATE_ANNEAL_H

#include "framework/generation.h"
#include "puzzles/rush/model.h"

/* The target is car 0, and the exit is on the right. Cars have no names. */
struct board_spec {
    int32_t height, width, target_row;
    uint32_t walls, moves;
    uint32_t trucks; /* in a hundred of the cars that it tries */
};

struct annealer;

struct annealer *annealer_new(struct generation *generation, struct scope *scope,
                              struct board_spec spec);

/* Searches until it has another board whose shortest solution has exactly the moves asked for. */
struct board annealer_next(struct annealer *annealer, struct scope *scope);

/* Changes the latest board a little, so that it cannot be solved, and returns false if no change
 * did. Unless `accepts_any` is set, it passes over boards that are too plainly unsolvable: those
 * with few states, and those where the target's range stops short of the exit. */
bool annealer_jam(struct annealer *annealer, struct scope *scope, bool accepts_any,
                  struct board *board);

/* These two are for boards whose cars have no names. The second makes a new list of pieces. */
void board_add(struct scope *scope, struct board *board, struct piece piece);
struct board board_without(struct scope *scope, const struct board *board, const bool *dropped);

#endif
