/* The first rounds of a regex game over 0 and 1, which write a number at the start of each later
 * line. After them one clue for each player can simulate a game with a clue for each line. */
#ifndef REDUCE_CONSTRUCTIONS_NUMBERED_LINES_H
#define REDUCE_CONSTRUCTIONS_NUMBERED_LINES_H

#include "puzzles/crossword/layout.h"
#include "reduce/reduction.h"

struct numbering {
    uint32_t lines[2]; /* the rows and the columns of the simulated game */
    uint32_t bits;     /* of a line's number */
    text_array moves;  /* that both players should make, until the simulated game starts */
};

/* Fails if the whole game would be too large. */
struct numbering numbering_make(const struct link *link, uint32_t height, uint32_t width);

/* Writes the simulated game's clue for one line. */
typedef void line_clue_function(const struct link *link, struct buffer *out, enum axis axis,
                                uint32_t index);

/* Writes the one clue of the player who has this axis. */
void add_numbered_clue(const struct link *link, const struct numbering *numbering,
                       struct buffer *clue, enum axis axis, line_clue_function *add_line);

/* The whole game in our JSON form. */
json_t *numbered_game(struct scope *scope, const struct numbering *numbering, json_t *rows,
                      json_t *columns);

/* False if a player has left the intended moves. Otherwise `simulated` gets the moves of the
 * simulated game, which are none until it starts. */
bool numbering_split(const struct numbering *numbering, text_array moves, text_array *simulated);

/* Adds the words and the regions. Any regions so far must be those of the simulated game. */
void numbering_explain(const struct numbering *numbering, struct explanation *explanation);

#endif
