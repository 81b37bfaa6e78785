/* Sets the prices that guide the beam search. They are particular to this problem, and were fitted
 * on half of the magazine's games. Each is a share of what a word typically earns, so that they
 * carry over to other rules of scoring. */
#include "puzzles/crozzle/solver/heuristic/prices.h"

#include <assert.h>
#include <math.h>

static const double ROOM_PRICE = 0.19, SHADE_SHARE = 0.32, WORD_NOISE = 0.24;
/* A letter that is not yet crossed counts for a share of its value. The share is larger for a more
 * valuable letter, which the search will take more trouble to cross. */
static const double HOPE = 0.2, HOPE_POWER = 0.25, MOST_HOPE = 0.35;
/* A crossing takes back most of the hope in its two letters. It gets a bonus for saving room. */
static const double HOPES_MET = 1.5, CROSSING_BONUS = 0.215;

static double occurrence_count(const struct lexicon *lexicon, uint32_t letter)
{
    struct occurrences found = lexicon_find(lexicon, letter, 0);
    return (double)(found.end - found.start);
}

/* A word's points, and two crossings. */
static double typical_earnings(const struct lexicon *lexicon)
{
    assert(lexicon->total_length > 0);
    double total = 0;
    for (uint32_t letter = 1; letter < lexicon->stride; letter++)
        total += (double)lexicon->puzzle->letters[letter].value * occurrence_count(lexicon, letter);
    return MAX((double)lexicon->puzzle->points + 2 * total / (double)lexicon->total_length, 1e-3);
}

struct prices prices_make(struct scope *scope, const struct work_grid *window)
{
    const struct lexicon *lexicon = window->lexicon;
    assert(lexicon->stride <= MAX_LETTERS + 1);
    double unit = typical_earnings(lexicon), hopes[MAX_LETTERS + 1] = {0};
    /* Room is cheap on a board that could hold the whole list. */
    double crowding = MIN((double)lexicon->total_length / (double)window->cell_count, 1);
    struct prices prices = {(float)unit, (float)(unit * ROOM_PRICE * sqrt(crowding)),
                            .words = NEW(scope, float, lexicon->word_count),
                            .steady_words = NEW(scope, float, lexicon->word_count)};
    for (uint32_t letter = 1; letter < lexicon->stride; letter++) {
        double value = (double)lexicon->puzzle->letters[letter].value;
        if (occurrence_count(lexicon, letter) > 1)
            hopes[letter] = value * MIN(HOPE * pow(value / unit, HOPE_POWER), MOST_HOPE);
        prices.crossings[letter] =
            (float)(value - HOPES_MET * hopes[letter] + CROSSING_BONUS * unit);
    }
    for (uint32_t i = 0; i < lexicon->word_count; i++) {
        double gain = (double)lexicon->puzzle->points;
        for (int32_t j = 0; j < lexicon->words[i].length; j++)
            gain += hopes[lexicon->words[i].letters[j]];
        prices.steady_words[i] = (float)gain;
    }
    scope_tick(scope, (size_t)lexicon->total_length);
    return prices;
}

void prices_vary(struct prices *prices, const struct lexicon *lexicon, struct random *random)
{
    double room = prices->room * (0.5 + random_fraction(random));
    prices->shading = (float)(room * SHADE_SHARE);
    prices->filling[0] = (float)room;
    prices->filling[CELL_BESIDE / CELL_ACROSS] = (float)room - prices->shading;
    for (uint32_t i = 0; i < lexicon->word_count; i++)
        prices->words[i] =
            prices->steady_words[i] - (float)(prices->unit * WORD_NOISE * random_fraction(random));
}
