/* solve, verify and count. */
#include <string.h>

#include "logic/count/model_count.h"
#include "logic/count/model_enumeration.h"
#include "puzzles/boolean/assignment.h"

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

/* A result may give its solution a second time, by name. */
static const char *names_fault(const struct request *request, const int8_t *values)
{
    const struct formula *formula = ((const struct choices *)request->puzzle)->formula;
    json_t *named = json_object_get(request->attachment->result, "assignment");
    for (void *it = json_object_iter(named); it; it = json_object_iter_next(named, it)) {
        const char *name = json_object_iter_key(it);
        uint32_t index = interner_find(&formula->names, name, strlen(name));
        const json_t *value = json_object_iter_value(it);
        if (index != NO_ID && json_is_boolean(value) &&
            values[index + 1] == (json_is_true(value) ? IS_FALSE : IS_TRUE))
            return scope_print(
                request->scope,
                "the solution keeps the rules, but the file's assignment gives %s the other value",
                name);
    }
    return NULL;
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
    report_verdict(request->report, fault ? fault : names_fault(request, ARRAY_LAST(given).values));
}

static void count_choices(const struct request *request, struct scope *scope, struct tally *tally)
{
    const struct choices *choices = request->puzzle;
    const struct formula *formula = choices->formula;
    count_models(scope, &formula->cnf, formula->is_projected ? &formula->projection : NULL, tally);
}

void choices_count(const struct request *request)
{
    const struct formula *formula = ((const struct choices *)request->puzzle)->formula;
    tally_run(request, count_choices, "solution");
    if (!formula->is_projected)
        return;
    report_number(request->report, "projected", (int64_t)formula->projection.count);
    report_headline(request->report, ", projected on %zu variable%s", formula->projection.count,
                    plural(formula->projection.count));
}
