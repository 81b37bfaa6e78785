/* Making a strategy, and checking one. */
#include "play/strategy.h"

struct strategist {
    struct scope *scope;
    struct game *game;
    struct strategy strategy;
    struct interner positions; /* by step */
};

static void add_branch(struct strategist *strategist, struct game_branch branch)
{
    struct strategy *strategy = &strategist->strategy;
    uint32_t target = WON;
    if (!strategist->game->methods->settled(strategist->game, branch.next))
        target = interner_add(&strategist->positions, &branch.next, sizeof branch.next);
    ARRAY_PUSH(strategist->scope, strategy->labels, branch.label);
    ARRAY_PUSH(strategist->scope, strategy->targets, target);
}

struct strategy strategy_make(struct scope *scope, struct game *game, uint32_t position, int winner)
{
    const struct game_methods *methods = game->methods;
    struct strategist strategist = {scope, game, {winner}, {.scope = scope}};
    struct strategy *strategy = &strategist.strategy;
    if (!methods->settled(game, position))
        interner_add(&strategist.positions, &position, sizeof position);
    for (uint32_t at = 0; at < interner_count(&strategist.positions); at++) {
        position = *(const uint32_t *)interner_key(&strategist.positions, at);
        struct step step = {methods->player(game, position) == winner,
                            (uint32_t)strategy->labels.count, .position = position};
        if (step.is_own) {
            struct buffer move = {.scope = scope};
            methods->solve(game, position, true, &move);
            uint32_t next = methods->play(game, position, buffer_text(&move));
            if (next == NO_ID)
                scope_fault(scope, "the solver has no move in a position that it won");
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

static const char *step_fault(struct scope *scope, struct checker *checker, struct visit visit)
{
    struct game *game = checker->game;
    const struct game_methods *methods = game->methods;
    struct step step = checker->strategy->steps.items[visit.step];
    const struct branch_label *labels =
        step.count ? checker->strategy->labels.items + step.first : NULL;
    struct buffer fault = {.scope = scope}, move = {.scope = scope};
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
        buffer_add_string(&fault, "it has no answer to ");
        methods->write_move(game, visit.position, buffer_text(&move), &fault);
    }
    if (fault.bytes.count == 0)
        return NULL;
    struct buffer turn = {.scope = scope};
    methods->write_turn(game, visit.position, &turn);
    return scope_print(scope, "step %u, at %s: %s", visit.step + 1, buffer_string(&turn),
                       buffer_string(&fault));
}

const char *strategy_fault(struct scope *scope, struct game *game, uint32_t position,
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
            return winner
                       ? scope_print(scope, "%s the game is lost: player %d has won", when, winner)
                       : scope_print(scope, "%s the strategy ends, but the game is not won yet",
                                     when);
        }
        const char *fault = step_fault(scope, &checker, visit);
        if (fault)
            return fault;
    }
    return NULL;
}
