/* Decides a position of the regex game by minimax search with a transposition table. The mover wins
 * if some move leads to a position that the opponent loses, and loses if every move is refuted. The
 * search runs to the end of the game and uses no estimates, so the winner is proved.
 *
 * A position's *value* is a number of turns within which the winner can leave the loser without a
 * move. It is odd when the mover wins. The value serves two shortcuts, which are particular to this
 * game:
 *
 * - A refutation of value v uses only the winner's lines among the next v. So it also refutes every
 *   move that has the same effect on those lines, and the walk skips such moves.
 * - Short refutations skip the most moves. So a position is first tried with its lines cut off at a
 *   *horizon*, where the mover has no line and would lose. A win in spite of that handicap is a win
 *   in the full position, and a quick one. Such small positions also recur often. */
#include "puzzles/crossword/game/game.h"

#include <assert.h>
#include <inttypes.h>

enum { FIRST_HORIZON = 6, HORIZON_FACTOR = 4, TABLE_SHARE = 6, BYTES_PER_ENTRY = 32 };

/* Working memory for the positions at one depth of the search. */
struct ply {
    struct cursor *cursors;
    uint32_t *next_lines;
};

/* A position whose value is being worked out. A game may last thousands of turns, so these are kept
 * on an explicit stack and not in recursive calls. */
struct node {
    const uint32_t *lines;
    uint32_t count, depth;
    struct move_walk walk; /* zero until the position is tried in full */
    uint32_t longest;      /* of the refutations so far */
};

struct minimax {
    struct scope *scope;
    struct move_generator *generator;
    ARRAY(struct ply) plies;
    ARRAY(struct node) nodes;
    struct interner positions;
    index_array values;
    int64_t searched;
};

struct minimax *minimax_new(struct scope *scope, struct move_generator *generator)
{
    struct minimax *search = NEW(scope, struct minimax, 1);
    *search = (struct minimax){scope, generator, .positions.scope = scope};
    return search;
}

/* The table only saves time, so a full one starts again. */
static void store(struct minimax *search, const uint32_t *lines, uint32_t count, uint32_t value)
{
    assert(value <= count);
    size_t memory = search->scope->task->budget->memory;
    size_t used =
        search->positions.words.count * sizeof(uint64_t) + search->values.count * BYTES_PER_ENTRY;
    if (memory && used > memory / TABLE_SHARE) {
        interner_reset(&search->positions);
        search->values.count = 0;
    }
    if (interner_add(&search->positions, lines, count * sizeof *lines) == search->values.count)
        ARRAY_PUSH(search->scope, search->values, value);
    task_count(search->scope->task, STATISTIC_POSITIONS, 1);
    if (++search->searched % 1024 == 0)
        task_progress(search->scope->task, "searching: %" PRId64 " positions", search->searched);
}

/* Returns the position's value if the table has it. Otherwise pushes the position, and above it the
 * same position cut off at shorter and shorter horizons, which are tried first. The result is then
 * the value of the first such position that the table has, or 0. If `needs_move` is set, a stored
 * win is no use, because the table keeps no moves. */
static uint32_t enter(struct minimax *search, const uint32_t *lines, uint32_t count, uint32_t depth,
                      bool needs_move)
{
    while (count > 0) {
        scope_tick(search->scope, 20 + count);
        uint32_t known = interner_find(&search->positions, lines, count * sizeof *lines);
        if (known != NO_ID && (!needs_move || search->values.items[known] % 2 == 0))
            return search->values.items[known];
        ARRAY_PUSH(search->scope, search->nodes, (struct node){lines, count, depth});
        uint32_t horizon = FIRST_HORIZON;
        while (2 * horizon * HORIZON_FACTOR <= count)
            horizon *= HORIZON_FACTOR;
        assert(horizon % 2 == 0);
        count = 2 * horizon <= count ? horizon : 0;
    }
    return 0;
}

static void begin_walk(struct minimax *search, struct node *node)
{
    assert(node->depth <= search->plies.count);
    assert(node->depth + node->count <= search->generator->start.count);
    if (node->depth == search->plies.count) {
        size_t room = search->generator->start.count - node->depth;
        ARRAY_PUSH(search->scope, search->plies,
                   (struct ply){NEW(search->scope, struct cursor, room / 2 + 1),
                                NEW(search->scope, uint32_t, room)});
    }
    struct ply ply = search->plies.items[node->depth];
    node->walk =
        walk_begin(search->generator, node->lines, node->count, ply.cursors, ply.next_lines);
}

/* Each round of the loop hands the top node the value that it was waiting for. Before its walk has
 * begun, that is the value of the same position with a shorter horizon. Afterwards it is the value
 * of the position that the latest move led to. */
bool minimax_mover_wins(struct minimax *search, const uint32_t *lines, uint32_t count,
                        struct buffer *word)
{
    task_uses(search->scope->task, "minimax");
    search->nodes.count = 0;
    uint32_t value = enter(search, lines, count, 0, word != NULL);
    while (search->nodes.count) {
        struct node *node = &ARRAY_LAST(search->nodes);
        if (!node->walk.generator) {
            if (value % 2 == 0)
                begin_walk(search, node);
        } else if (++value % 2 == 0) {
            node->longest = MAX(node->longest, value);
            walk_skip(&node->walk, value / 2);
        } else if (word && node->depth == 0) {
            walk_spell(&node->walk, word);
        }
        if (value % 2 == 0 && walk_step(&node->walk)) {
            assert(node->walk.next_count < node->count);
            value =
                enter(search, node->walk.next_lines, node->walk.next_count, node->depth + 1, false);
        } else {
            value = value % 2 ? value : node->longest;
            store(search, node->lines, node->count, value);
            search->nodes.count--;
        }
    }
    return value % 2;
}
