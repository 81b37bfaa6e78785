/* The command `analyze`: a board's fewest moves, whether it is minimal, and the shape of its
 * *cluster*, which is all the states that it can reach, through solved ones too.
 *
 * One breadth-first search lists the cluster. Moves can be undone, so a second one from all the
 * solved states gives each state its fewest moves. The terms and the tie-break for the hardest
 * state are Michael Fogleman's. The cheap facts are reported first, so that they remain if a limit
 * is reached. */
#include <assert.h>
#include <inttypes.h>

#include "base/containers/sorted_set.h"
#include "puzzles/rush/formats/formats.h"
#include "puzzles/rush/solver/bfs/bfs.h"
#include "puzzles/rush/solver/portfolio.h"
#include "puzzles/rush/type.h"

enum { DISTANCES_PER_LINE = 10, SMALL_CLUSTER_WORK = 10000000 };

/* States are in order of distance, so the first solved one ends a shortest solution. */
static void solve_in_cluster(struct scope *scope, const struct bfs *bfs, struct search *search)
{
    for (uint32_t state = 0; state < bfs->count && !search->found; state++) {
        if (bfs_is_solved(bfs, state)) {
            search->moves = bfs_path(scope, bfs, state);
            search->cost = search->moves.count;
            assert(search->cost == moves_cost(search->moves, search->metric));
            search->found = true;
        }
    }
}

/* Taking a piece away never lengthens the solution. It shortens it if the piece moves in a
 * shortest one, since those moves can be left out; for any other piece it takes a search. */
static index_array find_unneeded(struct scope *scope, const struct search *solved)
{
    assert(solved->found);
    const struct board *board = solved->board;
    bool *moves = NEW(scope, bool, board->pieces.count);
    for (size_t i = 0; i < solved->moves.count; i++)
        moves[solved->moves.items[i].car] = true;
    index_array unneeded = {0};
    for (uint32_t piece = 0; piece < board->pieces.count; piece++) {
        if (moves[piece] || piece == board->target)
            continue;
        struct search search = {board, solved->metric, .any = true, .without = piece,
                                .cost = solved->cost};
        search_finish(scope, &search);
        if (!search.found)
            ARRAY_PUSH(scope, unneeded, piece);
    }
    return unneeded;
}

static void report_unneeded(struct report *report, const struct board *board, index_array unneeded)
{
    report_flag(report, "minimal", unneeded.count == 0);
    report_headline(report, unneeded.count ? ", not minimal" : ", minimal");
    json_t *cars = report_is_json(report) ? report_array(report, "unneeded") : NULL;
    json_t *walls = cars ? report_array(report, "unneeded_walls") : NULL;
    for (size_t i = 0; i < unneeded.count; i++) {
        uint32_t index = unneeded.items[i];
        struct piece piece = board->pieces.items[index];
        if (!cars)
            report_print(report, "%s%s%s", i ? "; " : "  Not needed, each taken alone: ",
                         piece_description(report->scope, board, index),
                         i + 1 < unneeded.count ? "" : "\n");
        else if (index < board->car_count)
            json_push(report->scope, cars, json_of_text(car_name(board, index)));
        else
            json_push(report->scope, walls,
                      json_pack("[ii]", piece_row(piece), piece_column(piece)));
    }
}

static void report_distances(struct report *report, const struct bfs *bfs)
{
    json_t *list = report_is_json(report) ? report_array(report, "distances") : NULL;
    report_print(report, "  States by distance from a solved one:");
    for (size_t depth = 0; depth < bfs->layers.count; depth++) {
        uint32_t count = bfs->layers.items[depth] - (depth ? bfs->layers.items[depth - 1] : 0);
        if (list)
            json_push(report->scope, list, json_integer(count));
        if (depth % DISTANCES_PER_LINE == 0)
            report_print(report, "\n  %4zu:", depth);
        report_print(report, " %u", count);
    }
    report_print(report, "\n");
}

/* Lists the cells under a state's movers in ascending order, with those under horizontal ones
 * numbered after all the others. Comparing these lists from their ends compares the masks by which
 * Fogleman breaks ties. */
static void list_cells(const struct bfs *bfs, uint32_t state, index_array *cells)
{
    const struct car_ranges *ranges = bfs->ranges;
    cells->count = 0;
    for (uint32_t i = 0; i < ranges->count; i++) {
        struct piece piece = ranges->movers[i].piece;
        int32_t position = bfs->engine->position(bfs, state, i);
        uint32_t first = piece.vertical ? 0 : MAX_SEARCH_CELLS;
        for (int32_t offset = 0; offset < piece.length; offset++)
            ARRAY_PUSH(bfs->scope, *cells,
                       first + (uint32_t)ranges_cell(ranges, piece, position + offset));
    }
    sorted_make(cells);
    scope_tick(bfs->scope, 20 * cells->count);
}

static struct board hardest_board(const struct board *board, const struct bfs *bfs)
{
    assert(bfs->next == bfs->count && ARRAY_LAST(bfs->layers) == bfs->count);
    size_t depth = bfs->layers.count - 1;
    uint32_t best = depth ? bfs->layers.items[depth - 1] : 0;
    index_array least = {0}, cells = {0};
    list_cells(bfs, best, &least);
    for (uint32_t state = best + 1; state < bfs->count; state++) {
        list_cells(bfs, state, &cells);
        assert(cells.count == least.count && cells.count > 0);
        size_t at = cells.count - 1;
        while (at > 0 && cells.items[at] == least.items[at])
            at--;
        if (cells.items[at] < least.items[at])
            list_cells(bfs, best = state, &least);
    }
    return bfs_board(bfs->scope, bfs, board, best);
}

static void report_hardest(struct report *report, const struct board *board, const struct bfs *bfs)
{
    struct board hardest = hardest_board(board, bfs);
    size_t depth = bfs->layers.count - 1;
    bool steps = bfs->metric == METRIC_STEPS;
    if (!report_is_json(report)) {
        report_print(report, "  The hardest state takes %zu %s%s:\n", depth,
                     steps ? "step" : "move", plural(depth));
        report_board(report, &hardest, "    ");
        return;
    }
    json_t *puzzle = json_owned(report->scope, json_pack("{s:s}", "type", "rush-hour"));
    board_to_json(report->scope, &hardest, puzzle);
    json_t *rows = json_object_get(puzzle, "board");
    json_put(report->scope, report->members, "hardest", json_incref(rows ? rows : puzzle));
    report_number(report, steps ? "hardest_steps" : "hardest_moves", (int64_t)depth);
}

void rush_analyze(const struct request *request)
{
    struct scope *scope = request->scope;
    struct report *report = request->report;
    const struct board *board = request->puzzle;
    struct search search = search_for(board, metric_of(request->options));
    bool steps = search.metric == METRIC_STEPS;
    struct car_ranges ranges = car_ranges_make(scope, board, NO_ID);
    struct bfs *bfs = bfs_new(scope, &ranges, search.metric, false, BFS_FASTEST);
    if (bfs_run(bfs, NO_SOLUTION, SMALL_CLUSTER_WORK) == ANSWER_NO)
        solve_in_cluster(scope, bfs, &search);
    else
        search_finish(scope, &search);
    report_flag(report, "solvable", search.found);
    if (search.found) {
        report_number(report, steps ? "steps" : "moves", (int64_t)search.cost);
        report_headline(report, ": %" PRIu64 " %s%s", search.cost, steps ? "step" : "move",
                        plural(search.cost));
        report_unneeded(report, board, find_unneeded(scope, &search));
    } else {
        report_flag(report, "minimal", false);
        report_headline(report, ": unsolvable");
    }

    bfs_run(bfs, NO_SOLUTION, UNLIMITED_WORK);
    report_number(report, "states", bfs->count);
    report_headline(report, ", %u reachable state%s", bfs->count, plural(bfs->count));
    if (bfs_restart_from_solved(bfs)) {
        bfs_run(bfs, NO_SOLUTION, UNLIMITED_WORK);
        report_distances(report, bfs);
        report_hardest(report, board, bfs);
    }
    report->status = STATUS_SOLVED;
}
