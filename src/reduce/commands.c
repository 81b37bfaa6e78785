#include "reduce/commands.h"

#include <string.h>

#include "play/solution.h"
#include "puzzles/boolean/assignment.h"
#include "reduce/constructions/source_formula.h"
#include "reduce/exports/export.h"

void reduce_command(const struct request *request)
{
    const struct options *options = request->options;
    chain links = chain_compile(request, options->to);
    struct problem target = ARRAY_LAST(links)->target;
    const struct format *format = usual_format(target, options, request->in_batch);
    struct buffer *out = &request->report->body;
    bool is_own =
        format == target.type->formats[FORMAT_JSON] || format == target.type->formats[FORMAT_TEXT];
    if (!is_own && !format->extension && (options->explain || !options->no_origin))
        PUZZLE_FAIL(request->reading,
                    "the %s format has no room for an origin or an explanation; use --no-origin",
                    format->name);
    if (options->explain && format->is_json)
        target.reading->labels.explanation = explanation_json(request->scope, links);
    else if (options->explain)
        write_explanation(out, links, format->extension ? "c" : "#");
    if (ARRAY_LAST(links)->reduction->export && !format->is_json)
        write_export_notes(out, ARRAY_LAST(links), format->extension ? "c" : "#");
    write_problem(request->scope, out, target, format, request->is_first);
    request->report->status = STATUS_WRITTEN;
}

void write_reductions(struct buffer *out, bool json)
{
    for (const struct reduction *const *row = REDUCTIONS; *row; row++) {
        const char *from = (*row)->from->description.name, *to = (*row)->to->description.name;
        const char *option = (*row)->variant.option;
        if (json) {
            json_t *entry = json_owned(out->scope, json_pack("{s:s,s:s,s:s}", "name", (*row)->name,
                                                             "from", from, "to", to));
            if (option)
                json_put(out->scope, entry, "option", json_string(option));
            json_put(out->scope, entry, "summary", json_string((*row)->summary));
            json_write(out, entry);
        } else {
            buffer_print(out, "%-15s -> %-29s  %s", from,
                         scope_print(out->scope, "%s %s", to, option ? option : ""),
                         (*row)->summary);
        }
        buffer_add_string(out, "\n");
    }
}

static void refuse(struct report *report, struct problem problem, const char *fault)
{
    report_verdict(report, scope_print(report->scope, "this is no solution of the %s: %s",
                                       problem.type->description.name, fault));
}

/* Values that do not satisfy their formula are laid on its puzzle as far as they go. */
static void report_attempt(const struct request *request, const struct link *link)
{
    const int8_t *given = solution_read(request, link->source, request->attachment, NULL);
    if (!given)
        return;
    int8_t *values = source_values(link);
    memcpy(values, given, (size_t)formula_of(link)->shown + 1);
    complete_values(formula_of(link), values);
    struct scope *scope = request->scope;
    struct request own = request_for(request, link->target);
    own.report = &(struct report){scope, .headline.scope = scope, .body.scope = scope};
    own.report->members = json_put(scope, request->report->members, "attempt", json_object());
    own.type->solution->write(&own, link->reduction->embed(link, values));
    json_object_del(own.report->members, "optimal");
}

void embed_command(const struct request *request)
{
    chain links = chain_restore(request->scope, problem_of(request), false);
    struct problem source = links.items[0]->source;
    const char *fault = NULL;
    if (!request->attachment && !is_game(source.type))
        PUZZLE_FAIL(request->reading, "embed needs a SOLUTION of the %s that this came from",
                    source.type->description.name);
    const void *solution = request->attachment
                               ? solution_read(request, source, request->attachment, &fault)
                               : solution_find(request, source, true);
    if (fault) {
        refuse(request->report, source, fault);
        if (report_is_json(request->report) && source.type == &CNF_TYPE && links.count == 1)
            report_attempt(request, links.items[0]);
    } else if ((solution = chain_embed(links, solution)) != NULL) {
        solution_report(request, problem_of(request), solution);
    } else {
        request->report->status = STATUS_UNSOLVABLE;
        report_message(request->report, "player 2 wins the game that this came from");
    }
}

void lift_command(const struct request *request)
{
    chain links = chain_restore(request->scope, problem_of(request), false);
    const char *fault;
    const void *solution = solution_read(request, problem_of(request), request->attachment, &fault);
    if (fault)
        refuse(request->report, problem_of(request), fault);
    else
        solution_report(request, links.items[0]->source, chain_lift(links, solution));
}

/* An unsolvable puzzle says that player 2 wins, but not how. So each of his moves is tried, by
 * solving the puzzle of the position after it. */
struct prober {
    struct adviser adviser;
    struct request request;
    struct game *game;
};

static bool probe(struct adviser *adviser, struct scope *scope, text_array moves,
                  struct buffer *move)
{
    const struct prober *prober = (struct prober *)adviser;
    branch_array branches =
        prober->game->methods->branches(prober->game, scope, position_after(prober->game, moves));
    for (size_t i = 0; i < branches.count; i++) {
        struct request request = prober->request;
        struct reading reading = *request.reading;
        text_array longer = moves_with(scope, moves, branches.items[i].label.move);
        request.scope = reading.scope = scope_open(scope);
        request.reading = &reading;
        reading.labels = (struct labels){0};
        for (size_t j = 0; j < longer.count; j++)
            ARRAY_PUSH(request.scope, reading.labels.moves,
                       (struct recorded_move){longer.items[j], reading.start});
        bool wins = i + 1 == branches.count;
        if (!wins) {
            chain links = chain_compile(&request, request.options->via);
            wins = !solution_decide(&request, ARRAY_LAST(links)->target);
        }
        scope_close(request.scope);
        if (wins) {
            buffer_add(move, branches.items[i].label.move);
            return true;
        }
    }
    return false;
}

void solve_via(const struct request *outer)
{
    struct options options = *outer->options;
    struct request request = *outer;
    struct report *report = request.report;
    options.no_origin = true;
    request.options = &options;
    chain links = chain_compile(&request, options.via);
    struct problem target = ARRAY_LAST(links)->target;
    report_string(report, "via", text_of(target.type->description.name));
    report_headline(report, " via %s", target.type->description.name);
    const void *solution = solution_decide(&request, target);
    if (solution) {
        /* Lifting is quick, unless it has to play a game out. */
        if (!is_game(target.type) && !options.strategy)
            scope_open_exempt(request.scope);
        solution_report(&request, problem_of(&request), chain_lift(links, solution));
    } else if (is_game(request.type)) {
        struct prober prober = {{probe}, request, links.items[0]->source_game};
        solution_report(&request, problem_of(&request),
                        &(struct game_solution){2, &prober.adviser});
    } else {
        report->status = STATUS_UNSOLVABLE;
    }
}
