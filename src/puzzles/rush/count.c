/* Counts the shortest solutions. Each move of one leads from a layer of a breadth-first search to
 * the next, and every such path that ends in a solved state is one. So the number of ways to finish
 * from a state is the sum over its neighbours in the next layer. This is the usual dynamic
 * programme for counting shortest paths. It runs backward from the solved states, so that only
 * states on a shortest solution need a number. */
#include <assert.h>

#include "framework/tally.h"
#include "puzzles/rush/solver/bfs/bfs.h"
#include "puzzles/rush/solver/portfolio.h"
#include "puzzles/rush/type.h"

/* The states of one layer that lie on a shortest solution, and the number of ways to finish from
 * each. */
struct layer {
    struct scope *scope;
    struct interner states;
    ARRAY(bignum) ways;
};

static struct layer layer_open(struct scope *parent)
{
    struct scope *scope = scope_open(parent);
    return (struct layer){scope, {.scope = scope}};
}

static void add_ways(struct layer *layer, uint32_t state, const bignum *ways)
{
    uint32_t at = interner_add(&layer->states, &state, sizeof state);
    if (at == layer->ways.count)
        ARRAY_PUSH(layer->scope, layer->ways, (bignum){0});
    bignum_add(layer->scope, &layer->ways.items[at], ways);
}

static void count_paths(const struct request *request, struct scope *scope, struct tally *tally)
{
    struct search search = search_within_bound(request->puzzle, metric_of(request->options));
    search_finish(scope, &search);
    assert(search_is_proved(&search));
    if (!search.found)
        return;
    bignum one = {0};
    bignum_set(scope, &one, 1);
    tally_raise(tally, &one);
    if (search.cost <= 1 || tally_has_enough(tally))
        return;

    struct car_ranges ranges = car_ranges_make(scope, request->puzzle, NO_ID);
    struct bfs *bfs = bfs_new(scope, &ranges, search.metric, false, BFS_PLAIN);
    bfs_run(bfs, search.cost + 1, UNLIMITED_WORK);
    assert(bfs->layers.count == search.cost + 1);
    const uint32_t *ends = bfs->layers.items;
    struct layer layer = layer_open(scope);
    for (uint32_t state = ends[search.cost - 1]; state < ends[search.cost]; state++)
        if (bfs_is_solved(bfs, state))
            add_ways(&layer, state, &one);
    index_array neighbours = {0};
    for (size_t depth = search.cost; depth > 0; depth--) {
        assert(layer.ways.count > 0);
        struct layer before = layer_open(scope);
        for (uint32_t i = 0; i < layer.ways.count; i++) {
            plain_bfs_neighbours(bfs, *(const uint32_t *)interner_key(&layer.states, i),
                                 &neighbours);
            for (size_t j = 0; j < neighbours.count; j++)
                if (neighbours.items[j] < ends[depth - 1])
                    add_ways(&before, neighbours.items[j], &layer.ways.items[i]);
        }
        scope_close(layer.scope);
        layer = before;
    }
    assert(layer.ways.count == 1); /* only the start is left */
    tally_raise(tally, layer.ways.items);
}

void rush_count(const struct request *request)
{
    tally_run(request, count_paths, "shortest solution");
}
