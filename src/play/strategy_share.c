/* How much of a faulty strategy holds. A weight of 1 starts at the first step, and flows along the
 * moves, dividing evenly among the positions that the opponent can choose. What reaches a won game
 * is the result. Visits are met in order of their number of moves, so each has all its weight by
 * its turn. */
#include "play/strategy.h"

/* A step may be met in many positions, so the visits are limited by the strategy's own size. */
enum { FREE_VISITS = 4096, VISITS_A_BRANCH = 16 };

struct visit {
    uint32_t step, position;
};

struct flow {
    struct scope *scope;
    struct game *game;
    const struct strategy *strategy;
    struct interner visits;
    ARRAY(double) weights; /* by visit */
    double won;
};

static void add_weight(struct flow *flow, struct visit visit, double weight)
{
    int winner = flow->game->methods->settled(flow->game, visit.position);
    if (winner == flow->strategy->winner)
        flow->won += weight;
    if (winner || visit.step == WON)
        return;
    uint32_t at = interner_add(&flow->visits, &visit, sizeof visit);
    if (at == flow->weights.count)
        ARRAY_PUSH(flow->scope, flow->weights, 0);
    flow->weights.items[at] += weight;
}

/* Where one step leads. A position counts once, however many branches are spent on it. */
struct outcomes {
    struct interner positions;
    index_array branches; /* by position: the first that leads there */
};

static void add_outcome(void *user, size_t branch, uint32_t next)
{
    struct outcomes *outcomes = user;
    if (next != NO_ID &&
        interner_add(&outcomes->positions, &next, sizeof next) == outcomes->branches.count)
        ARRAY_PUSH(outcomes->positions.scope, outcomes->branches, (uint32_t)branch);
}

static void pass_on(struct flow *flow, struct visit visit, double weight)
{
    struct game *game = flow->game;
    const struct strategy *strategy = flow->strategy;
    struct step step = strategy->steps.items[visit.step];
    if (!step.count ||
        step.is_own != (game->methods->player(game, visit.position) == strategy->winner))
        return;
    struct scope *scope = scope_open(flow->scope);
    const struct branch_label *labels = strategy->labels.items + step.first;
    struct outcomes outcomes = {{.scope = scope}};
    if (step.is_own)
        add_outcome(&outcomes, 0, game->methods->play(game, visit.position, labels->move));
    else if (!game->methods->answer_all(game, visit.position, labels, step.count, add_outcome,
                                        &outcomes, &(struct buffer){.scope = scope}))
        weight /= 2; /* for the replies that have no answer */
    for (uint32_t i = 0; i < outcomes.branches.count; i++)
        add_weight(flow,
                   (struct visit){strategy->targets.items[step.first + outcomes.branches.items[i]],
                                  *(const uint32_t *)interner_key(&outcomes.positions, i)},
                   weight / (double)outcomes.branches.count);
    scope_close(scope);
}

double strategy_won_share(struct scope *scope, struct game *game, uint32_t position,
                          const struct strategy *strategy)
{
    struct flow flow = {scope, game, strategy, {.scope = scope}};
    size_t most = FREE_VISITS + VISITS_A_BRANCH * strategy->labels.count;
    add_weight(&flow, (struct visit){strategy->steps.count ? 0 : WON, position}, 1);
    for (uint32_t at = 0; at < MIN(flow.weights.count, most); at++) {
        scope_tick(scope, 50);
        pass_on(&flow, *(const struct visit *)interner_key(&flow.visits, at),
                flow.weights.items[at]);
    }
    return flow.won;
}
