/* Large neighbourhood search on an archive of grids (archive.c). It first builds some by beam
 * search (beam.c). Then it chooses one again and again, removes part of it (ruin_recreate.c),
 * refills it by beam search and offers the result to the archive. When that stops paying, it starts
 * again.
 *
 * It is a heuristic, and proves nothing. The scheme is "ruin and recreate" (Schrimpf, Schneider,
 * Stamm-Wilbrandt and Dueck, 2000). A grid that is a little worse is sometimes accepted, by the
 * rule of simulated annealing (Kirkpatrick, Gelatt and Vecchi, 1983) at one temperature. */
#include "puzzles/crozzle/solver/heuristic/optimiser.h"

#include <assert.h>
#include <inttypes.h>
#include <math.h>

#include "puzzles/crozzle/solver/heuristic/archive.h"
#include "puzzles/crozzle/solver/heuristic/ruin_recreate.h"

enum {
    /* A window with this many cells for each letter of the list is as good as an endless board. */
    CELLS_PER_LETTER = 8,
    MAX_WINDOW_CELLS = 1 << 22,
    /* The settings are for boards up to this size. Larger ones get narrower beams. */
    SMALL_WINDOW_CELLS = 256,
    BRIEF_GRIDS = 4,
    MAX_RUINS = 20, /* that are drawn on a small board, to find one of the wanted size */
};

/* These were fitted on half of the magazine's games; the results change little with any one. The
 * temperature is a share of what a word typically earns. */
static const double TEMPERATURE = 0.19, ISLAND_SHARE = 0.8, BAN_CHANCE = 0.75;
/* The beam's width, and the power of the time that it shrinks by if there is little. */
static const double BEAM_WIDTH = 33, WIDTH_GROWTH = 0.2;
/* An archive fills up in the end with the offspring of a few grids, so the search starts again when
 * this many grids in a row have not bettered the best. A larger board is given more. */
static const double PATIENCE = 3000;
/* How many grids a round builds afresh, the most of the time that this may take, and how much wider
 * the beam is then. */
static const double BUILDS = 30, BUILDING_SHARE = 0.09, BUILDING_WIDTHS = 2.3;
/* A ruin that loses more than a few words is costly to refill, so it is kept with a chance that
 * falls as a power of the loss. A grid that has had little work gets mostly small ruins. */
static const double SMALL_LOSS = 4.5, LARGE_LOSS = 20, LOSS_POWER = 1.2;
static const double YOUNG_WORK = 2, YOUNG_LOSS_POWER = 3;
/* Below a large loss, the beam narrows as this power of the loss. */
static const double LOSS_WIDTH = 0.3;

struct optimiser {
    struct scope *scope;
    struct optimisation job;
    struct random random;
    struct work_grid window;
    struct beam *beam;
    struct start_maker *start_maker;
    struct prices prices;
    double size; /* of the window, where a small one is 1 */
    placement_array trial;
    struct archive archive;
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

static struct optimiser *optimiser_new(struct scope *scope, struct optimisation job)
{
    struct optimiser *optimiser = NEW(scope, struct optimiser, 1);
    uint32_t words = job.lexicon->word_count;
    optimiser->scope = scope;
    optimiser->job = job;
    optimiser->random = random_stream(job.seed, job.stream);
    optimiser->window = make_window(scope, job);
    optimiser->size = MAX((double)optimiser->window.cell_count / SMALL_WINDOW_CELLS, 1);
    optimiser->prices = prices_make(scope, &optimiser->window);
    optimiser->archive.unit = optimiser->prices.unit;

    bool *is_given = NEW(scope, bool, words);
    for (size_t i = 0; i < job.given.count; i++)
        is_given[job.given.items[i].word] = true;
    optimiser->beam = beam_new(scope, &optimiser->window, &optimiser->random);
    optimiser->start_maker =
        start_maker_new(scope, &optimiser->window, &optimiser->random, is_given);
    optimiser->start_maker->pinned = job.pinned;
    return optimiser;
}

/* Runs the beam from the start that the start maker holds, and offers the grid that it finds. */
static void refill(struct optimiser *optimiser, double width, const struct placement *banned)
{
    prices_vary(&optimiser->prices, optimiser->job.lexicon, &optimiser->random);
    scope_tick(optimiser->scope, optimiser->job.lexicon->word_count);
    struct beam_settings settings = {(uint32_t)MAX(width, 1), &optimiser->prices,
                                     (float)ISLAND_SHARE, banned};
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
    double temperature = optimiser->prices.unit * TEMPERATURE / optimiser->size;
    if (score >= 0)
        archive_offer(&optimiser->archive, &optimiser->trial, score,
                      -temperature * log(1 - random_fraction(&optimiser->random)));
}

static void build(struct optimiser *optimiser, double width)
{
    start_afresh(optimiser->start_maker, optimiser->job.given);
    refill(optimiser, width, NULL);
}

static void improve(struct optimiser *optimiser, double width)
{
    struct start_maker *start_maker = optimiser->start_maker;
    struct niche *niche = archive_choose(&optimiser->archive);
    double power = niche->work < YOUNG_WORK ? YOUNG_LOSS_POWER : LOSS_POWER, loss = 1;
    for (int tries = 0; tries * optimiser->size < MAX_RUINS; tries++) {
        loss = (double)ruin(start_maker, niche->grid) + 1;
        if (random_chance(&optimiser->random, pow(SMALL_LOSS / loss, power)))
            break;
    }
    /* Without a ban the beam would often just put back what was there. */
    const placement_array *removed = &start_maker->removed;
    const struct placement *banned =
        removed->count && random_chance(&optimiser->random, BAN_CHANCE)
            ? &removed->items[random_below(&optimiser->random, (uint32_t)removed->count)]
            : NULL;
    archive_charge(&optimiser->archive, niche, pow((loss + 1) / LARGE_LOSS, 2));
    refill(optimiser, MAX(width * pow(MIN(loss / LARGE_LOSS, 1), LOSS_WIDTH), 2), banned);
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
        build(optimiser, 1 + i);
    scope_close(scope);
}

/* Searches from an empty archive, until its best score has long stood still. */
static void run_round(struct optimiser *optimiser, double width, double seconds)
{
    struct archive *archive = &optimiser->archive;
    archive_clear(archive);
    double end = clock_seconds() + BUILDING_SHARE * seconds;
    for (int built = 0;
         !is_over(optimiser) && (archive->count == 0 || (built < BUILDS && clock_seconds() < end));
         built++)
        build(optimiser, width * BUILDING_WIDTHS);
    while (!is_over(optimiser) && (double)archive->idle < PATIENCE * pow(optimiser->size, 3))
        improve(optimiser, width);
}

void optimise(struct scope *scope, struct optimisation job)
{
    assert(scope->task->deadline != 0);
    struct optimiser *optimiser = optimiser_new(scope, job);
    double seconds = MAX(scope->task->deadline - clock_seconds(), 1e-3);
    /* The effort that there is time for, where 1 is a second on a small board. */
    double effort = seconds / (optimiser->size * optimiser->size);
    while (!is_over(optimiser))
        run_round(optimiser, BEAM_WIDTH * pow(MIN(effort, 1), WIDTH_GROWTH), seconds);
}
