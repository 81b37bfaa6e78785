#include "reduce/witness.h"

#include "play/strategy.h"
#include "play/verdict.h"
#include "puzzles/boolean/assignment.h"
#include "puzzles/crossword/solve.h"
#include "puzzles/crossword/type.h"
#include "puzzles/crossword/verify.h"
#include "puzzles/crozzle/grid.h"
#include "puzzles/crozzle/type.h"
#include "puzzles/rush/moves.h"
#include "puzzles/rush/referee.h"
#include "puzzles/rush/type.h"

static const char SEVERAL[] = "there are several solutions here; give one";

static const void *read_choices(const struct request *request, const char **fault, bool whole)
{
    const struct choices *choices = request->puzzle;
    given_array given = assignments_read(request->scope, choices, request->attachment);
    int8_t *values = given.items[0].values;
    *fault = given.count > 1 ? SEVERAL : given.items[0].fault;
    if (!*fault && whole)
        *fault = choices->style->fault(request->scope, choices, values);
    for (int variable = 1; whole && variable <= choices->formula->shown; variable++)
        values[variable] = values[variable] == IS_TRUE ? IS_TRUE : IS_FALSE;
    if (!*fault && whole)
        formula_extend(choices->formula, values);
    return values;
}

static void report_choices(const struct request *request, const void *witness)
{
    report_assignment(request->report, request->puzzle, witness);
}

static const void *read_crossword(const struct request *request, const char **fault, bool whole)
{
    const struct layout *layout = sized_layout(request);
    grid_array grids = grids_read(request->scope, request->puzzle, request->attachment, !whole);
    *fault = grids.count > 1 ? SEVERAL : grid_shape_fault(request->scope, layout, grids.items);
    if (!*fault && whole)
        *fault = grid_clue_fault(request->scope, layout, grids.items[0].cells.items);
    return grids.items[0].cells.items;
}

static void report_crossword(const struct request *request, const void *witness)
{
    const struct layout *layout = sized_layout(request);
    if (grid_clue_fault(request->scope, layout, witness))
        scope_fault(request->scope, "the translated grid does not match the clues");
    report_grid(request->report, "solution", layout, witness);
}

static const void *read_rush(const struct request *request, const char **fault, bool whole)
{
    move_array *moves = NEW(request->scope, move_array, 1);
    *fault = moves_read(request->scope, request->puzzle, request->attachment, moves);
    if (!*fault && whole)
        *fault = solution_fault(request->scope, request->puzzle, *moves);
    return moves;
}

static void report_rush(const struct request *request, const void *witness)
{
    const move_array *moves = witness;
    if (solution_fault(request->scope, request->puzzle, *moves))
        scope_fault(request->scope, "the translated moves do not solve the board");
    report_moves(request->report, request->puzzle, *moves);
    report_costs(request->report, *moves);
    report_flag(request->report, "optimal", moves->count == 0);
}

/* A whole grid is moved to the board's corner. */
static const void *read_crozzle(const struct request *request, const char **fault, bool whole)
{
    struct scope *scope = request->scope;
    struct typed_grid grid = grid_read(scope, request->puzzle, request->attachment);
    struct judgement judgement =
        (whole ? judge : judge_partial)(scope, request->puzzle, grid.marks);
    placement_array *words = NEW(scope, placement_array, 1);
    *fault = grid.fault ? grid.fault : judgement.fault;
    int64_t top = whole ? INT64_MAX : 0, left = top;
    const struct run *runs = judgement.runs.items;
    for (size_t i = 0; !*fault && i < judgement.runs.count; i++)
        top = MIN(top, runs[i].row), left = MIN(left, runs[i].column);
    for (size_t i = 0; !*fault && i < judgement.runs.count; i++) {
        if (MAX(runs[i].row - top, runs[i].column - left) > MAX_REDUCED_SIZE)
            PUZZLE_FAIL(request->reading, "the grid's groups lie too far apart to be translated");
        ARRAY_PUSH(scope, *words,
                   (struct placement){runs[i].word, (int32_t)(runs[i].row - top),
                                      (int32_t)(runs[i].column - left), runs[i].down});
    }
    return words;
}

static void report_crozzle(const struct request *request, const void *witness)
{
    const placement_array *words = witness;
    struct judgement judgement =
        judge(request->scope, request->puzzle, marks_of(request->scope, request->puzzle, *words));
    if (judgement.fault)
        scope_fault(request->scope, "the translated grid is illegal");
    report_placements(request->report, request->puzzle, *words);
    report_number(request->report, "score", judgement.score);
    report_flag(request->report, "optimal", false);
    report_headline(request->report, ": %zu word%s, scoring %lld", words->count,
                    plural(words->count), (long long)judgement.score);
}

static const void *read_game(const struct request *request, const char **fault, bool whole)
{
    (void)whole;
    struct scope *scope = request->scope;
    struct match match = match_resume(scope, request);
    struct game_claim *claim = NEW(scope, struct game_claim, 1);
    *claim = claim_read(scope, request->attachment);
    uint32_t position;
    struct game *game = match_game(scope, request, &match, &position);
    *fault = claim_fault(scope, game, position, claim);
    struct game_witness *witness = NEW(scope, struct game_witness, 1);
    *witness = (struct game_witness){claim->strategy.winner, solver_adviser(scope, game),
                                     claim->has_strategy};
    if (claim->has_strategy)
        witness->adviser = strategy_adviser(scope, game, &claim->strategy, match.moves.count);
    else if (claim->has_move && !*fault)
        witness->adviser = opening_adviser(scope, game, match.moves, claim->move);
    return witness;
}

static void report_game(const struct request *request, const void *argument)
{
    const struct game_witness *witness = argument;
    struct scope *scope = request->scope;
    struct match match = match_resume(scope, request);
    uint32_t position;
    struct game *game = match_game(scope, request, &match, &position);
    struct verdict verdict = {witness->winner, game->methods->player(game, position),
                              .move.scope = scope};
    struct buffer advice = {.scope = scope};
    verdict.has_move = game->methods->any_move(game, position, &verdict.move);
    if (verdict.has_move && verdict.mover == verdict.winner &&
        witness->adviser->advise(witness->adviser, scope, match.moves, &advice))
        verdict.move = advice;
    if (verdict.has_move &&
        game->methods->play(game, position, buffer_text(&verdict.move)) == NO_ID)
        scope_fault(scope, "the translated move is illegal");
    report_game_verdict(request->report, match.rules, game, position, &verdict);
    if (witness->is_strategy || request->options->strategy)
        report_winning_strategy(request, game, match.moves, witness->winner, witness->adviser);
}

static struct witness_kind {
    const void *(*read)(const struct request *request, const char **fault, bool whole);
    void (*report)(const struct request *request, const void *witness);
} kind_of(const struct puzzle_type *type)
{
    return is_game(type)             ? (struct witness_kind){read_game, report_game}
           : type == &CROSSWORD_TYPE ? (struct witness_kind){read_crossword, report_crossword}
           : type == &RUSH_TYPE      ? (struct witness_kind){read_rush, report_rush}
           : type == &CROZZLE_TYPE   ? (struct witness_kind){read_crozzle, report_crozzle}
                                     : (struct witness_kind){read_choices, report_choices};
}

const void *witness_read(const struct request *request, struct problem problem,
                         const struct attachment *attachment, const char **fault)
{
    struct request own = request_for(request, problem);
    const char *found;
    own.attachment = attachment;
    const void *witness = kind_of(problem.type).read(&own, &found, fault != NULL);
    if (fault)
        *fault = found;
    return found ? NULL : witness;
}

void witness_report(const struct request *request, struct problem problem, const void *witness)
{
    struct request own = request_for(request, problem);
    report_string(request->report, "type", text_of(problem.type->description.name));
    request->report->status = STATUS_SOLVED;
    kind_of(problem.type).report(&own, witness);
}

/* ---- Games: an adviser on one side of a link speaks through one on the other ---- */

struct interpreter {
    struct adviser adviser;
    const struct link *link;
    struct game_witness inner;
    struct game *target;
    struct adviser *solver; /* of the target */
};

/* A player who leaves the construction's path has lost, and the solver shows how. */
static bool advise_forth(struct adviser *adviser, struct scope *scope, text_array moves,
                         struct buffer *move)
{
    const struct interpreter *interpreter = (struct interpreter *)adviser;
    const struct link *link = interpreter->link;
    return link->reduction->move_forth(link, scope, moves, interpreter->inner.adviser, move) ||
           interpreter->solver->advise(interpreter->solver, scope, moves, move);
}

/* Plays the target, with the opponent's moves translated, until the winner's say one move more. */
static bool advise_back(struct adviser *adviser, struct scope *scope, text_array moves,
                        struct buffer *move)
{
    const struct interpreter *interpreter = (struct interpreter *)adviser;
    const struct link *link = interpreter->link;
    struct game *game = interpreter->target;
    struct adviser *winner = interpreter->inner.adviser, *opponent = list_adviser(scope, moves);
    text_array played = problem_moves(scope, link->target);
    for (uint32_t position = position_after(game, played); position != NO_ID;) {
        text_array meant = link->reduction->moves_back(link, scope, played);
        if (meant.count > moves.count) {
            buffer_add(move, meant.items[moves.count]);
            return true;
        }
        struct buffer next = {.scope = scope};
        if (game->methods->player(game, position) == interpreter->inner.winner
                ? !winner->advise(winner, scope, played, &next)
                : !link->reduction->move_forth(link, scope, played, opponent, &next))
            break;
        ARRAY_PUSH(scope, played, buffer_text(&next));
        position = game->methods->play(game, position, ARRAY_LAST(played));
    }
    return false;
}

static const void *interpret(const struct link *link, const struct game_witness *inner, bool forth)
{
    struct scope *scope = link->scope;
    struct game *target = link->target.type->rules->open_game(scope, link->target.puzzle);
    struct interpreter *interpreter = NEW(scope, struct interpreter, 1);
    *interpreter = (struct interpreter){
        {forth ? advise_forth : advise_back}, link, *inner, target, solver_adviser(scope, target)};
    struct game_witness outer = {inner->winner, &interpreter->adviser, inner->is_strategy};
    return scope_copy(scope, &outer, 1, sizeof outer);
}

const void *chain_embed(chain links, const void *witness)
{
    for (size_t i = 0; i < links.count && witness; i++) {
        const struct link *link = links.items[i];
        witness = link->reduction->embed ? link->reduction->embed(link, witness)
                                         : interpret(link, witness, true);
    }
    return witness;
}

const void *chain_lift(chain links, const void *witness)
{
    for (size_t i = links.count; i-- > 0;) {
        const struct link *link = links.items[i];
        witness = link->reduction->lift ? link->reduction->lift(link, witness)
                                        : interpret(link, witness, false);
    }
    return witness;
}
