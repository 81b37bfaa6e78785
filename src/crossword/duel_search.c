/* Minimax with a transposition table. A position's value is a number of turns within which the
 * loser is stuck, so it is odd when the mover wins. That number does two jobs:
 *
 * - A refutation uses only the winner's lines up to there. So it also refutes every move that
 *   agrees with this one in the cells that feed those lines, and the walk skips them.
 * - Short refutations skip most. So a position is first tried with the mover's later lines taken
 *   away; if he wins even so, he wins quickly, and such small positions recur often. */
#include "crossword/duel_search.h"

#include <inttypes.h>

enum { FIRST_HORIZON = 6, HORIZON_FACTOR = 4, TABLE_SHARE = 6, BYTES_PER_ENTRY = 32 };

/* Working memory for the positions at one depth of the search. */
struct ply {
    struct cursor *cursors;
    uint32_t *next_lines;
};

struct duel_search {
    struct scope *scope;
    struct duel *duel;
    ARRAY(struct ply) plies;
    struct interner positions;
    index_array values;
    int64_t searched;
};

struct duel_search *duel_search_new(struct scope *scope, struct duel *duel)
{
    struct duel_search *search = NEW(scope, struct duel_search, 1);
    *search = (struct duel_search){scope, duel, .positions.scope = scope};
    return search;
}

/* The table only saves time, so a full one starts again. */
static void store(struct duel_search *search, const uint32_t *lines, uint32_t count, uint32_t value)
{
    size_t memory = search->scope->task->budget->memory;
    size_t used =
        search->positions.words.count * sizeof(uint64_t) + search->values.count * BYTES_PER_ENTRY;
    if (memory && used > memory / TABLE_SHARE) {
        interner_reset(&search->positions);
        search->values.count = 0;
    }
    if (interner_add(&search->positions, lines, count * sizeof *lines) == search->values.count)
        ARRAY_PUSH(search->scope, search->values, value);
    if (++search->searched % 1024 == 0)
        task_progress(search->scope->task, "searching: %" PRId64 " positions", search->searched);
}

static uint32_t value_of(struct duel_search *search, const uint32_t *lines, uint32_t count,
                         uint32_t depth, struct buffer *word);

static uint32_t try_moves(struct duel_search *search, const uint32_t *lines, uint32_t count,
                          uint32_t depth, struct buffer *word)
{
    if (depth == search->plies.count) {
        size_t room = search->duel->start.count - depth;
        ARRAY_PUSH(search->scope, search->plies,
                   (struct ply){NEW(search->scope, struct cursor, room / 2 + 1),
                                NEW(search->scope, uint32_t, room)});
    }
    struct ply ply = search->plies.items[depth];
    struct move_walk walk = walk_begin(search->duel, lines, count, ply.cursors, ply.next_lines);
    uint32_t longest = 0;
    while (walk_step(&walk)) {
        uint32_t value = value_of(search, walk.next_lines, walk.next_count, depth + 1, NULL) + 1;
        if (value % 2) {
            if (word)
                walk_spell(&walk, word);
            return value;
        }
        longest = MAX(longest, value);
        walk_skip(&walk, value / 2);
    }
    return longest;
}

static uint32_t value_of(struct duel_search *search, const uint32_t *lines, uint32_t count,
                         uint32_t depth, struct buffer *word)
{
    if (count == 0)
        return 0;
    scope_tick(search->scope, 20 + count);
    uint32_t known = interner_find(&search->positions, lines, count * sizeof *lines);
    if (known != NO_ID && (!word || search->values.items[known] % 2 == 0))
        return search->values.items[known];
    uint32_t horizon = FIRST_HORIZON, value = 0;
    while (2 * horizon * HORIZON_FACTOR <= count)
        horizon *= HORIZON_FACTOR;
    if (2 * horizon <= count)
        value = value_of(search, lines, horizon, depth, word);
    if (value % 2 == 0)
        value = try_moves(search, lines, count, depth, word);
    store(search, lines, count, value);
    return value;
}

bool duel_mover_wins(struct duel_search *search, const uint32_t *lines, uint32_t count,
                     struct buffer *word)
{
    return value_of(search, lines, count, 0, word) % 2;
}
