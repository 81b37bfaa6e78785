#include "puzzles/rush/attempt.h"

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

void report_next_move(struct report *report, const struct board *board, struct move move,
                      const char *remaining)
{
    static const char *const ways[2][2] = {{"left", "right"}, {"up", "down"}};
    struct scope *scope = report->scope;
    struct buffer word = {.scope = scope};
    int32_t cells = MAX(move.distance, -move.distance);
    write_move(&word, board, move);
    report_string(report, "move", buffer_text(&word));
    report_message(report,
                   scope_print(scope, "slide %s %s %d cell%s (%s); %s to go, counting this",
                               piece_description(scope, board, move.car),
                               ways[board->pieces.items[move.car].vertical][move.distance > 0],
                               cells, plural((uint64_t)cells), buffer_string(&word), remaining));
}
