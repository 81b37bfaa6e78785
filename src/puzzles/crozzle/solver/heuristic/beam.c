/* Beam search over Crozzle grids. Layer n holds grids that have n more words than the start. Each
 * grid offers one child for each of its extensions (extensions.h), and a layer keeps only the
 * `width` children with the most promise. The rest are dropped unseen, so this is a heuristic: its
 * grids are legal, but it proves nothing about the best score.
 *
 * Beam search is a standard technique. Three things make it fast here. A grid inherits its parent's
 * extensions, less those that its newest words touch or use up, so only extensions through those
 * words have to be looked for. A child is just a parent and an extension until it has survived the
 * cut. And a grid's hash is the XOR of its words' hashes, as in Zobrist hashing, so a grid that is
 * reached in two orders is usually kept once. */
#include "puzzles/crozzle/solver/heuristic/beam.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum {
    RING = MAX_EXTENSION_WORDS + 1, /* the layers that are in use at once */
    MAX_INHERITED = 4000, /* past this, a grid drops the extensions of below average gain */
    SEEN_PER_GRID = 64,
    MAX_FIT_BITSET_SIZE = 2000000, /* about 600 words; past it, sampling is quicker */
};

struct grid {
    uint64_t hash;
    int64_t score; /* of the mainland */
    float promise;
    uint32_t joined;                           /* a bit for each island that is joined on */
    uint32_t step;                             /* in beam.steps */
    uint32_t first_extension, extension_count; /* in its layer's list */
};

struct child {
    float promise;
    uint32_t extension;
    uint16_t parent_layer, parent;
};

struct layer {
    ARRAY(struct child) children;
    float threshold; /* a child with no more promise than this would not survive */
    ARRAY(struct grid) grids;
    ARRAY(cell) cells;
    ARRAY(uint64_t) used;
    index_array extensions;
};

/* How each grid came about, kept for the whole run. */
struct step {
    uint32_t before, extension;
};

struct beam {
    struct scope *scope;
    struct work_grid *window;
    struct extender extender;
    struct layer layers[RING];
    ARRAY(struct step) steps;
    ARRAY(uint64_t) seen; /* hashes; a newer one may displace an older */
    uint32_t *island_cells;
    const struct beam_start *start;
    struct beam_settings settings;
    struct grid best;
    int64_t best_score;
    uint32_t best_kept; /* a bit for each island that the best grid keeps */
};

struct beam *beam_new(struct scope *scope, struct work_grid *window, struct random *random)
{
    struct beam *beam = NEW(scope, struct beam, 1);
    *beam = (struct beam){
        scope, window, {window, random}, .island_cells = NEW(scope, uint32_t, window->cell_count)};
    const struct lexicon *lexicon = window->lexicon;
    if (lexicon->total_length * lexicon->longest * lexicon->stride <= MAX_FIT_BITSET_SIZE)
        beam->extender.fit_bitsets = fit_bitsets_new(scope, lexicon);
    return beam;
}

static struct part part_of(const struct work_grid *window, struct placement placement)
{
    return part_make(window, placement.word,
                     work_grid_index(window, placement.row, placement.column), placement.down);
}

/* Moves the `keep` most promising children to the front, with the least of those last. This is
 * quickselect, with Lomuto's partition written so that it has no branch to mispredict. */
static void select_best(struct child *children, size_t count, size_t keep)
{
    assert(keep > 0 && keep < count);
    for (size_t low = 0, high = count - 1; low < high;) {
        struct child pivot = children[(low + high) / 2];
        children[(low + high) / 2] = children[high];
        size_t better = low;
        for (size_t i = low; i < high; i++) {
            struct child next = children[i];
            children[i] = children[better];
            children[better] = next;
            better += next.promise > pivot.promise;
        }
        children[high] = children[better];
        children[better] = pivot;
        if (better == keep - 1)
            return;
        if (better >= keep)
            high = better - 1;
        else
            low = better + 1;
    }
}

static void cut(struct layer *layer, size_t width)
{
    if (layer->children.count <= width)
        return;
    select_best(layer->children.items, layer->children.count, width);
    layer->children.count = width;
    layer->threshold = layer->children.items[width - 1].promise;
}

static float joining_reward(const struct beam *beam, uint32_t islands)
{
    assert((uint64_t)islands >> beam->start->island_count == 0);
    float reward = 0;
    for (; islands; islands &= islands - 1) {
        const struct island *island = &beam->start->islands[__builtin_ctz(islands)];
        reward += (float)island->score * (island->required ? 4 : beam->settings.island_share);
    }
    return reward;
}

static void offer_children(struct beam *beam, uint32_t depth, uint32_t index)
{
    assert(index <= UINT16_MAX);
    const struct layer *own = &beam->layers[depth % RING];
    const struct grid grid = own->grids.items[index];
    const uint32_t *extensions = own->extensions.items + grid.first_extension;
    assert(grid.first_extension + grid.extension_count <= own->extensions.count);
    scope_tick(beam->scope, 5 * (size_t)grid.extension_count);
    for (uint32_t i = 0; i < grid.extension_count; i++) {
        const struct extension *extension = &beam->extender.extensions.items[extensions[i]];
        assert(extension->part_count > 0 && extension->part_count < RING);
        struct layer *layer = &beam->layers[(depth + extension->part_count) % RING];
        float promise = grid.promise + extension->gain +
                        joining_reward(beam, extension->islands & ~grid.joined);
        if (promise <= layer->threshold)
            continue;
        uint64_t hash = grid.hash ^ extension->hash,
                 *seen = &beam->seen.items[hash & (beam->seen.count - 1)];
        if (*seen == hash)
            continue;
        *seen = hash;
        ARRAY_PUSH(
            beam->scope, layer->children,
            (struct child){promise, extensions[i], (uint16_t)(depth % RING), (uint16_t)index});
        if (layer->children.count >= 2 * (size_t)beam->settings.width)
            cut(layer, beam->settings.width);
    }
}

/* Keeps the grid if it is the best so far. Islands that were not joined may stay as groups of their
 * own, as far as the rules allow, and the required ones get those places first. */
static void consider(struct beam *beam, struct grid grid)
{
    assert(grid.joined & 1);
    const struct beam_start *start = beam->start;
    int64_t score = grid.score, spare = beam->window->lexicon->puzzle->groups - 1;
    uint32_t kept = grid.joined;
    for (int required = 1; required >= 0; required--) {
        for (uint32_t i = 1; i < start->island_count; i++) {
            if (kept >> i & 1 || start->islands[i].required != required)
                continue;
            if (spare-- > 0) {
                kept |= (uint32_t)1 << i;
                score += start->islands[i].score;
            } else if (required) {
                return;
            }
        }
    }
    if (score > beam->best_score) {
        beam->best = grid;
        beam->best_score = score;
        beam->best_kept = kept;
    }
}

static void join_islands(struct beam *beam, struct grid *grid, uint32_t islands)
{
    for (islands &= ~grid->joined; islands; islands &= islands - 1) {
        const struct island *island = &beam->start->islands[__builtin_ctz(islands)];
        grid->joined |= islands & -islands;
        grid->score += island->score;
        for (size_t i = 0; i < island->words.count; i++)
            grow_from(&beam->extender, part_of(beam->window, island->words.items[i]));
    }
}

/* Stores the work grid as a grid of the layer, and offers its children. The extensions from
 * `first_new` on are added to those that it inherited. */
static void store(struct beam *beam, uint32_t depth, struct grid grid, size_t first_new)
{
    struct layer *layer = &beam->layers[depth % RING];
    const struct work_grid *window = beam->window;
    size_t index = layer->grids.count, words = bits_words(window->lexicon->word_count);
    ARRAY_RESERVE(beam->scope, layer->extensions,
                  layer->extensions.count + beam->extender.extensions.count - first_new);
    for (size_t i = first_new; i < beam->extender.extensions.count; i++)
        layer->extensions.items[layer->extensions.count++] = (uint32_t)i;
    grid.extension_count = (uint32_t)layer->extensions.count - grid.first_extension;
    consider(beam, grid);
    if (grid.extension_count == 0)
        return;
    ARRAY_RESERVE(beam->scope, layer->cells, (index + 1) * window->cell_count);
    ARRAY_RESERVE(beam->scope, layer->used, (index + 1) * words);
    memcpy(layer->cells.items + index * window->cell_count, window->cells,
           window->cell_count * sizeof(cell));
    bits_copy(layer->used.items + index * words, window->used, words);
    ARRAY_PUSH(beam->scope, layer->grids, grid);
    offer_children(beam, depth, (uint32_t)index);
}

/* About half of a long list of extensions have more gain than this. */
static float mean_gain(const struct beam *beam, const uint32_t *extensions, uint32_t count)
{
    float sum = 0;
    for (uint32_t i = 0; i < count; i++)
        sum += beam->extender.extensions.items[extensions[i]].gain;
    return sum / (float)count;
}

ALWAYS_INLINE bool is_spoilt_by(const struct part *part, struct part laid)
{
    return (part->word == laid.word) | (box_gap(part->box, laid.box) <= 1);
}

/* Copies the parent's extensions that are still possible now that `taken` has been laid. */
static void inherit(struct beam *beam, struct layer *layer, const uint32_t *from, uint32_t count,
                    const struct extension *taken)
{
    const struct extender *extender = &beam->extender;
    float least = count > MAX_INHERITED ? mean_gain(beam, from, count) : -1e30F;
    ARRAY_RESERVE(beam->scope, layer->extensions, layer->extensions.count + count);
    uint32_t *to = layer->extensions.items + layer->extensions.count;
    for (uint32_t part = 0; part < taken->part_count; part++, from = to) {
        const struct part laid = *extension_part(extender, taken, part);
        uint32_t kept = 0;
        for (uint32_t i = 0; i < count; i++) {
            const struct extension *extension = &extender->extensions.items[from[i]];
            bool spoilt = (extension->gain < least) | is_spoilt_by(&extension->first, laid);
            for (uint32_t j = 1; j < extension->part_count; j++)
                spoilt |= is_spoilt_by(extension_part(extender, extension, j), laid);
            to[kept] = from[i];
            kept += !spoilt;
        }
        count = kept;
    }
    layer->extensions.count += count;
}

static void expand_child(struct beam *beam, uint32_t depth, struct child child)
{
    struct work_grid *window = beam->window;
    struct layer *layer = &beam->layers[depth % RING];
    const struct layer *from = &beam->layers[child.parent_layer];
    assert(from != layer && child.parent < from->grids.count);
    const struct extension extension = beam->extender.extensions.items[child.extension];
    struct grid grid = from->grids.items[child.parent];
    size_t words = bits_words(window->lexicon->word_count),
           first_new = beam->extender.extensions.count;
    scope_tick(beam->scope, 50 + window->cell_count / 16);
    memcpy(window->cells, from->cells.items + child.parent * window->cell_count,
           window->cell_count * sizeof(cell));
    bits_copy(window->used, from->used.items + child.parent * words, words);
    window->changes.count = 0;
    grid.promise += joining_reward(beam, extension.islands & ~grid.joined);
    for (uint32_t i = 0; i < extension.part_count; i++) {
        struct part part = *extension_part(&beam->extender, &extension, i);
        grid.promise +=
            word_gain(beam->settings.prices, window, part.word, abs(part.start), part.start < 0);
        grid.score += work_grid_lay(window, part.word, abs(part.start), part.start < 0);
    }
    grid.hash ^= extension.hash;
    ARRAY_PUSH(beam->scope, beam->steps, (struct step){grid.step, child.extension});
    grid.step = (uint32_t)beam->steps.count - 1;

    const uint32_t *inherited = from->extensions.items + grid.first_extension;
    grid.first_extension = (uint32_t)layer->extensions.count;
    inherit(beam, layer, inherited, grid.extension_count, &extension);
    for (uint32_t i = 0; i < extension.part_count; i++)
        grow_from(&beam->extender, *extension_part(&beam->extender, &extension, i));
    join_islands(beam, &grid, extension.islands);
    store(beam, depth, grid, first_new);
}

static void reset(struct beam *beam)
{
    assert(beam->settings.width > 0);
    assert(beam->start->island_count > 0 && beam->start->island_count <= MAX_ISLANDS + 1);
    for (struct layer *layer = beam->layers; layer < beam->layers + RING; layer++) {
        layer->children.count = layer->grids.count = layer->extensions.count = 0;
        layer->threshold = -1e30F;
    }
    beam->steps.count = beam->extender.extensions.count = beam->extender.parts.count = 0;
    beam->best_score = -1;
    for (beam->seen.count = 1024; beam->seen.count < SEEN_PER_GRID * (size_t)beam->settings.width;)
        beam->seen.count *= 2;
    ARRAY_RESERVE(beam->scope, beam->seen, beam->seen.count);
    memset(beam->seen.items, 0, beam->seen.count * sizeof *beam->seen.items);

    const struct placement *banned = beam->settings.banned;
    beam->extender.prices = beam->settings.prices;
    beam->extender.banned =
        banned ? part_hash(banned->word, part_of(beam->window, *banned).start) : 0;
    beam->extender.islands = beam->start->island_count > 1 ? beam->island_cells : NULL;
}

static void lay_start(struct beam *beam)
{
    struct work_grid *window = beam->window;
    work_grid_clear(window);
    memset(beam->island_cells, 0, window->cell_count * sizeof *beam->island_cells);
    for (uint32_t i = 0; i < beam->start->island_count; i++) {
        const placement_array *words = &beam->start->islands[i].words;
        for (const struct placement *word = words->items; word < words->items + words->count;
             word++) {
            int32_t start = work_grid_index(window, word->row, word->column);
            work_grid_lay(window, word->word, start, word->down);
            int32_t step = work_grid_step(window, word->down);
            for (int32_t j = 0; j < window->lexicon->words[word->word].length; j++)
                beam->island_cells[start + j * step] = (uint32_t)1 << i;
        }
    }
    struct grid grid = {.step = NO_ID};
    join_islands(beam, &grid, 1);
    store(beam, 0, grid, 0);
}

static void collect_best(const struct beam *beam, struct scope *scope, placement_array *grid)
{
    grid->count = 0;
    for (uint32_t kept = beam->best_kept; kept; kept &= kept - 1) {
        const placement_array *words = &beam->start->islands[__builtin_ctz(kept)].words;
        for (size_t i = 0; i < words->count; i++)
            ARRAY_PUSH(scope, *grid, words->items[i]);
    }
    for (uint32_t step = beam->best.step; step != NO_ID; step = beam->steps.items[step].before) {
        assert(step < beam->steps.count);
        struct extension extension =
            beam->extender.extensions.items[beam->steps.items[step].extension];
        for (uint32_t i = 0; i < extension.part_count; i++) {
            struct part part = *extension_part(&beam->extender, &extension, i);
            ARRAY_PUSH(scope, *grid,
                       (struct placement){part.word, part.box.top, part.box.left, part.start < 0});
        }
    }
}

FOR_EACH_PROCESSOR static void run_layers(struct scope *scope, void *argument)
{
    (void)scope;
    struct beam *beam = argument;
    lay_start(beam);
    for (uint32_t depth = 1, idle = 0; idle < RING; depth++) {
        struct layer *layer = &beam->layers[depth % RING];
        layer->grids.count = layer->extensions.count = 0;
        cut(layer, beam->settings.width);
        idle = layer->children.count ? 0 : idle + 1;
        for (size_t i = 0; i < layer->children.count; i++)
            expand_child(beam, depth, layer->children.items[i]);
        layer->children.count = 0;
        layer->threshold = -1e30F;
    }
}

int64_t beam_run(struct beam *beam, const struct beam_start *start, struct beam_settings settings,
                 struct scope *scope, placement_array *grid, bool *finished)
{
    beam->start = start;
    beam->settings = settings;
    reset(beam);
    *finished = scope_try(scope, run_layers, beam);
    struct scope *exempt = scope_open_exempt(scope);
    if (beam->best_score >= 0)
        collect_best(beam, scope, grid);
    scope_close(exempt);
    return beam->best_score;
}
