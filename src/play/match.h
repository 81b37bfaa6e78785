/* A puzzle or a game with some moves made. The list of moves is the truth. The type's state and the
 * referee follow it step by step, and are built again from it if a failure left them half changed.
 */
#ifndef PLAY_MATCH_H
#define PLAY_MATCH_H

#include "framework/writing.h"

struct match {
    struct scope *scope;
    struct scope *scratch; /* is emptied by each function below */
    const struct puzzle_type *type;
    const void *puzzle;
    const struct rules *rules;
    text_array moves;  /* as a file holds them */
    text_array undone; /* the last is the next to redo */

    struct scope *state_scope;
    void *state; /* null while it is stale: see match_refresh */

    /* For two players, once it is asked for. It never searches. */
    struct scope *referee_scope;
    struct game *referee;  /* null while it is stale */
    index_array positions; /* at the start, and after as many moves as it has followed */
    size_t referee_work;   /* the moves that it has seen, each of which it may remember */

    /* Since match_keep. */
    size_t kept_count, new_count;
    text_array discarded; /* what `undone` was before the first new move */
};

/* After the moves that the puzzle's file lists. An illegal one is an error, with its place. Their
 * texts in the labels become the ones that we would write. */
struct match match_resume(struct scope *scope, const struct request *request);

/* Makes `state` usable after a failure. The functions that change the match do that themselves. */
void match_refresh(struct match *match);

/* Returns why the move is illegal, or null. */
const char *match_move(struct match *match, struct text move, bool typed);

/* Undoes or redoes moves until so many are made. */
void match_go_to(struct match *match, size_t count);

/* Makes the changes so far final, or drops all those since. Neither can fail. Between two such
 * calls, match_go_to must come before any new move. */
void match_keep(struct match *match);
void match_revert(struct match *match);

/* One of the moves, in a form that can be typed. */
const char *match_typed_move(const struct match *match, size_t index);

/* The legal moves in that form, in `scope`, with null at the end. */
const char *const *match_legal_moves(struct match *match, struct scope *scope,
                                     struct reading *reading);

/* Either the player to move or the winner; the other is 0. One who plays alone is player 1. */
struct match_standing {
    int player, winner;
};

struct match_standing match_standing(struct match *match);

/* Whose turn it was after so many of the moves. */
int match_player_at(struct match *match, size_t count);

/* Whether play is over, and whose turn it is or who has won. */
void match_report_standing(struct match *match, struct report *report);

/* The position, as `hint` and drawing take it. */
const struct attachment *match_position(struct scope *scope, const struct match *match);

/* Makes the labels list the moves so far, so that writing the puzzle saves the game. */
void match_label(const struct match *match, struct scope *scope, struct reading *reading);

/* A graph of the game to search in, and the position that the match has reached in it. */
struct game *match_game(struct scope *scope, const struct request *request,
                        const struct match *match, uint32_t *position);

/* "player 1 (Rose)". */
const char *player_name(struct scope *scope, const struct rules *rules, int player);

#endif
