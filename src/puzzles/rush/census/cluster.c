#include "puzzles/rush/census/cluster.h"

struct cluster_search *cluster_search_new(struct scope *scope)
{
    struct cluster_search *cluster_search = NEW(scope, struct cluster_search, 1);
    cluster_search->boxes = sweep_make(scope);
    cluster_search->distances = sweep_make(scope);
    cluster_search->trial = sweep_make(scope);
    return cluster_search;
}

ALWAYS_INLINE unsigned target_place(const struct space *space, const struct census_state *state)
{
    return place_in(state->places, (unsigned)space->target_row);
}

/* How many pieces stand between the target and the exit. */
ALWAYS_INLINE unsigned count_blockers(const struct space *space, const struct census_state *state)
{
    unsigned lane = (unsigned)space->target_row;
    unsigned past =
        (unsigned)space->ways[0]->length - (space->counts[lane] - 1U - target_place(space, state));
    return (unsigned)__builtin_popcount(blocked_in(state, lane) >> past);
}

/* Each piece in the target's way takes a move, and so does the target; a state that needs more than
 * are left is dropped. */
ALWAYS_INLINE bool solves_within(struct sweep *sweep, const struct space *space, uint64_t places,
                                 size_t moves, bool hashed)
{
    struct census_state start = state_at(space, places);
    bool solves = false;
    sweep->count = 0;
    sweep_add(sweep, &start, space->moving, hashed);
    for (size_t next = 0, end; !solves && moves > 0 && next < (end = sweep->count);
         moves--, next = end) {
        for (size_t i = next; i < end; i++) {
            unsigned blockers = count_blockers(space, &sweep->states[i]);
            solves |= blockers == 0;
            sweep->lanes[i] = blockers < moves ? sweep->lanes[i] : 0;
        }
        if (!solves)
            sweep_expand(sweep, space, next, end, hashed);
    }
    sweep_forget(sweep, hashed);
    return solves;
}

FOR_EACH_PROCESSOR static bool is_needed(struct sweep *sweep, const struct space *space,
                                         uint64_t places, unsigned lane, unsigned start,
                                         size_t moves)
{
    const struct lanes *way = space->ways[lane / MAX_LANE];
    struct lane_layout layout = layout_in(space, places, lane);
    layout = way->layouts.items[layout_with(way, layout.cells ^ piece_cells(layout, start),
                                            layout.starts ^ start)];
    struct space smaller = *space;
    space_set_kind(&smaller, lane, layout.kind);
    space_number(&smaller);
    places ^= (uint64_t)(place_in(places, lane) ^ layout.place) << 4 * lane;
    return is_hashed(&smaller) ? solves_within(sweep, &smaller, places, moves - 1, true)
                               : solves_within(sweep, &smaller, places, moves - 1, false);
}

/* A piece that moves in a shortest solution is needed, since its moves could be left out. Of the
 * others, those in no lane where anything moves are the likeliest not to be, and are tried first.
 */
static bool is_minimal(struct cluster_search *cluster_search, const struct space *space,
                       size_t hardest, size_t moves)
{
    const struct sweep *distances = &cluster_search->distances;
    uint64_t places = distances->states[hardest].places;
    uint8_t moved[MAX_LANES] = {0}; /* by lane: a bit for each piece, in order */
    unsigned busy_lanes = 0;
    for (size_t at = hardest, left = moves; left > 0; left--, at = distances->arrivals[at] >> 8) {
        unsigned lane = (unsigned)(distances->arrivals[at] & 0xFF) / MAX_KIND_LAYOUTS;
        unsigned after = layout_in(space, distances->states[at].places, lane).starts;
        unsigned before =
            layout_in(space, distances->states[distances->arrivals[at] >> 8].places, lane).starts;
        moved[lane] |= (uint8_t)(1 << __builtin_popcount(after & ((after & ~before) - 1)));
        busy_lanes |= 1U << lane;
    }
    for (int in_the_way = 0; in_the_way < 2; in_the_way++) {
        for (unsigned lane = 0; lane < MAX_LANES; lane++) {
            struct lane_layout layout = layout_in(space, places, lane);
            unsigned crossing = lane < MAX_LANE ? busy_lanes >> MAX_LANE : busy_lanes, piece = 1;
            for (unsigned starts = layout.starts; starts; starts &= starts - 1, piece *= 2)
                if (!(moved[lane] & piece) &&
                    (moved[lane] || (piece_cells(layout, starts & -starts) & crossing)) ==
                        in_the_way &&
                    !is_needed(&cluster_search->trial, space, places, lane, starts & -starts,
                               moves))
                    return false;
        }
    }
    return true;
}

/* The row that shows in this one's place, when the board may be turned upside down. */
static unsigned row_shown(const struct space *space, unsigned row, bool mirrored)
{
    return mirrored ? (unsigned)space->ways[1]->length - 1 - row : row;
}

/* Fogleman's order: by the mask of the cells under horizontal pieces, and then under vertical ones.
 */
static bool comes_first(const struct space *space, const struct census_state *a,
                        const struct census_state *b, bool mirrored)
{
    for (unsigned row = (unsigned)space->ways[1]->length; row-- > 0;) {
        unsigned lane = row_shown(space, row, mirrored);
        unsigned first = space->cells[choice_in(a->places, lane)],
                 second = space->cells[choice_in(b->places, lane)];
        if (first != second)
            return first < second;
    }
    return mirrored ? __builtin_bswap64(a->blocked[0]) < __builtin_bswap64(b->blocked[0])
                    : a->blocked[0] < b->blocked[0];
}

static size_t hardest_state(const struct cluster_search *cluster_search, const struct space *space,
                            bool mirrored)
{
    const struct sweep *distances = &cluster_search->distances;
    size_t hardest = cluster_search->layers.items[cluster_search->layers.count - 2];
    for (size_t i = hardest + 1; i < distances->count; i++)
        if (comes_first(space, &distances->states[i], &distances->states[hardest], mirrored))
            hardest = i;
    return hardest;
}

/* Cars are named in the order in which they first show. */
static void draw_board(char *board, const struct space *space, uint64_t places, bool mirrored)
{
    static const char NAMES[] = "BCDEFGHIJKLMNOPQRSTUVWXYZabcdefgh";
    const char *next_name = NAMES;
    char names[MAX_LANES][MAX_LANE + 1] = {{0}}; /* by lane, and by piece from 1 */
    names[space->target_row]
         [__builtin_popcount(layout_in(space, places, (unsigned)space->target_row).starts)] = 'A';
    unsigned width = (unsigned)space->ways[0]->length, height = (unsigned)space->ways[1]->length;
    for (unsigned cell = 0; cell < height * width; cell++) {
        unsigned row = row_shown(space, cell / width, mirrored), column = cell % width;
        bool across = layout_in(space, places, row).cells >> column & 1;
        unsigned lane = across ? row : MAX_LANE + column, at = across ? column : row;
        struct lane_layout layout = layout_in(space, places, lane);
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

static void write_row(const struct cluster_search *cluster_search, const struct space *space,
                      size_t state, bool mirrored)
{
    char board[MAX_LANE * MAX_LANE + 1] = {0};
    draw_board(board, space, cluster_search->distances.states[state].places, mirrored);
    const size_t *layers = cluster_search->layers.items;
    buffer_print(cluster_search->rows, "%02zu %s %zu", cluster_search->layers.count - 1, board,
                 cluster_search->distances.count);
    for (size_t i = 0; i < cluster_search->layers.count; i++)
        buffer_print(cluster_search->rows, "%c%zu", i ? ',' : ' ',
                     layers[i] - (i ? layers[i - 1] : 0));
    buffer_add_string(cluster_search->rows, "\n");
}

ALWAYS_INLINE unsigned reach_of(const struct space *space, unsigned lane, unsigned place,
                                unsigned blocked)
{
    return space->ways[1]->reaches[entry_of(space, lane, place, blocked)];
}

/* A step in a row leaves one column's cell, whose reach may grow, and enters another's, whose reach
 * may fall into several parts, each with a box of its own. */
struct box_step {
    uint8_t box, choice;   /* the box's place in its block, and the row's new layout */
    uint8_t left, entered; /* lanes */
    uint16_t parts;        /* all the places in them */
};

/* The choices that lead to a new box: for the row, and for those two columns. */
struct box_arrival {
    uint8_t box, choice, freed, pushed;
};

/* Boxes are taken a block at a time, in passes whose branches are easy to predict. A lane has at
 * most three cars, and a cell can be before, between or after them. */
enum { BOX_BLOCK = 16, MAX_BOX_STEPS = BOX_BLOCK * MAX_LANE * 6, MAX_PARTS = 4 };

/* Lists the steps for which the entered column can make way. */
ALWAYS_INLINE size_t list_box_steps(const struct space *space, const struct census_state *block,
                                    size_t size, struct box_step *steps)
{
    const struct slides *slides = &space->ways[0]->steps;
    uint16_t tries[MAX_BOX_STEPS + 8];
    size_t try_count = 0, count = 0;
    for (unsigned rows = space->moving & 0xFF; rows; rows &= rows - 1) {
        unsigned row = (unsigned)__builtin_ctz(rows);
        for (unsigned i = 0; i < size; i++) {
            size_t entry = entry_of(space, row, place_in(block[i].places, row), 0);
            try_count += unpack(tries + try_count, slides->places[entry],
                                i << 8 | row * MAX_KIND_LAYOUTS, slides->counts[entry]);
        }
    }
    for (size_t i = 0; i < try_count; i++) {
        const struct census_state *box = &block[tries[i] >> 8];
        unsigned choice = tries[i] & 0xFF, row = choice / MAX_KIND_LAYOUTS;
        unsigned before = space->cells[choice_in(box->places, row)], after = space->cells[choice];
        unsigned left = MAX_LANE + (unsigned)__builtin_ctz(before & ~after),
                 entered = MAX_LANE + (unsigned)__builtin_ctz(after & ~before);
        unsigned blocked = blocked_in(box, entered);
        unsigned parts = reach_of(space, entered, place_in(box->places, entered), blocked) &
                         fitting_places(space, entered, blocked | 1U << row);
        steps[count] = (struct box_step){(uint8_t)(tries[i] >> 8), (uint8_t)choice, (uint8_t)left,
                                         (uint8_t)entered, (uint16_t)parts};
        count += parts != 0;
    }
    return count;
}

/* Adds the step's boxes to the set, lists those that are new, and returns their number. */
ALWAYS_INLINE size_t take_box_step(const struct space *space, const struct census_state *box,
                                   struct box_step step, struct state_set *seen,
                                   struct box_arrival *arrivals, bool hashed)
{
    unsigned row = step.choice / MAX_KIND_LAYOUTS, parts = step.parts;
    unsigned reach = reach_of(space, step.left, place_in(box->places, step.left),
                              blocked_in(box, step.left) ^ 1U << row);
    unsigned freed = step.left * (unsigned)MAX_KIND_LAYOUTS + (unsigned)__builtin_ctz(reach);
    uint64_t rest = box->number + space->weights[step.choice] + space->weights[freed] -
                    space->weights[choice_in(box->places, row)] -
                    space->weights[choice_in(box->places, step.left)] -
                    space->weights[choice_in(box->places, step.entered)];
    size_t count = 0;
    do {
        unsigned place = (unsigned)__builtin_ctz(parts),
                 pushed = step.entered * (unsigned)MAX_KIND_LAYOUTS + place;
        arrivals[count] =
            (struct box_arrival){step.box, step.choice, (uint8_t)freed, (uint8_t)pushed};
        count += state_set_add(seen, rest + space->weights[pushed], hashed);
        parts &= ~reach_of(space, step.entered, place, blocked_in(box, step.entered) | 1U << row);
    } while (parts);
    return count;
}

ALWAYS_INLINE void flood_boxes(struct sweep *boxes, const struct space *space, size_t next,
                               bool hashed)
{
    for (size_t size; (size = MIN(boxes->count - next, BOX_BLOCK)) > 0; next += size) {
        if (boxes->count + (size_t)MAX_BOX_STEPS * MAX_PARTS >= boxes->capacity)
            sweep_grow(boxes);
        scope_tick(boxes->scope, 30 * size);
        const struct census_state *block = boxes->states + next;
        struct box_step steps[MAX_BOX_STEPS];
        struct box_arrival arrivals[MAX_BOX_STEPS * MAX_PARTS];
        size_t step_count = list_box_steps(space, block, size, steps), count = 0;
        struct state_set *seen = &boxes->seen, local = *seen;
        for (size_t i = 0; i < step_count; i++)
            count += take_box_step(space, &block[steps[i].box], steps[i], hashed ? seen : &local,
                                   arrivals + count, hashed);
        struct census_state *fresh = boxes->states + boxes->count;
        for (size_t i = 0; i < count; i++) {
            struct census_state box =
                state_after(space, block[arrivals[i].box], arrivals[i].choice);
            fresh[i] =
                state_after(space, state_after(space, box, arrivals[i].freed), arrivals[i].pushed);
        }
        boxes->count += count;
    }
}

/* From a solved state, only the target's slides lead to one that is not. */
ALWAYS_INLINE void add_solved_box(struct sweep *distances, const struct space *space,
                                  const struct census_state *box, bool hashed)
{
    size_t first = distances->count;
    sweep_add(distances, box, 1U << space->target_row, hashed);
    for (unsigned lanes = space->moving & 0xFF00; lanes; lanes &= lanes - 1) {
        unsigned lane = (unsigned)__builtin_ctz(lanes);
        unsigned reach = reach_of(space, lane, place_in(box->places, lane), blocked_in(box, lane));
        for (size_t end = distances->count; reach &= reach - 1;) {
            for (size_t i = first; i < end; i++) {
                struct census_state state =
                    state_after(space, distances->states[i],
                                lane * MAX_KIND_LAYOUTS + (unsigned)__builtin_ctz(reach));
                sweep_add(distances, &state, 1U << space->target_row, hashed);
            }
        }
    }
}

ALWAYS_INLINE void survey(struct cluster_search *cluster_search, const struct space *space,
                          const struct census_state *solved, bool hashed)
{
    struct sweep *boxes = &cluster_search->boxes, *distances = &cluster_search->distances;
    size_t first = boxes->count;
    sweep_add(boxes, solved, 0, hashed);
    flood_boxes(boxes, space, first, hashed);
    distances->count = cluster_search->layers.count = 0;
    for (size_t i = first; i < boxes->count; i++)
        if (target_place(space, &boxes->states[i]) == target_place(space, solved))
            add_solved_box(distances, space, &boxes->states[i], hashed);
    for (size_t next = 0, end; next < (end = distances->count); next = end) {
        ARRAY_PUSH(distances->scope, cluster_search->layers, end);
        sweep_expand(distances, space, next, end, hashed);
    }
    sweep_forget(distances, hashed);
    if (cluster_search->layers.count < 2)
        return;
    size_t moves = cluster_search->layers.count - 1,
           hardest = hardest_state(cluster_search, space, false);
    bool minimal = is_minimal(cluster_search, space, hardest, moves);
    if (minimal)
        write_row(cluster_search, space, hardest, false);
    if (!space->has_mirror)
        return;
    /* The mirror image has the same distances, but may break the tie another way. */
    size_t other = hardest_state(cluster_search, space, true);
    if (other == hardest ? minimal : is_minimal(cluster_search, space, other, moves))
        write_row(cluster_search, space, other, true);
}

FOR_EACH_PROCESSOR void survey_cluster(struct cluster_search *cluster_search,
                                       const struct space *space, const struct census_state *solved)
{
    if (!is_hashed(space))
        survey(cluster_search, space, solved, false);
    else
        survey(cluster_search, space, solved, true);
}

void cluster_search_leave(struct cluster_search *cluster_search, const struct space *space)
{
    sweep_forget(&cluster_search->boxes, is_hashed(space));
    cluster_search->boxes.count = 0;
}
