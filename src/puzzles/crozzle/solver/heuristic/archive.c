/* A new grid competes only with the grid that is most like it, which is "crowding" (De Jong, 1975).
 * So a rough grid with a new idea in it is not lost to a polished one.
 *
 * Work goes to the niche with the highest score, less a penalty that grows with the logarithm of
 * the work that it has had. A promising newcomer is thus polished at once, and a good grid that has
 * stopped improving gives way to the others. The search needs no schedule for this. */
#include "puzzles/crozzle/solver/heuristic/archive.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "base/containers/bits.h"
#include "base/containers/hash.h"

/* Two grids are alike if they have this share of their words in the same places. */
static const double LIKENESS = 0.66;
static const double WORK_PENALTY = 0.7, FIRST_WORK = 0.3;
/* The share of its work that still counts against a niche when it betters its best score. */
static const double WORK_REMEMBERED = 0.3;

void archive_clear(struct archive *archive)
{
    archive->count = archive->idle = 0;
    archive->best_score = 0;
}

void archive_charge(const struct archive *archive, struct niche *niche, double work)
{
    niche->work += work;
    niche->priority =
        (double)niche->best_score - archive->unit * WORK_PENALTY * log(niche->work + FIRST_WORK);
}

struct niche *archive_choose(struct archive *archive)
{
    assert(archive->count > 0);
    struct niche *chosen = archive->niches;
    for (struct niche *niche = chosen; niche < archive->niches + archive->count; niche++)
        if (niche->priority > chosen->priority)
            chosen = niche;
    return chosen;
}

/* Returns the niche that is most like the sketch, or null if none is like it. The sketches of grids
 * with many hundreds of words are all alike. There is time to work on only one of those. */
FOR_EACH_PROCESSOR static struct niche *find_alike(struct archive *archive, const uint64_t *sketch)
{
    struct niche *found = NULL;
    double most = LIKENESS * (double)bits_count(sketch, SKETCH_WORDS);
    for (struct niche *niche = archive->niches; niche < archive->niches + archive->count; niche++) {
        int shared = 0;
        for (size_t i = 0; i < SKETCH_WORDS; i++)
            shared += __builtin_popcountll(sketch[i] & niche->sketch[i]);
        if (shared >= most) {
            most = shared;
            found = niche;
        }
    }
    return found;
}

/* Returns an empty niche for a grid with this score, or null if it is worse than all the others. */
static struct niche *make_room(struct archive *archive, int64_t score)
{
    struct niche *worst = archive->niches;
    if (archive->count < MAX_NICHES) {
        worst += archive->count++;
    } else {
        for (struct niche *niche = worst; niche < archive->niches + MAX_NICHES; niche++)
            if (niche->best_score < worst->best_score)
                worst = niche;
        if (score <= worst->best_score)
            return NULL;
    }
    *worst = (struct niche){worst->grid};
    return worst;
}

void archive_offer(struct archive *archive, placement_array *grid, int64_t score, double tolerance)
{
    assert(score >= 0 && grid->count > 0);
    archive->idle = score > archive->best_score ? 0 : archive->idle + 1;
    archive->best_score = MAX(archive->best_score, score);
    uint64_t sketch[SKETCH_WORDS] = {0};
    for (const struct placement *word = grid->items; word < grid->items + grid->count; word++) {
        uint64_t place = ((uint64_t)word->row << 16 ^ (uint64_t)word->column) << 1 | word->down;
        bits_add(sketch, hash_mix((uint64_t)word->word << 40 ^ place) % (8 * sizeof sketch));
    }
    struct niche *niche = find_alike(archive, sketch);
    if (!niche)
        niche = make_room(archive, score);
    if (!niche || (double)(niche->score - score) > tolerance)
        return;
    if (score > niche->best_score) {
        niche->best_score = score;
        niche->work *= WORK_REMEMBERED;
    }
    placement_array old = niche->grid;
    niche->grid = *grid;
    *grid = old;
    niche->score = score;
    memcpy(niche->sketch, sketch, sizeof sketch);
    archive_charge(archive, niche, 0);
}
