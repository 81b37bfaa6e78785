/* The `analyze` command: which words are of no use, and between which bounds the best score lies.
 * Its search is brief and never looks at the clock, so it gives the same figures each time. */
#include <inttypes.h>

#include "puzzles/crozzle/solver/portfolio.h"
#include "puzzles/crozzle/type.h"

static void report_unfit_words(const struct request *request)
{
    const struct crozzle *puzzle = request->puzzle;
    struct report *report = request->report;
    json_t *list = report_is_json(report) ? report_array(report, "too_long") : NULL;
    struct buffer spelling = {.scope = request->scope};
    for (uint32_t word = 0; word < word_count(puzzle); word++) {
        if (word_fits(puzzle, word))
            continue;
        buffer_truncate(&spelling, 0);
        write_word(&spelling, puzzle, word_at(puzzle, word));
        report_print(report, "  Too long for the board: %s\n", buffer_string(&spelling));
        if (list)
            json_push(report->scope, list, json_of_text(buffer_text(&spelling)));
    }
}

void crozzle_analyze(const struct request *request)
{
    const struct crozzle *puzzle = request->puzzle;
    struct report *report = request->report;
    report_number(report, "words", word_count(puzzle));
    report_headline(report, ": %u word%s", word_count(puzzle), plural(word_count(puzzle)));
    report_unfit_words(request);

    /* A search stops at the goal, so the bounds are found without one. */
    struct crozzle open = *puzzle;
    open.goal = NO_GOAL;
    struct request without_goal = *request;
    without_goal.puzzle = &open;
    const struct incumbent *incumbent = search_grids(&without_goal, (struct given){0}, BRIEFLY);
    int64_t least = MAX(incumbent->score, 0), most = incumbent->ceiling;
    report_number(report, "lower_bound", least);
    report_number(report, "upper_bound", most);
    report_headline(report, ", whose best grid scores %" PRId64, least);
    if (most > least)
        report_headline(report, " or more, and at most %" PRId64, most);
    if (least >= puzzle->goal || most < puzzle->goal)
        report_flag(report, "solvable", least >= puzzle->goal);
    report->status = STATUS_SOLVED;
}
