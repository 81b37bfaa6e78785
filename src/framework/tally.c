#include "framework/tally.h"

#include <inttypes.h>

void tally_raise(struct tally *tally, const bignum *bound)
{
    if (!bignum_less(&tally->count, bound))
        return;
    bignum_copy(tally->scope, &tally->count, bound);
    uint64_t small = bignum_clamp(bound);
    task_progress(tally->scope->task, "counting: %s %" PRIu64,
                  small == UINT64_MAX ? "more than" : "at least", small);
}

bool tally_has_enough(const struct tally *tally)
{
    return tally->limit != UINT64_MAX && bignum_clamp(&tally->count) >= tally->limit;
}

struct attempt {
    const struct request *request;
    counting_function *count;
    struct tally tally;
};

static void attempt_count(struct scope *scope, void *argument)
{
    struct attempt *attempt = argument;
    attempt->count(attempt->request, scope, &attempt->tally);
}

void tally_run(const struct request *request, counting_function *count, const char *noun)
{
    struct scope *scope = request->scope, *inner = scope_open(scope);
    struct number_option limit = request->options->limit;
    struct attempt attempt = {
        request, count, {scope, .limit = limit.given ? limit.value : UINT64_MAX}};
    bool finished = scope_try(inner, attempt_count, &attempt);
    if (!finished && !failure_is_limit(&scope->task->failure))
        scope_rethrow(scope);
    scope_close(inner);
    scope_open_exempt(scope);

    struct tally *tally = &attempt.tally;
    bool enough = tally_has_enough(tally), exact = finished && !enough;
    if (enough)
        bignum_set(scope, &tally->count, tally->limit);
    const char *digits = bignum_decimal(scope, &tally->count);
    struct report *report = request->report;
    report->status = STATUS_SOLVED;
    report_string(report, "count", text_of(digits));
    report_flag(report, "exact", exact);
    report_headline(report, "%s%s%s %s%s", finished ? "" : ", ", exact ? "" : "at least ", digits,
                    noun, plural(bignum_clamp(&tally->count)));
    if (!finished)
        scope_rethrow(scope);
}
