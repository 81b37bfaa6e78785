#include "framework/stats.h"

#include <inttypes.h>

static const char *const STATISTIC_NAMES[STATISTIC_TOTAL] = {
    [STATISTIC_STATES] = "states",       [STATISTIC_POSITIONS] = "positions",
    [STATISTIC_DECISIONS] = "decisions", [STATISTIC_GRIDS] = "grids",
    [STATISTIC_CYCLES] = "cycles",       [STATISTIC_SAT_CALLS] = "sat_calls",
    [STATISTIC_CONFLICTS] = "conflicts",
};

void report_stats(struct report *report)
{
    struct scope *scope = report->scope;
    const struct effort effort = scope->task->effort;
    const char *method = effort.method ? effort.method : "none";
    int64_t microseconds = (int64_t)((clock_seconds() - effort.began) * 1e6),
            work = scope->task->work + effort.helpers_work;
    json_t *stats =
        report_is_json(report)
            ? json_put(scope, report->members, "stats",
                       json_pack("{s:f,s:I,s:s,s:I}", "seconds", (double)microseconds / 1e6,
                                 "memory", (json_int_t)effort.peak, "method", method, "work",
                                 (json_int_t)work))
            : NULL;
    struct buffer counts = {.scope = scope};
    for (enum statistic statistic = 0; statistic < STATISTIC_TOTAL; statistic++) {
        if (effort.counts[statistic] == 0)
            continue;
        buffer_print(&counts, ", %s %" PRId64, STATISTIC_NAMES[statistic],
                     effort.counts[statistic]);
        if (stats)
            json_put(scope, stats, STATISTIC_NAMES[statistic],
                     json_integer(effort.counts[statistic]));
    }
    report_comment(report,
                   "stats: seconds %" PRId64 ".%06" PRId64 ", memory %lld, method %s, work %" PRId64
                   "%s",
                   microseconds / 1000000, microseconds % 1000000, effort.peak, method, work,
                   buffer_string(&counts));
}
