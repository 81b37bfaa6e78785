#include "puzzles/rush/attempt.h"

#include <inttypes.h>

#include "puzzles/rush/moves.h"

/* A fault among the moves that were read comes before one that ended the reading. */
struct fault moves_play_attachment(const struct request *request, struct referee *referee,
                                   move_array *moves)
{
    *moves = (move_array){0};
    struct fault unread = moves_read(request->scope, referee->board, request->attachment, moves);
    struct fault fault = {FAULT_ILLEGAL_MOVE, referee_play(referee, *moves)};
    return fault.message ? fault : unread;
}

move_array moves_play_so_far(const struct request *request, struct referee *referee)
{
    const struct attachment *attachment = request->attachment;
    move_array played = {0};
    const char *fault =
        attachment ? moves_play_attachment(request, referee, &played).message : NULL;
    if (fault)
        SOURCE_FAIL(request->scope, attachment->source, attachment->source->text.start, "%s",
                    fault);
    return played;
}

struct fault stated_costs_fault(struct scope *scope, const struct attachment *attachment,
                                move_array moves)
{
    struct fault fault = {FAULT_FALSE_CLAIM};
    for (enum metric metric = METRIC_MOVES; !fault.message && metric <= METRIC_STEPS; metric++)
        fault.message =
            stated_figure_fault(scope, attachment, metric == METRIC_MOVES ? "moves" : "steps",
                                (int64_t)moves_cost(moves, metric));
    return fault;
}

void report_next_moves(struct report *report, const struct board *board, move_array moves,
                       enum metric metric, bool is_optimal)
{
    static const char *const ways[2][2] = {{"left", "right"}, {"up", "down"}};
    uint64_t left = moves_cost(moves, metric);
    for (size_t i = 0; i < moves.count; i++) {
        struct scope *scope = scope_open(report->scope);
        struct move move = moves.items[i];
        struct buffer word = {.scope = scope};
        uint64_t cells = (uint64_t)MAX(move.distance, -move.distance);
        write_move(&word, board, move);
        report_begin_step(report, i + 1);
        report_string(report, "move", buffer_text(&word));
        report_message(report,
                       scope_print(scope,
                                   "slide %s %s %" PRIu64 " cell%s (%s); %s%" PRIu64
                                   " %s%s to go, counting this",
                                   piece_description(scope, board, move.car),
                                   ways[board->pieces.items[move.car].vertical][move.distance > 0],
                                   cells, plural(cells), buffer_string(&word),
                                   is_optimal ? "" : "at most ", left,
                                   metric == METRIC_STEPS ? "step" : "move", plural(left)));
        report_number(report, "remaining", (int64_t)left);
        report_flag(report, "optimal", is_optimal);
        scope_close(scope);
        if (!report_end_step(report))
            return;
        left -= metric == METRIC_STEPS ? cells
                                       : i + 1 == moves.count || moves.items[i + 1].car != move.car;
    }
}
