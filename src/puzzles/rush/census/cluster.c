/* Searches one cluster for the census. A *cluster* is all the states that can be reached from one
 * state. The search starts from a solved state, so unsolvable clusters are never visited.
 *
 * 1. Find the cluster. While the rows stand still, no column can get in the way of another. So all
 *    that the columns can reach from a state is a product of one set of layouts for each column,
 *    which we call a *box*. A box is represented by the state that has the first layout of each
 *    set, so equal boxes have equal numbers. Every slide in a row is a series of one-cell steps,
 *    and a step changes the sets of just two columns. A flood fill over such steps (boxes.c)
 *    therefore finds every box of the cluster, without listing the states in them.
 * 2. Find the distances. The target's position is the same throughout a box, so the solved states
 *    are exactly those of the solved boxes, and need only be counted. In the other boxes, the
 *    states that take one move are those whose columns all keep out of the target's way. Slides can
 *    be undone, so a breadth-first search (bfs.c) from all of those at once gives each state its
 *    fewest moves. The hardest state is in the last layer.
 * 3. Test that state for minimality. Taking a piece off never makes a solution illegal, so it can
 *    only leave the fewest moves unchanged or lower them. A piece is *needed* if it lowers them.
 *    That is so for any piece that moves in a shortest solution, since its moves can be left out.
 *    For each other piece, a search of bounded depth decides.
 *
 * The definitions of a cluster, its hardest state and minimality are Michael Fogleman's (see
 * docs/census.md). Boxes are particular to this problem. The plain twin is
 * tests/oracles/census.js. */
#include <assert.h>

#include "puzzles/rush/census/boxes.h"
#include "puzzles/rush/census/census.h"

struct cluster_search *cluster_search_new(struct scope *scope)
{
    struct cluster_search *search = NEW(scope, struct cluster_search, 1);
    search->boxes = state_queue_make(scope);
    search->distances = state_queue_make(scope);
    search->trial = state_queue_make(scope);
    search->bitmap_limit = (uint64_t)1 << BITMAP_BITS;
    return search;
}

ALWAYS_INLINE unsigned target_place(const struct space *space, const struct census_state *state)
{
    return place_in(state, (unsigned)space->target_row);
}

/* The first column beyond the target. Each of its layouts is one cell further on. */
ALWAYS_INLINE unsigned past_target(const struct space *space, const struct census_state *state)
{
    unsigned lane = (unsigned)space->target_row;
    assert(space->tables[0]->kinds.items[space->kinds[lane]].can_hold_target);
    return (unsigned)space->tables[0]->length -
           (space->counts[lane] - 1U - target_place(space, state));
}

/* How many pieces stand between the target and the exit. */
ALWAYS_INLINE unsigned count_blockers(const struct space *space, const struct census_state *state)
{
    return (unsigned)__builtin_popcount(blocked_in(state, (unsigned)space->target_row) >>
                                        past_target(space, state));
}

/* Whether an unsolved state has a solution of at most `moves` moves. Each piece in the target's way
 * takes a move, and so does the target, so a state that needs more moves than are left is not
 * expanded. */
ALWAYS_INLINE bool solves_within(struct state_queue *queue, const struct space *space,
                                 uint64_t places, size_t moves)
{
    struct census_state start;
    uint64_t number = state_at(space, places, &start);
    bool solves = false, hashed = is_hashed(space);
    queue->count = 0;
    queue_add(queue, &start, number, space->moving, hashed);
    for (size_t next = 0, end; !solves && moves > 0 && next < (end = queue->count);
         moves--, next = end) {
        for (size_t i = next; i < end; i++) {
            unsigned blockers = count_blockers(space, &queue->states[i]);
            solves |= blockers == 0;
            queue->lanes[i] = blockers < moves ? queue->lanes[i] : 0;
        }
        if (!solves)
            queue_expand(queue, space, next, end);
    }
    queue_forget(queue, hashed);
    return solves;
}

/* Whether the state can be solved in fewer than `moves` moves without one piece, whose first cell
 * in `lane` is the bit `start`. Taking it off changes the lane's kind, so this searches another
 * space. */
FOR_EACH_PROCESSOR static bool is_needed(struct state_queue *queue, const struct space *space,
                                         const struct census_state *state, unsigned lane,
                                         unsigned start, size_t moves)
{
    assert(moves > 0);
    const struct lane_tables *tables = space->tables[lane / MAX_LANE];
    struct lane_layout layout = layout_in(space, state, lane);
    layout = tables->layouts.items[layout_with(tables, layout.cells ^ piece_cells(layout, start),
                                               layout.starts ^ start)];
    assert(layout.starts == (layout_in(space, state, lane).starts ^ start));
    struct space smaller = *space;
    space_set_kind(&smaller, lane, layout.kind);
    space_number(&smaller);
    uint64_t places = 0;
    for (unsigned i = 0; i < MAX_LANES; i++)
        places |= (uint64_t)(i == lane ? layout.place : place_in(state, i)) << 4 * i;
    return solves_within(queue, &smaller, places, moves - 1);
}

/* Whether every piece of the state is needed. It follows a shortest solution to see which pieces
 * move, and tests the others. A piece that neither shares nor crosses a lane in which something
 * moves is the likeliest to be unneeded, so those are tested first. */
static bool is_minimal(struct cluster_search *search, const struct space *space, size_t hardest,
                       size_t moves)
{
    const struct state_queue *distances = &search->distances;
    const struct census_state *state = &distances->states[hardest];
    uint8_t moved[MAX_LANES] = {0}; /* by lane: a bit for each piece, in order */
    unsigned busy_lanes = 1U << space->target_row;
    /* The target, which is the last piece of its row, makes the last move. */
    moved[space->target_row] =
        (uint8_t)(1 << __builtin_popcount(
                      layout_in(space, state, (unsigned)space->target_row).starts) >>
                  1);
    for (size_t at = hardest, left = moves; left > 1; left--, at = distances->arrivals[at] >> 8) {
        unsigned lane = (unsigned)(distances->arrivals[at] & 0xFF) / MAX_KIND_LAYOUTS;
        unsigned after = layout_in(space, &distances->states[at], lane).starts;
        unsigned before =
            layout_in(space, &distances->states[distances->arrivals[at] >> 8], lane).starts;
        assert(distances->arrivals[at] >> 8 < at);
        assert(__builtin_popcount(after & ~before) == 1);
        moved[lane] |= (uint8_t)(1 << __builtin_popcount(after & ((after & ~before) - 1)));
        busy_lanes |= 1U << lane;
    }
    for (int in_the_way = 0; in_the_way < 2; in_the_way++) {
        for (unsigned lane = 0; lane < MAX_LANES; lane++) {
            struct lane_layout layout = layout_in(space, state, lane);
            unsigned crossing = lane < MAX_LANE ? busy_lanes >> MAX_LANE : busy_lanes, piece = 1;
            for (unsigned starts = layout.starts; starts; starts &= starts - 1, piece *= 2)
                if (!(moved[lane] & piece) &&
                    (moved[lane] || (piece_cells(layout, starts & -starts) & crossing)) ==
                        in_the_way &&
                    !is_needed(&search->trial, space, state, lane, starts & -starts, moves))
                    return false;
        }
    }
    return true;
}

/* The lane that is drawn as this row. A mirrored board is drawn upside down. */
static unsigned row_shown(const struct space *space, unsigned row, bool mirrored)
{
    return mirrored ? (unsigned)space->tables[1]->length - 1 - row : row;
}

/* Fogleman's order for breaking ties: by the mask of the cells under horizontal pieces, and then by
 * the mask of those under vertical ones. */
static bool comes_first(const struct space *space, const struct census_state *a,
                        const struct census_state *b, bool mirrored)
{
    for (int across = 1; across >= 0; across--) {
        for (unsigned row = (unsigned)space->tables[1]->length; row-- > 0;) {
            unsigned lane = row_shown(space, row, mirrored);
            unsigned first = across ? space->cells[choice_in(a, lane)] : blocked_in(a, lane),
                     second = across ? space->cells[choice_in(b, lane)] : blocked_in(b, lane);
            if (first != second)
                return first < second;
        }
    }
    return false;
}

/* The index of the first state, in that order, of the last layer. */
static size_t hardest_state(const struct cluster_search *search, const struct space *space,
                            bool mirrored)
{
    assert(search->layers.count >= 2);
    assert(ARRAY_LAST(search->layers) == search->distances.count);
    const struct state_queue *distances = &search->distances;
    size_t hardest = search->layers.items[search->layers.count - 2];
    for (size_t i = hardest + 1; i < distances->count; i++)
        if (comes_first(space, &distances->states[i], &distances->states[hardest], mirrored))
            hardest = i;
    return hardest;
}

/* The target is A, and the other cars are named in the order in which they first appear. */
static void draw_board(char *board, const struct space *space, const struct census_state *state,
                       bool mirrored)
{
    static const char NAMES[] = "BCDEFGHIJKLMNOPQRSTUVWXYZabcdefgh";
    const char *next_name = NAMES;
    char names[MAX_LANES][MAX_LANE + 1] = {{0}}; /* by lane, and by piece from 1 */
    names[space->target_row]
         [__builtin_popcount(layout_in(space, state, (unsigned)space->target_row).starts)] = 'A';
    unsigned width = (unsigned)space->tables[0]->length,
             height = (unsigned)space->tables[1]->length;
    for (unsigned cell = 0; cell < height * width; cell++) {
        unsigned row = row_shown(space, cell / width, mirrored), column = cell % width;
        bool across = layout_in(space, state, row).cells >> column & 1;
        assert(!across || !(layout_in(space, state, MAX_LANE + column).cells >> row & 1));
        unsigned lane = across ? row : MAX_LANE + column, at = across ? column : row;
        struct lane_layout layout = layout_in(space, state, lane);
        char *name = &names[lane][__builtin_popcount(layout.starts & ((2U << at) - 1))];
        if (!(layout.cells >> at & 1))
            board[cell] = '.';
        else if (layout.starts >> at & 1 && piece_cells(layout, 1U << at) == 1U << at)
            board[cell] = 'x';
        else if (*name)
            board[cell] = *name;
        else
            board[cell] = *name = *next_name++;
    }
}

static void write_row(const struct cluster_search *search, const struct space *space, size_t state,
                      bool mirrored)
{
    char board[MAX_LANE * MAX_LANE + 1] = {0};
    draw_board(board, space, &search->distances.states[state], mirrored);
    const size_t *layers = search->layers.items;
    buffer_print(search->rows, "%02zu %s %zu %zu", search->layers.count - 1, board,
                 search->solved_count + search->distances.count, search->solved_count);
    for (size_t i = 1; i < search->layers.count; i++)
        buffer_print(search->rows, ",%zu", layers[i] - layers[i - 1]);
    buffer_add_string(search->rows, "\n");
}

ALWAYS_INLINE size_t box_size(const struct space *space, const struct census_state *box)
{
    size_t size = 1;
    for (unsigned lanes = space->moving & 0xFF00; lanes; lanes &= lanes - 1) {
        unsigned lane = (unsigned)__builtin_ctz(lanes);
        size *= (size_t)__builtin_popcount(reach_in(space, box, lane));
    }
    return size;
}

/* Adds the states of an unsolved box that take one move, a column at a time. Only a slide into the
 * target's way leads to a state that takes more, so only the columns that can make one are worth
 * trying. */
ALWAYS_INLINE void add_clear_states(struct state_queue *distances, const struct space *space,
                                    const struct census_state *box, uint64_t number, bool hashed)
{
    unsigned clear[MAX_LANE], past = MAX_LANE + past_target(space, box), blocking = 0, several = 0;
    struct census_state state = *box;
    for (unsigned lanes = space->moving & 0xFF00, lane; lanes; lanes ^= 1U << lane) {
        lane = 31 - (unsigned)__builtin_clz(lanes);
        unsigned reach = reach_in(space, box, lane);
        unsigned places =
            reach & fitting_places(space, lane, (unsigned)(lane >= past) << space->target_row);
        if (!places)
            return;
        unsigned old = choice_in(box, lane),
                 choice = lane * MAX_KIND_LAYOUTS + (unsigned)__builtin_ctz(places);
        blocking |= (unsigned)(places != reach) << lane;
        clear[lane - MAX_LANE] = places & (places - 1);
        several |= (unsigned)(clear[lane - MAX_LANE] != 0) << lane;
        state_change(space, &state, old, choice, &state);
        number += space->weights[choice] - space->weights[old];
    }
    size_t first = distances->count;
    queue_add(distances, &state, number, blocking, hashed);
    for (; several; several &= several - 1) {
        unsigned lane = (unsigned)__builtin_ctz(several),
                 old = choice_in(&distances->states[first], lane);
        size_t end = distances->count;
        for (unsigned places = clear[lane - MAX_LANE]; places; places &= places - 1) {
            unsigned choice = lane * MAX_KIND_LAYOUTS + (unsigned)__builtin_ctz(places);
            uint64_t change = space->weights[choice] - space->weights[old];
            for (size_t i = first; i < end; i++) {
                state_change(space, &distances->states[i], old, choice, &state);
                queue_add(distances, &state, distances->numbers[i] + change, blocking, hashed);
            }
        }
    }
}

ALWAYS_INLINE void search_cluster(struct cluster_search *search, const struct space *space,
                                  uint64_t places, bool hashed)
{
    struct census_state solved;
    uint64_t number = state_at(space, places, &solved);
    assert(target_place(space, &solved) + 1 == space->counts[space->target_row]);
    struct state_queue *boxes = &search->boxes, *distances = &search->distances;
    size_t first = boxes->count;
    queue_add(boxes, &solved, number, 0, hashed);
    flood_boxes(boxes, space, first);
    distances->count = search->layers.count = search->solved_count = 0;
    ARRAY_PUSH(distances->scope, search->layers, 0);
    for (size_t i = first; i < boxes->count; i++)
        if (target_place(space, &boxes->states[i]) == target_place(space, &solved))
            search->solved_count += box_size(space, &boxes->states[i]);
        else
            add_clear_states(distances, space, &boxes->states[i], boxes->numbers[i], hashed);
    for (size_t next = 0, end; next < (end = distances->count); next = end) {
        ARRAY_PUSH(distances->scope, search->layers, end);
        queue_expand(distances, space, next, end);
    }
    queue_forget(distances, hashed);
    assert(search->solved_count > 0 && search->solved_count + distances->count <= space->size);
    if (search->layers.count < 2)
        return;
    size_t moves = search->layers.count - 1, hardest = hardest_state(search, space, false);
    bool minimal = is_minimal(search, space, hardest, moves);
    if (minimal)
        write_row(search, space, hardest, false);
    if (!space->has_mirror)
        return;
    /* The mirror image has the same distances, but may break the tie another way. */
    size_t other = hardest_state(search, space, true);
    if (other == hardest ? minimal : is_minimal(search, space, other, moves))
        write_row(search, space, other, true);
}

FOR_EACH_PROCESSOR void cluster_search_run(struct cluster_search *search, const struct space *space,
                                           uint64_t places)
{
    if (!is_hashed(space))
        search_cluster(search, space, places, false);
    else
        search_cluster(search, space, places, true);
}

void cluster_search_leave(struct cluster_search *search, const struct space *space)
{
    queue_forget(&search->boxes, is_hashed(space));
    search->boxes.count = 0;
}
