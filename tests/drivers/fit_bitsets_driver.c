/* For a Crozzle: builds grids at random, and at each step compares the extensions that the bitsets
 * find, and their gains, with those that trying each word finds. Gives how many there were, and how
 * many differed. */
#include "driver.h"
#include "puzzles/crozzle/solver/heuristic/extensions.h"
#include "puzzles/crozzle/type.h"

static uint64_t hash_extension(const struct extender *extender, const struct extension *extension)
{
    uint64_t hash = extension->hash + (uint64_t)(int64_t)extension->gain;
    for (uint32_t i = 0; i < extension->part_count; i++) {
        struct box box = extension_part(extender, extension, i)->box;
        hash = hash_mix(hash +
                        (uint64_t)(box.top << 24 | box.left << 16 | box.bottom << 8 | box.right));
    }
    return hash;
}

/* Whole numbers, whose sums are the same in any order. */
static struct prices whole_prices(struct scope *scope, const struct lexicon *lexicon)
{
    struct prices prices = {.filling = {7, [CELL_BESIDE / CELL_ACROSS] = 4},
                            .shading = 3,
                            .words = NEW(scope, float, lexicon->word_count)};
    for (uint32_t letter = 1; letter < lexicon->stride; letter++)
        prices.crossings[letter] = (float)(10 + letter);
    for (uint32_t i = 0; i < lexicon->word_count; i++)
        prices.words[i] = (float)i;
    return prices;
}

static uint64_t sum_extensions(struct extender *extender, const struct fit_bitsets *fit_bitsets,
                               struct part part)
{
    uint64_t sum = 0;
    extender->fit_bitsets = fit_bitsets;
    extender->extensions.count = extender->parts.count = 0;
    grow_from(extender, part);
    for (size_t i = 0; i < extender->extensions.count; i++)
        sum += hash_extension(extender, &extender->extensions.items[i]);
    return sum;
}

static void answer_line(struct reading *reading, json_t *answer)
{
    struct scope *scope = reading->scope;
    const struct crozzle *puzzle = CROZZLE_JSON.read(reading);
    struct lexicon lexicon = lexicon_make(scope, puzzle);
    struct work_grid window =
        work_grid_make(scope, &lexicon, (int32_t)puzzle->height, (int32_t)puzzle->width);
    struct random random = random_stream(1, 0);
    struct prices prices = whole_prices(scope, &lexicon);
    struct extender extender = {&window, &random, .prices = &prices};
    const struct fit_bitsets *fit_bitsets = fit_bitsets_new(scope, &lexicon);
    ARRAY(struct part) laid = {0};
    ARRAY_PUSH(scope, laid,
               part_make(&window, 0, work_grid_index(&window, window.height / 2, 0), false));
    work_grid_lay(&window, 0, laid.items[0].start, false);
    json_int_t extensions = 0, blocks = 0, differences = 0;
    for (int step = 0; step < 60; step++) {
        struct part part = laid.items[random_below(&random, (uint32_t)laid.count)];
        uint64_t plain = sum_extensions(&extender, NULL, part);
        differences += plain != sum_extensions(&extender, fit_bitsets, part);
        extensions += (json_int_t)extender.extensions.count;
        if (extender.extensions.count == 0)
            continue;
        struct extension extension =
            extender.extensions.items[random_below(&random, (uint32_t)extender.extensions.count)];
        blocks += extension.part_count > 1;
        for (uint32_t i = 0; i < extension.part_count; i++) {
            part = *extension_part(&extender, &extension, i);
            work_grid_lay(&window, part.word, abs(part.start), part.start < 0);
            ARRAY_PUSH(scope, laid, part);
        }
    }
    json_put(scope, answer, "growths", json_integer(extensions));
    json_put(scope, answer, "blocks", json_integer(blocks));
    json_put(scope, answer, "differences", json_integer(differences));
}
