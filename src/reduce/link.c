/* Applying one reduction to one problem. */
#include "play/match.h"
#include "reduce/exports/export.h"

text_array problem_moves(struct scope *scope, struct problem problem)
{
    text_array moves = {0};
    for (size_t i = 0; is_game(problem.type) && i < problem.reading->labels.moves.count; i++)
        ARRAY_PUSH(scope, moves, problem.reading->labels.moves.items[i].text);
    return moves;
}

struct game *open_if_game(struct scope *scope, struct problem problem)
{
    if (!is_game(problem.type))
        return NULL;
    match_resume(scope, &(struct request){scope, problem.reading->options, problem.type,
                                          problem.puzzle, problem.reading});
    return problem.type->rules->open_game(scope, problem.puzzle);
}

struct link *link_new(struct scope *scope, const struct reduction *reduction, struct problem source,
                      struct reading *blame)
{
    struct link *link = NEW(scope, struct link, 1);
    *link = (struct link){scope, reduction, source, .blame = blame,
                          .source_game = open_if_game(scope, source)};
    return link;
}

text_array link_history(const struct link *link)
{
    struct scope *scope = link->scope;
    text_array history = problem_moves(scope, link->source), moves = {0};
    struct adviser *adviser = list_adviser(scope, history);
    while (link->reduction->move_forth &&
           link->reduction->moves_back(link, scope, moves).count < history.count) {
        struct buffer move = {.scope = scope};
        if (!link->reduction->move_forth(link, scope, moves, adviser, &move))
            scope_fault(scope, "a legal history does not translate");
        ARRAY_PUSH(scope, moves, buffer_text(&move));
    }
    return moves;
}

void link_make_target(struct link *link)
{
    struct scope *scope = link->scope;
    const struct reduction *reduction = link->reduction;
    if (reduction->construct) {
        link->target = problem_from_json(scope, reduction->to, link->blame->source->name,
                                         reduction->construct(link));
    } else {
        struct formula *formula = reduction->export(link);
        if (is_plain(link))
            finish_plain_export(link, formula);
        formula->shown = formula->cnf.variable_count;
        link->target = (struct problem){reduction->to, formula_puzzle(scope, formula),
                                        NEW(scope, struct reading, 1)};
    }
    /* What goes wrong with it from here on is the fault of the user's file. */
    struct reading *reading = link->target.reading;
    *reading = *link->blame;
    reading->labels = (struct labels){0};
    reading->is_game = is_game(reduction->to);
    text_array moves = link_history(link);
    for (size_t i = 0; i < moves.count; i++)
        ARRAY_PUSH(scope, reading->labels.moves,
                   (struct recorded_move){moves.items[i], reading->start});
}

void link_check_size(const struct link *link, double size, double limit, const char *unit)
{
    if (size > limit)
        LINK_FAIL(link, "as %s this would have about %.*g %s, past the limit of %.0f",
                  link->reduction->to->description.name, size < 10 * limit ? 12 : 3, size, unit,
                  limit);
}
