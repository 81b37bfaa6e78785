/* For a Crozzle: builds grids at random, and at each step compares the growths that the stencils
 * find with those that trying each word finds. Gives how many there were, and how many differed. */
#include "driver.h"
#include "puzzles/crozzle/formats/formats.h"
#include "puzzles/crozzle/solver/heuristic/extensions.h"

static uint64_t sum_growths(struct grower *grower, const struct stencils *stencils,
                            struct part part)
{
    uint64_t sum = 0;
    grower->stencils = stencils;
    grower->growths.count = grower->parts.count = 0;
    grow_from(grower, part);
    for (size_t i = 0; i < grower->growths.count; i++)
        sum += grower->growths.items[i].hash;
    return sum;
}

static void answer_line(struct reading *reading, json_t *answer)
{
    struct scope *scope = reading->scope;
    const struct crozzle *puzzle = CROZZLE_JSON.read(reading);
    struct lexicon lexicon = lexicon_make(scope, puzzle);
    struct sheet sheet =
        sheet_make(scope, &lexicon, (int32_t)puzzle->height, (int32_t)puzzle->width);
    struct random random = random_stream(1, 0);
    struct grower grower = {&sheet, &random, .prices.words = NEW(scope, float, lexicon.word_count)};
    const struct stencils *stencils = stencils_new(scope, &lexicon);
    ARRAY(struct part) laid = {0};
    ARRAY_PUSH(scope, laid, part_make(&sheet, 0, sheet_index(&sheet, sheet.height / 2, 0), false));
    sheet_lay(&sheet, 0, laid.items[0].start, false);
    json_int_t growths = 0, blocks = 0, differences = 0;
    for (int step = 0; step < 60; step++) {
        struct part part = laid.items[random_below(&random, (uint32_t)laid.count)];
        uint64_t plain = sum_growths(&grower, NULL, part);
        differences += plain != sum_growths(&grower, stencils, part);
        growths += (json_int_t)grower.growths.count;
        if (grower.growths.count == 0)
            continue;
        struct growth growth =
            grower.growths.items[random_below(&random, (uint32_t)grower.growths.count)];
        blocks += growth.part_count > 1;
        for (uint32_t i = 0; i < growth.part_count; i++) {
            part = grower.parts.items[growth.first_part + i];
            sheet_lay(&sheet, part.word, abs(part.start), part.start < 0);
            ARRAY_PUSH(scope, laid, part);
        }
    }
    json_put(scope, answer, "growths", json_integer(growths));
    json_put(scope, answer, "blocks", json_integer(blocks));
    json_put(scope, answer, "differences", json_integer(differences));
}
