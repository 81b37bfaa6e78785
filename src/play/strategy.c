/* Making a strategy, and checking one. */
#include "play/strategy.h"

struct strategist {
    struct scope *scope;
    struct game *game;
    struct strategy strategy;
    struct interner positions; /* by step */
    text_array history;
    size_t most_moves;
    /* By step: the branch that first led to it, and by branch: its step. Whatever wins after those
     * moves wins in that position, so an adviser is asked about them alone. */
    index_array arrivals, owners;
};

static void add_branch(struct strategist *strategist, struct game_branch branch)
{
    struct strategy *strategy = &strategist->strategy;
    uint32_t target = WON;
    if (strategy->labels.count == strategist->most_moves)
        scope_fail(strategist->scope, NOWHERE,
                   "the strategy would have more than the limit of %zu moves",
                   strategist->most_moves);
    if (!strategist->game->methods->settled(strategist->game, branch.next))
        target = interner_add(&strategist->positions, &branch.next, sizeof branch.next);
    if (target == strategist->arrivals.count)
        ARRAY_PUSH(strategist->scope, strategist->arrivals, (uint32_t)strategy->labels.count);
    ARRAY_PUSH(strategist->scope, strategist->owners, (uint32_t)strategy->steps.count);
    ARRAY_PUSH(strategist->scope, strategy->labels, branch.label);
    ARRAY_PUSH(strategist->scope, strategy->targets, target);
}

static void add_moves_to(const struct strategist *strategist, struct scope *scope, uint32_t step,
                         text_array *moves)
{
    size_t depth = 0;
    for (uint32_t at = step; at > 0; at = strategist->owners.items[strategist->arrivals.items[at]])
        depth++;
    for (size_t i = 0; i < strategist->history.count + depth; i++)
        ARRAY_PUSH(scope, *moves,
                   i < strategist->history.count ? strategist->history.items[i] : text_of(""));
    for (size_t end = moves->count; step > 0 && end > 0;
         step = strategist->owners.items[strategist->arrivals.items[step]])
        moves->items[--end] =
            strategist->strategy.labels.items[strategist->arrivals.items[step]].move;
}

static void ask_adviser(const struct strategist *strategist, struct adviser *adviser, uint32_t step,
                        uint32_t position, struct buffer *move)
{
    struct scope *scope = scope_open(strategist->scope);
    text_array moves = {0};
    add_moves_to(strategist, scope, step, &moves);
    if (!adviser->advise(adviser, scope, moves, move))
        strategist->game->methods->any_move(strategist->game, position, move);
    scope_close(scope);
}

struct strategy strategy_make(struct scope *scope, struct game *game, text_array moves, int winner,
                              struct adviser *adviser, size_t most_moves)
{
    const struct game_methods *methods = game->methods;
    struct strategist strategist = {scope, game, {winner}, {.scope = scope}, moves, most_moves};
    uint32_t position = position_after(game, moves);
    ARRAY_PUSH(scope, strategist.arrivals, 0);
    struct strategy *strategy = &strategist.strategy;
    if (!methods->settled(game, position))
        interner_add(&strategist.positions, &position, sizeof position);
    for (uint32_t at = 0; at < interner_count(&strategist.positions); at++) {
        position = *(const uint32_t *)interner_key(&strategist.positions, at);
        struct step step = {methods->player(game, position) == winner,
                            (uint32_t)strategy->labels.count, .position = position};
        if (step.is_own) {
            struct buffer move = {.scope = scope};
            if (adviser)
                ask_adviser(&strategist, adviser, at, position, &move);
            else
                methods->solve(game, position, true, &move);
            uint32_t next = methods->play(game, position, buffer_text(&move));
            if (next == NO_ID)
                scope_fault(scope, "the winner has no move");
            add_branch(&strategist, (struct game_branch){{buffer_text(&move)}, next});
        } else {
            branch_array replies = methods->branches(game, scope, position);
            for (size_t i = 0; i < replies.count; i++)
                add_branch(&strategist, replies.items[i]);
            scope_free(scope, replies.items);
        }
        step.count = (uint32_t)strategy->labels.count - step.first;
        ARRAY_PUSH(scope, strategy->steps, step);
        task_progress(scope->task, "strategy: %u steps", at + 1);
    }
    return *strategy;
}

/* A step may be met in several positions, so each pair is checked. */
struct visit {
    uint32_t step, position;
};

struct checker {
    struct game *game;
    const struct strategy *strategy;
    struct interner visits;
    index_array sources; /* by visit: the step that first led to it */
    uint32_t step;
};

static void add_visit(struct checker *checker, struct visit visit)
{
    if (interner_add(&checker->visits, &visit, sizeof visit) == checker->sources.count)
        ARRAY_PUSH(checker->visits.scope, checker->sources, checker->step);
}

static void follow_branch(void *user, size_t index, uint32_t next)
{
    struct checker *checker = user;
    const struct strategy *strategy = checker->strategy;
    add_visit(
        checker,
        (struct visit){strategy->targets.items[strategy->steps.items[checker->step].first + index],
                       next});
}

static struct fault step_fault(struct scope *scope, struct checker *checker, struct visit visit)
{
    struct game *game = checker->game;
    const struct game_methods *methods = game->methods;
    struct step step = checker->strategy->steps.items[visit.step];
    const struct branch_label *labels =
        step.count ? checker->strategy->labels.items + step.first : NULL;
    struct buffer fault = {.scope = scope}, move = {.scope = scope};
    enum fault_code code = FAULT_ILLEGAL_MOVE;
    checker->step = visit.step;
    if (step.is_own != (methods->player(game, visit.position) == checker->strategy->winner)) {
        buffer_add_string(&fault, step.is_own ? "it plays a move, but this is the opponent's turn"
                                              : "it waits for a reply, but this is its own turn");
    } else if (step.is_own && labels) {
        uint32_t next = methods->play(game, visit.position, labels->move);
        if (next == NO_ID)
            buffer_print(&fault, "the move \"%.*s\" is illegal", TEXT_ARGUMENTS(labels->move));
        else
            follow_branch(checker, 0, next);
    } else if (!methods->answer_all(game, visit.position, labels, step.count, follow_branch,
                                    checker, &move)) {
        code = FAULT_INCOMPLETE;
        buffer_add_string(&fault, "it has no answer to ");
        methods->write_move(game, visit.position, buffer_text(&move), &fault);
    }
    if (fault.bytes.count == 0)
        return NO_FAULT;
    struct buffer turn = {.scope = scope};
    methods->write_turn(game, visit.position, &turn);
    return (struct fault){code, scope_print(scope, "step %u, at %s: %s", visit.step + 1,
                                            buffer_string(&turn), buffer_string(&fault))};
}

struct fault strategy_fault(struct scope *scope, struct game *game, uint32_t position,
                            const struct strategy *strategy)
{
    struct checker checker = {game, strategy, {.scope = scope}, .step = WON};
    add_visit(&checker, (struct visit){strategy->steps.count ? 0 : WON, position});
    for (uint32_t at = 0; at < interner_count(&checker.visits); at++) {
        struct visit visit = *(const struct visit *)interner_key(&checker.visits, at);
        int winner = game->methods->settled(game, visit.position);
        scope_tick(scope, 50);
        if (winner == strategy->winner)
            continue;
        if (winner || visit.step == WON) {
            uint32_t source = checker.sources.items[at];
            const char *when =
                source == WON ? "at the start" : scope_print(scope, "after step %u", source + 1);
            if (!winner)
                return (struct fault){
                    FAULT_INCOMPLETE,
                    scope_print(scope, "%s the strategy ends, but the game is not won yet", when)};
            return (struct fault){
                source == WON ? FAULT_WRONG_WINNER : FAULT_LOSING_MOVE,
                scope_print(scope, "%s the game is lost: player %d has won", when, winner)};
        }
        struct fault fault = step_fault(scope, &checker, visit);
        if (fault.message)
            return fault;
    }
    return NO_FAULT;
}
