/* The regex crossword game as the automaton states of its unplayed lines.
 *
 * Turns go row 0, column 0, row 1, and so on, and a position lists its lines in that order. So the
 * mover's line is first, and its empty cell k is the next cell of line 2k + 1. The list ends before
 * the first line that is dead, or when a player has no line left. Whoever has that turn cannot
 * move, so later lines do not matter. */
#ifndef CROSSWORD_GAME_MOVE_GENERATOR_H
#define CROSSWORD_GAME_MOVE_GENERATOR_H

#include "puzzles/crossword/model.h"
#include "regex/fixed_length/automaton.h"
#include "regex/fixed_length/unroll.h"

/* What writing in one cell can do: all the symbols that take the crossing line to one state. */
struct cell_option {
    uint32_t own; /* the union of where they take the mover's line */
    uint32_t crossing;
};

struct move_generator {
    struct scope *scope;
    const struct crossword *puzzle;
    struct symbols symbols;
    struct automaton *automaton;
    index_array start;

    struct interner pairs;    /* of the mover's state and a crossing one */
    index_array first_option; /* by pair, and then the end */
    ARRAY(struct cell_option) options;
};

static inline uint32_t turn_count(const struct crossword *puzzle)
{
    return MIN(2 * puzzle->height, 2 * puzzle->width + 1);
}

/* The circuit that is true when a line matches all these clues. */
uint32_t clues_circuit(const struct crossword *puzzle, struct circuits *circuits,
                       struct unroller *unroller, struct clue_list clues, uint32_t length);

struct move_generator *move_generator_new(struct scope *scope, const struct crossword *puzzle);

struct cursor {
    uint32_t own;       /* before this cell */
    uint32_t next, end; /* options */
};

/* Lists the moves from a position lazily, one for each position that they lead to. Those that
 * leave the opponent's next lines least freedom come first. */
struct move_walk {
    struct move_generator *generator;
    const uint32_t *lines;
    uint32_t line_count;
    struct cursor *cursors;
    uint32_t open_cells; /* cursors in use */
    /* After a step: the next position, and how many of the move's cells led to it. */
    uint32_t *next_lines;
    uint32_t next_count, cell_count;
};

/* The position must have a line. `cursors` needs room for line_count / 2 + 1 entries, and
 * `next_lines` for line_count. */
struct move_walk walk_begin(struct move_generator *generator, const uint32_t *lines,
                            uint32_t line_count, struct cursor *cursors, uint32_t *next_lines);
bool walk_step(struct move_walk *walk);

/* Passes over the other moves that agree with this one in its first cells. */
static inline void walk_skip(struct move_walk *walk, uint32_t cells)
{
    walk->open_cells = MIN(walk->open_cells, cells);
}

/* Writes one of the words that make the move. */
void walk_spell(const struct move_walk *walk, struct buffer *word);

/* Whether a symbol in a cell is one that makes the move, as far as the crossing line can tell. */
bool walk_allows(const struct move_walk *walk, uint32_t cell, uint32_t symbol);

#endif
