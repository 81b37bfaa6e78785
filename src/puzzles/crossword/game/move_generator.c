/* Generates the moves of the regex game. What is left of the game depends on a move only through
 * the automaton states that it gives the crossing lines. So the symbols for one cell are grouped
 * into *options*, one for each state of the crossing line, and a move is a choice of one option for
 * each cell. The mover's own line is followed as the union of the states that an option's symbols
 * lead to, as in the subset construction. A move is legal if that union can still be finished.
 *
 * Every legal word belongs to exactly one move, and all the words of a move lead to the same
 * position, so a search over these moves misses nothing. A move ends early at a cell that kills its
 * crossing line, since play cannot get past that line. The grouping is particular to this game. */
#include "puzzles/crossword/game/move_generator.h"

#include <assert.h>

uint32_t clues_circuit(const struct crossword *puzzle, struct circuits *circuits,
                       struct unroller *unroller, struct clue_list clues, uint32_t length)
{
    uint32_t all = NODE_TRUE;
    for (uint32_t i = 0; i < clues.count; i++) {
        const struct clue *clue = &puzzle->clues.items[clue_id(puzzle, clues, i)];
        all = circuit_step(circuits, TEST_HOLDS, 0, all, unroll(unroller, clue->regex, length));
    }
    return all;
}

struct move_generator *move_generator_new(struct scope *scope, const struct crossword *puzzle)
{
    struct move_generator *generator = NEW(scope, struct move_generator, 1);
    *generator = (struct move_generator){scope, puzzle,
                                         crossword_symbols(scope, puzzle, NULL, 0, MERGE_TO_COUNT),
                                         .pairs.scope = scope};
    ARRAY_PUSH(scope, generator->first_option, 0);
    struct circuits *circuits = circuits_new(scope, &generator->symbols);
    generator->automaton = automaton_new(scope, circuits, MAX(puzzle->height, puzzle->width));
    struct scope *scratch = scope_open(scope);
    struct unroller *unroller = unroller_new(scratch, circuits);
    for (uint32_t turn = 0; turn < turn_count(puzzle); turn++) {
        enum axis axis = turn % 2 ? AXIS_COLUMN : AXIS_ROW;
        uint32_t length = turn % 2 ? puzzle->height : puzzle->width;
        uint32_t state =
            turn >= 2 && puzzle->families[axis].shared
                ? generator->start.items[turn - 2]
                : automaton_start(generator->automaton,
                                  clues_circuit(puzzle, circuits, unroller,
                                                clues_of(puzzle, axis, turn / 2), length),
                                  length);
        if (state == STATE_DEAD)
            break;
        ARRAY_PUSH(scope, generator->start, state);
    }
    scope_close(scratch);
    return generator;
}

/* Appends the options for a pair of states, sorted by the freedom that they leave the crossing
 * line. */
static void list_options(struct move_generator *generator, uint32_t own, uint32_t crossing)
{
    struct automaton *automaton = generator->automaton;
    size_t first = generator->options.count;
    for (uint32_t symbol = 0; symbol < generator->symbols.count; symbol++) {
        struct cell_option option = {automaton_step(automaton, own, symbol)};
        if (option.own == STATE_DEAD)
            continue;
        option.crossing = automaton_step(automaton, crossing, symbol);
        size_t at = first;
        while (at < generator->options.count &&
               generator->options.items[at].crossing != option.crossing)
            at++;
        scope_tick(generator->scope, 10 + at - first);
        if (at < generator->options.count) {
            generator->options.items[at].own =
                automaton_union(automaton, generator->options.items[at].own, option.own);
            continue;
        }
        float freedom = automaton_freedom(automaton, option.crossing);
        ARRAY_PUSH(generator->scope, generator->options, option);
        struct cell_option *options = generator->options.items;
        for (; at > first && automaton_freedom(automaton, options[at - 1].crossing) > freedom; at--)
            options[at] = options[at - 1];
        options[at] = option;
    }
    ARRAY_PUSH(generator->scope, generator->first_option, (uint32_t)generator->options.count);
}

static void open_cell(struct move_walk *walk, uint32_t own)
{
    assert(2 * walk->open_cells + 1 < walk->line_count);
    assert(automaton_cells_left(walk->generator->automaton, own) > 0);
    struct move_generator *generator = walk->generator;
    uint32_t key[] = {own, walk->lines[2 * walk->open_cells + 1]};
    uint32_t pair = interner_add(&generator->pairs, key, sizeof key);
    scope_tick(generator->scope, 10);
    if (pair + 1 == generator->first_option.count)
        list_options(generator, key[0], key[1]);
    assert(pair + 1 < generator->first_option.count);
    walk->cursors[walk->open_cells++] = (struct cursor){own, generator->first_option.items[pair],
                                                        generator->first_option.items[pair + 1]};
}

struct move_walk walk_begin(struct move_generator *generator, const uint32_t *lines,
                            uint32_t line_count, struct cursor *cursors, uint32_t *next_lines)
{
    assert(line_count > 0 && lines[0] != STATE_DEAD);
    struct move_walk walk = {generator, lines, line_count, cursors, .next_lines = next_lines};
    for (uint32_t i = 2; i < line_count; i += 2)
        next_lines[i - 1] = lines[i];
    if (line_count > 1)
        open_cell(&walk, lines[0]);
    else
        cursors[walk.open_cells++] = (struct cursor){lines[0]};
    return walk;
}

bool walk_step(struct move_walk *walk)
{
    struct automaton *automaton = walk->generator->automaton;
    if (walk->line_count == 1) {
        bool is_first = walk->open_cells > 0;
        walk->open_cells = 0;
        return is_first && automaton_is_alive(automaton, walk->lines[0]);
    }
    while (walk->open_cells) {
        uint32_t cell = walk->open_cells - 1;
        struct cursor *cursor = &walk->cursors[cell];
        if (cursor->next == cursor->end) {
            walk->open_cells--;
            continue;
        }
        assert(cursor->next < cursor->end && cursor->end <= walk->generator->options.count);
        struct cell_option option = walk->generator->options.items[cursor->next++];
        walk->next_lines[2 * cell] = option.crossing;
        if (option.crossing != STATE_DEAD && cell + 1 < walk->line_count / 2) {
            open_cell(walk, option.own);
        } else if (automaton_is_alive(automaton, option.own)) {
            walk->cell_count = cell + 1;
            walk->next_count = option.crossing == STATE_DEAD ? 2 * cell : walk->line_count - 1;
            return true;
        }
    }
    return false;
}

bool walk_allows(const struct move_walk *walk, uint32_t cell, uint32_t symbol)
{
    return cell >= walk->cell_count ||
           automaton_step(walk->generator->automaton, walk->lines[2 * cell + 1], symbol) ==
               walk->next_lines[2 * cell];
}

/* Searches depth first through the states of the mover's line. A state that has been seen before
 * has already failed, so it is not tried again. */
void walk_spell(const struct move_walk *walk, struct buffer *word)
{
    struct automaton *automaton = walk->generator->automaton;
    struct scope *scope = scope_open(walk->generator->scope);
    uint32_t length = automaton_cells_left(automaton, walk->lines[0]);
    uint32_t *states = NEW(scope, uint32_t, length + 1),
             *untried = NEW(scope, uint32_t, length + 1);
    struct interner tried = {.scope = scope};
    states[0] = walk->lines[0];
    for (uint32_t cell = 0; cell < length;) {
        uint32_t symbol = untried[cell]++, known = interner_count(&tried);
        if (symbol == walk->generator->symbols.count) {
            if (cell-- == 0)
                scope_fault(scope, "a move has no word");
        } else if (walk_allows(walk, cell, symbol)) {
            uint32_t next = states[cell + 1] = automaton_step(automaton, states[cell], symbol);
            if (next != STATE_DEAD && interner_add(&tried, &next, sizeof next) == known)
                untried[++cell] = 0;
        }
    }
    for (uint32_t cell = 0; cell < length; cell++)
        buffer_add_character(word, symbol_member(&walk->generator->symbols, untried[cell] - 1, 0));
    scope_close(scope);
}
