/* A puzzle or a game with some moves made. */
#ifndef PLAY_MATCH_H
#define PLAY_MATCH_H

#include "framework/writing.h"

struct match {
    struct scope *scope;
    const struct rules *rules;
    void *state;
    text_array moves; /* as a file holds them */
};

/* After the moves that the puzzle's file lists. An illegal one is an error, with its place. Their
 * texts in the labels become the ones that we would write. */
struct match match_resume(struct scope *scope, const struct request *request);

/* After these moves, which are known to be legal. */
struct match match_replay(struct scope *scope, const struct request *request,
                          const struct text *moves, size_t count);

/* Returns why the move is illegal, or null. */
const char *match_move(struct match *match, struct text move, bool typed);

/* The game's graph, and the position that the match has reached in it. */
struct game *match_game(struct scope *scope, const struct request *request,
                        const struct match *match, uint32_t *position);

/* "player 1 (Rose)". */
const char *player_name(struct scope *scope, const struct rules *rules, int player);

#endif
