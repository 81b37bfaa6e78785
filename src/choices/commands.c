/* solve, verify and count. */
#include "choices/assignment.h"
#include "logic/model_count.h"
#include "logic/models.h"

void choices_solve(const struct request *request)
{
    const struct choices *choices = request->puzzle;
    const struct options *options = request->options;
    struct report *report = request->report;
    struct model_lister *lister =
        model_lister_new(request->scope, &choices->formula->cnf, choices->formula->shown);
    const int8_t *model = model_lister_next(lister);
    if (!model)
        report->status = STATUS_UNSOLVABLE;
    for (bool first = true; model; first = false) {
        report_assignment(report, choices, model);
        bool must_look_ahead = options->unique && first;
        if (must_look_ahead)
            model = model_lister_next(lister);
        if (options->unique)
            report_uniqueness(report, !model);
        if (!options->all)
            return;
        report_send(report);
        if (!must_look_ahead)
            model = model_lister_next(lister);
    }
}

void choices_verify(const struct request *request)
{
    const struct choices *choices = request->puzzle;
    given_array given = assignments_read(request->scope, choices, request->attachment);
    const char *fault = NULL;
    for (size_t i = 0; i < given.count && !fault; i++) {
        fault = given.items[i].fault;
        if (!fault)
            fault = choices->style->fault(request->scope, choices, given.items[i].values);
        if (fault && given.count > 1)
            fault = scope_print(request->scope, "in solution %zu, %s", i + 1, fault);
    }
    report_verdict(request->report, fault);
}

static void count_choices(const struct request *request, struct scope *scope, struct tally *tally)
{
    const struct choices *choices = request->puzzle;
    count_models(scope, &choices->formula->cnf, tally);
}

void choices_count(const struct request *request)
{
    tally_run(request, count_choices, "solution");
}
