/* Gives the `rows` of a whole census of a `height`, a `width` and `walls`, in no particular order.
 * Every space with more numbers than `bitmap_limit` is hashed, as only huge ones otherwise are. */
#include "driver.h"
#include "puzzles/rush/census/census.h"

static uint64_t number_named(struct reading *reading, const char *name)
{
    struct scope *scope = reading->scope;
    const struct document *document = &reading->document;
    return (uint64_t)document_integer(scope, document, document_require(scope, document, name),
                                      name, 0, 1 << BITMAP_BITS);
}

static void answer_line(struct reading *reading, json_t *answer)
{
    struct scope *scope = reading->scope;
    const struct census *census =
        census_new(scope, number_named(reading, "height"), number_named(reading, "width"),
                   number_named(reading, "walls"));
    struct buffer rows = {.scope = scope};
    struct cluster_search *search = cluster_search_new(scope);
    search->rows = &rows;
    search->bitmap_limit = number_named(reading, "bitmap_limit");
    /* With a limit of 0, a search that touched a bitmap would crash. */
    if (search->bitmap_limit == 0)
        search->boxes.seen.bitmap = search->distances.seen.bitmap = search->trial.seen.bitmap =
            NULL;
    for (uint64_t unit = 0; unit < census_unit_count(census); unit++)
        census_run_unit(census, search, unit);
    json_put(scope, answer, "rows", json_string(buffer_string(&rows)));
}
