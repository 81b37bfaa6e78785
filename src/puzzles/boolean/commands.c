/* A solution, which is an `int8_t` for each variable (logic/formula/formula.h), auxiliary ones
 * included; and the commands solve, verify and count. */
#include <string.h>

#include "logic/count/models.h"
#include "puzzles/boolean/assignment.h"

static struct model_lister *list_solutions(const struct request *request)
{
    const struct formula *formula = ((const struct choices *)request->puzzle)->formula;
    return model_lister_new(request->scope, &formula->cnf, formula->shown);
}

static const char *verify_values(const struct request *request, const void *values)
{
    const struct choices *choices = request->puzzle;
    return choices->style->fault(request->scope, choices, values).message;
}

void complete_values(const struct formula *formula, int8_t *values)
{
    for (int variable = 1; variable <= formula->shown; variable++)
        values[variable] = values[variable] == IS_TRUE ? IS_TRUE : IS_FALSE;
    formula_extend(formula, values);
}

static const void *find_values(const struct request *request)
{
    const struct choices *choices = request->puzzle;
    const int8_t *model = model_lister_next(list_solutions(request));
    if (!model)
        return NULL;
    int8_t *values = values_new(request->scope, choices);
    memcpy(values, model, (size_t)choices->formula->shown + 1);
    complete_values(choices->formula, values);
    return values;
}

/* Only the verifier knows which values may be left out, so it is asked before they are filled in.
 */
static const void *read_values(const struct request *request, bool whole, const char **fault)
{
    const struct choices *choices = request->puzzle;
    given_array given = assignments_read(request->scope, choices, request->attachment);
    int8_t *values = given.items[0].values;
    *fault = given.count > 1 ? SEVERAL_SOLUTIONS : given.items[0].fault.message;
    if (whole && !*fault && !(*fault = verify_values(request, values)))
        complete_values(choices->formula, values);
    return values;
}

static void write_values(const struct request *request, const void *values)
{
    write_assignment(request->report, request->puzzle, values);
}

const struct solution_methods CHOICES_SOLUTION = {
    .solve = find_values, .read = read_values, .verify = verify_values, .write = write_values};

void choices_solve(const struct request *request)
{
    const struct choices *choices = request->puzzle;
    const struct options *options = request->options;
    struct report *report = request->report;
    struct model_lister *lister = list_solutions(request);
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
    struct scope *scope = request->scope;
    struct fault fault = NO_FAULT;
    int8_t *values = NULL;
    for (size_t i = 0; i < given.count && !fault.message; i++) {
        values = given.items[i].values;
        fault = given.items[i].fault;
        /* An answer gains nothing by giving a variable both values. */
        for (size_t at = 0; at < given.items[i].contradicted.count; at++)
            values[given.items[i].contradicted.items[at]] = IS_UNSET;
        if (!fault.message)
            fault = choices->style->fault(scope, choices, values);
        if (fault.message && given.count > 1)
            fault.message = scope_print(scope, "in solution %zu, %s", i + 1, fault.message);
    }
    if (!fault.message)
        fault = (struct fault){FAULT_FALSE_CLAIM, names_fault(request, ARRAY_LAST(given).values)};
    bool measures = report_wants_closeness(request->report, fault);
    report_grade(request->report, fault,
                 measures ? formula_true_share(scope, choices->formula, values) : 0);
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
