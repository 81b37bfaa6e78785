/* Large neighbourhood search on a population of grids. It first builds the population by beam
 * search (beam.c). Then it takes the grids in turn, removes part of one (ruin_recreate.c) and
 * refills it by beam search. The new grid replaces the old if it is better, and sometimes if it is
 * a little worse, as in simulated annealing. As time runs out the temperature falls and the weaker
 * grids are dropped, until one is left.
 *
 * It is a heuristic, and proves nothing. The scheme is "ruin and recreate" (Schrimpf, Schneider,
 * Stamm-Wilbrandt and Dueck, 2000), with the acceptance rule of simulated annealing (Kirkpatrick,
 * Gelatt and Vecchi, 1983). The prices that guide the beam are particular to this problem. */
#include "puzzles/crozzle/solver/heuristic/optimiser.h"

#include <assert.h>
#include <inttypes.h>
#include <math.h>

#include "puzzles/crozzle/solver/heuristic/ruin_recreate.h"

enum {
    /* A window with this many cells for each letter of the list is as good as an endless board. */
    CELLS_PER_LETTER = 8,
    MAX_WINDOW_CELLS = 1 << 22,
    /* The settings are for boards up to this size. Larger ones get narrower beams. */
    SMALL_WINDOW_CELLS = 256,
    BRIEF_GRIDS = 4,
    MAX_POPULATION = 256,
};

/* Fitted on half of the magazine's games; the results change little with any of them. Prices and
 * temperatures are shares of what a word typically earns. */
static const float ROOM_PRICE = 0.13F, SHADE_SHARE = 0.4F, ISLAND_SHARE = 0.7F;
static const double WORD_PRICE_NOISE = 0.2, BAN_CHANCE = 0.6;
static const double FIRST_TEMPERATURE = 0.4, LAST_TEMPERATURE = 0.15;
/* For one second on a small board; both grow with the time. */
static const double POPULATION = 5, BEAM_WIDTH = 50;
/* The share of the time for building the population, and how much wider the beam is then. */
static const double BUILDING_SHARE = 0.08, BUILDING_WIDTHS = 3;

struct member {
    placement_array grid;
    int64_t score, best_score;
};

struct optimiser {
    struct scope *scope;
    struct optimisation job;
    struct random random;
    struct work_grid window;
    struct beam *beam;
    struct start_maker *start_maker;
    float unit; /* what a word typically earns */
    float *word_prices;
    placement_array trial;
    struct member population[MAX_POPULATION];
    size_t member_count;
};

static struct work_grid make_window(struct scope *scope, struct optimisation job)
{
    const struct lexicon *lexicon = job.lexicon;
    const struct crozzle *puzzle = lexicon->puzzle;
    int64_t area = MIN(CELLS_PER_LETTER * lexicon->total_length, MAX_WINDOW_CELLS), side = 1;
    while (side * side < area)
        side++;
    struct box given = job.given.count ? box_around(puzzle, job.given) : (struct box){0};
    int64_t height = MAX(side, area / MIN(puzzle->width, side)),
            width = MAX(side, area / MIN(puzzle->height, side));
    height = MAX(height, given.bottom + 2 * (int64_t)lexicon->longest);
    width = MAX(width, given.right + 2 * (int64_t)lexicon->longest);
    return work_grid_make(scope, lexicon, (int32_t)MIN(height, puzzle->height),
                          (int32_t)MIN(width, puzzle->width));
}

/* What a word typically earns: its points, and two crossings. Prices are in proportion to it. */
static float typical_earnings(const struct lexicon *lexicon)
{
    assert(lexicon->total_length > 0);
    double total = 0;
    for (uint32_t letter = 1; letter < lexicon->stride; letter++) {
        struct occurrences found = lexicon_find(lexicon, letter, 0);
        total += (double)lexicon->puzzle->letters[letter].value * (double)(found.end - found.start);
    }
    return (float)MAX((double)lexicon->puzzle->points + 2 * total / (double)lexicon->total_length,
                      1e-3);
}

static struct optimiser *optimiser_new(struct scope *scope, struct optimisation job)
{
    struct optimiser *optimiser = NEW(scope, struct optimiser, 1);
    uint32_t words = job.lexicon->word_count;
    optimiser->scope = scope;
    optimiser->job = job;
    optimiser->random = random_stream(job.seed, job.stream);
    optimiser->window = make_window(scope, job);

    optimiser->word_prices = NEW(scope, float, words);
    bool *is_given = NEW(scope, bool, words);
    for (size_t i = 0; i < job.given.count; i++)
        is_given[job.given.items[i].word] = true;
    optimiser->beam = beam_new(scope, &optimiser->window, &optimiser->random);
    optimiser->start_maker =
        start_maker_new(scope, &optimiser->window, &optimiser->random, is_given);
    optimiser->start_maker->pinned = job.pinned;
    optimiser->unit = typical_earnings(job.lexicon);
    return optimiser;
}

static float uniform(struct optimiser *optimiser, double least, double most)
{
    return (float)(least + (most - least) * random_fraction(&optimiser->random));
}

/* Runs the beam from the start that the start maker holds, with prices that differ a little each
 * time. The grid is left in `trial`. */
static int64_t refill(struct optimiser *optimiser, double width, const struct placement *banned)
{
    const struct lexicon *lexicon = optimiser->job.lexicon;
    float room = optimiser->unit * ROOM_PRICE * uniform(optimiser, 0.5, 1.5);
    for (uint32_t i = 0; i < lexicon->word_count; i++)
        optimiser->word_prices[i] = optimiser->unit * uniform(optimiser, 0, WORD_PRICE_NOISE);
    scope_tick(optimiser->scope, lexicon->word_count);
    struct beam_settings settings = {(uint32_t)MAX(width, 1),
                                     {room, room * SHADE_SHARE, optimiser->word_prices},
                                     ISLAND_SHARE,
                                     banned};
    bool finished;
    task_uses(optimiser->scope->task, "local-search");
    task_count(optimiser->scope->task, STATISTIC_GRIDS, 1);
    int64_t score = beam_run(optimiser->beam, &optimiser->start_maker->start, settings,
                             optimiser->scope, &optimiser->trial, &finished);
    incumbent_offer(optimiser->job.incumbent, optimiser->trial, score);
    if (!finished)
        scope_rethrow(optimiser->scope);
    task_progress(optimiser->scope->task, "best score so far: %" PRId64,
                  (int64_t)optimiser->job.incumbent->score);
    return score;
}

static void adopt(struct optimiser *optimiser, struct member *member, int64_t score)
{
    assert(score >= 0 && optimiser->trial.count > 0);
    placement_array old = member->grid;
    member->grid = optimiser->trial;
    optimiser->trial = old;
    member->score = score;
    member->best_score = MAX(member->best_score, score);
}

static struct member *weakest(struct optimiser *optimiser)
{
    assert(optimiser->member_count > 0);
    struct member *found = optimiser->population;
    for (struct member *member = found; member < optimiser->population + optimiser->member_count;
         member++)
        if (member->best_score < found->best_score)
            found = member;
    return found;
}

/* Builds a new grid. If the population already has `room` members, it can only replace the
 * weakest. */
static void build_member(struct optimiser *optimiser, double width, size_t room)
{
    assert(room > 0 && room <= MAX_POPULATION);
    start_afresh(optimiser->start_maker, optimiser->job.given);
    int64_t score = refill(optimiser, width, NULL);
    if (score < 0 || (optimiser->member_count >= room && score <= weakest(optimiser)->best_score))
        return;
    struct member *member = optimiser->member_count < room
                                ? &optimiser->population[optimiser->member_count++]
                                : weakest(optimiser);

    member->best_score = -1;
    adopt(optimiser, member, score);
}

static void improve(struct optimiser *optimiser, struct member *member, double width,
                    double temperature)
{
    struct start_maker *start_maker = optimiser->start_maker;
    ruin(start_maker, member->grid);
    /* Without a ban the beam would often just put back what was there. */
    const struct placement *banned = NULL;
    if (start_maker->removed.count && random_fraction(&optimiser->random) < BAN_CHANCE)
        banned =
            &start_maker->removed
                 .items[random_below(&optimiser->random, (uint32_t)start_maker->removed.count)];
    int64_t score = refill(optimiser, width, banned);
    double tolerance = -temperature * log(1 - random_fraction(&optimiser->random));
    if (score >= 0 && (double)(member->score - score) <= tolerance)
        adopt(optimiser, member, score);
}

static bool is_over(const struct optimiser *optimiser)
{
    return incumbent_is_final(optimiser->job.incumbent, optimiser->job.lexicon->puzzle);
}

void optimise_briefly(struct scope *scope, struct optimisation job)
{
    scope = scope_open(scope);
    struct optimiser *optimiser = optimiser_new(scope, job);
    for (int i = 0; i < (optimiser->window.cell_count <= SMALL_WINDOW_CELLS ? BRIEF_GRIDS : 1) &&
                    !is_over(optimiser);
         i++)
        build_member(optimiser, 1 + i, 1);
    scope_close(scope);
}

void optimise(struct scope *scope, struct optimisation job)
{
    assert(scope->task->deadline != 0);
    struct optimiser *optimiser = optimiser_new(scope, job);
    double start = clock_seconds(), seconds = MAX(scope->task->deadline - start, 1e-3);
    /* The effort that there is time for, where 1 is a second on a small board. */
    double size = MAX((double)optimiser->window.cell_count / SMALL_WINDOW_CELLS, 1);
    double effort = MIN(seconds, 3600) / (size * size);
    double first_size = MIN(MAX(POPULATION * sqrt(effort), 1), MAX_POPULATION);
    double width = BEAM_WIDTH * pow(effort, 0.2);
    for (size_t turn = 0; !is_over(optimiser); turn++) {
        double progress = MIN((clock_seconds() - start) / seconds, 1);
        if (optimiser->member_count == 0 || progress < BUILDING_SHARE) {
            build_member(optimiser, width * BUILDING_WIDTHS, (size_t)first_size);
            continue;
        }
        if (optimiser->member_count > 1 &&
            (double)optimiser->member_count > pow(first_size, 1 - progress) + 0.5) {
            struct member *dropped = weakest(optimiser), kept = *dropped;
            *dropped = optimiser->population[--optimiser->member_count];
            optimiser->population[optimiser->member_count] = kept;
        }
        double temperature = optimiser->unit *
                             (FIRST_TEMPERATURE * (1 - progress) + LAST_TEMPERATURE * progress) /
                             size;
        improve(optimiser, &optimiser->population[turn % optimiser->member_count], MAX(width, 2),
                temperature);
    }
}
