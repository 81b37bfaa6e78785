/* A grid inherits its parent's growths, less those that the last one ruled out, so only growths
 * through its newest words have to be looked for. A child is just a parent and a growth until it
 * has survived the cut. */
#include "puzzles/crozzle/solver/heuristic/beam.h"

#include <stdlib.h>
#include <string.h>

enum {
    RING = MAX_GROWTH_WORDS + 1, /* the layers that are in use at once */
    MAX_INHERITED = 4000,        /* past this, a grid drops its less gainful growths */
    SEEN_PER_GRID = 64,
    MAX_STENCIL_SIZE = 2000000, /* about 600 words; past it, sampling is quicker */
};

struct grid {
    uint64_t hash;
    int64_t score; /* of the mainland */
    float promise;
    uint32_t joined;                     /* islands */
    uint32_t step;                       /* in beam.steps */
    uint32_t first_growth, growth_count; /* in its layer's list */
};

struct child {
    float promise;
    uint32_t growth;
    uint16_t parent_layer, parent;
};

struct layer {
    ARRAY(struct child) children;
    float threshold; /* a child with no more promise than this would not survive */
    ARRAY(struct grid) grids;
    ARRAY(cell) cells;
    ARRAY(uint64_t) used;
    index_array growths;
};

/* How each grid came about, kept for the whole run. */
struct step {
    uint32_t before, growth;
};

struct beam {
    struct scope *scope;
    struct sheet *sheet;
    struct grower grower;
    struct layer layers[RING];
    ARRAY(struct step) steps;
    ARRAY(uint64_t) seen; /* hashes; a newer one may displace an older */
    uint32_t *island_cells;
    const struct beam_start *start;
    struct beam_settings settings;
    struct grid best;
    int64_t best_score;
    uint32_t best_kept; /* islands */
};

struct beam *beam_new(struct scope *scope, struct sheet *sheet, struct random *random)
{
    struct beam *beam = NEW(scope, struct beam, 1);
    *beam = (struct beam){
        scope, sheet, {sheet, random}, .island_cells = NEW(scope, uint32_t, sheet->cell_count)};
    const struct lexicon *lexicon = sheet->lexicon;
    if (lexicon->total_length * lexicon->longest * lexicon->stride <= MAX_STENCIL_SIZE)
        beam->grower.stencils = stencils_new(scope, lexicon);
    return beam;
}

static struct part part_of(const struct sheet *sheet, struct placement placement)
{
    return part_make(sheet, placement.word, sheet_index(sheet, placement.row, placement.column),
                     placement.down);
}

/* Moves the `keep` most promising children to the front, with the least of those last. */
static void select_best(struct child *children, size_t count, size_t keep)
{
    for (size_t low = 0, high = count - 1; low < high;) {
        float pivot = children[(low + high) / 2].promise;
        size_t i = low, j = high;
        for (;; i++, j--) {
            while (children[i].promise > pivot)
                i++;
            while (children[j].promise < pivot)
                j--;
            if (i >= j)
                break;
            struct child kept = children[i];
            children[i] = children[j];
            children[j] = kept;
        }
        if (keep - 1 <= j)
            high = j;
        else
            low = j + 1;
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
    float reward = 0;
    for (; islands; islands &= islands - 1) {
        const struct island *island = &beam->start->islands[__builtin_ctz(islands)];
        reward += (float)island->score * (island->required ? 4 : beam->settings.island_share);
    }
    return reward;
}

static void offer_children(struct beam *beam, uint32_t depth, uint32_t index)
{
    const struct layer *own = &beam->layers[depth % RING];
    const struct grid grid = own->grids.items[index];
    const uint32_t *growths = own->growths.items + grid.first_growth;
    scope_tick(beam->scope, 5 * (size_t)grid.growth_count);
    for (uint32_t i = 0; i < grid.growth_count; i++) {
        const struct growth *growth = &beam->grower.growths.items[growths[i]];
        struct layer *layer = &beam->layers[(depth + growth->part_count) % RING];
        float promise =
            grid.promise + growth->gain + joining_reward(beam, growth->islands & ~grid.joined);
        if (promise <= layer->threshold)
            continue;
        uint64_t hash = grid.hash ^ growth->hash,
                 *seen = &beam->seen.items[hash & (beam->seen.count - 1)];
        if (*seen == hash)
            continue;
        *seen = hash;
        ARRAY_PUSH(beam->scope, layer->children,
                   (struct child){promise, growths[i], (uint16_t)(depth % RING), (uint16_t)index});
        if (layer->children.count >= 2 * (size_t)beam->settings.width)
            cut(layer, beam->settings.width);
    }
}

/* Islands that were not joined may stay as groups of their own, as far as the rules allow. */
static void consider(struct beam *beam, struct grid grid)
{
    const struct beam_start *start = beam->start;
    int64_t score = grid.score, spare = beam->sheet->lexicon->puzzle->groups - 1;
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
            grow_from(&beam->grower, part_of(beam->sheet, island->words.items[i]));
    }
}

/* Stores the sheet as a grid of the layer, with the growths from `first_new` on added to its list.
 */
static void store(struct beam *beam, uint32_t depth, struct grid grid, size_t first_new)
{
    struct layer *layer = &beam->layers[depth % RING];
    const struct sheet *sheet = beam->sheet;
    size_t index = layer->grids.count, words = bits_words(sheet->lexicon->word_count);
    ARRAY_RESERVE(beam->scope, layer->growths,
                  layer->growths.count + beam->grower.growths.count - first_new);
    for (size_t i = first_new; i < beam->grower.growths.count; i++)
        layer->growths.items[layer->growths.count++] = (uint32_t)i;
    grid.growth_count = (uint32_t)layer->growths.count - grid.first_growth;
    consider(beam, grid);
    if (grid.growth_count == 0)
        return;
    ARRAY_RESERVE(beam->scope, layer->cells, (index + 1) * sheet->cell_count);
    ARRAY_RESERVE(beam->scope, layer->used, (index + 1) * words);
    memcpy(layer->cells.items + index * sheet->cell_count, sheet->cells,
           sheet->cell_count * sizeof(cell));
    bits_copy(layer->used.items + index * words, sheet->used, words);
    ARRAY_PUSH(beam->scope, layer->grids, grid);
    offer_children(beam, depth, (uint32_t)index);
}

/* A gain that about half of a long list of growths exceed. */
static float middling_gain(const struct beam *beam, const uint32_t *growths, uint32_t count)
{
    float sum = 0;
    for (uint32_t i = 0; i < count; i++)
        sum += beam->grower.growths.items[growths[i]].gain;
    return sum / (float)count;
}

static void inherit(struct beam *beam, struct layer *layer, const uint32_t *growths, uint32_t count,
                    struct growth taken)
{
    const struct part *parts = beam->grower.parts.items, *laid = parts + taken.first_part;
    const uint64_t *used = beam->sheet->used;
    float least = count > MAX_INHERITED ? middling_gain(beam, growths, count) : -1e30F;
    ARRAY_RESERVE(beam->scope, layer->growths, layer->growths.count + count);
    uint32_t *end = layer->growths.items + layer->growths.count;
    for (uint32_t i = 0; i < count; i++) {
        const struct growth *growth = &beam->grower.growths.items[growths[i]];
        bool spoilt = growth->gain < least;
        const struct part *part = parts + growth->first_part;
        for (uint32_t left = growth->part_count; left > 0; left--, part++) {
            spoilt |= bits_has(used, part->word);
            for (uint32_t j = 0; j < taken.part_count; j++)
                spoilt |= box_gap(part->box, laid[j].box) <= 1;
        }
        *end = growths[i];
        end += !spoilt;
    }
    layer->growths.count = (size_t)(end - layer->growths.items);
}

static void raise_child(struct beam *beam, uint32_t depth, struct child child)
{
    struct sheet *sheet = beam->sheet;
    struct layer *layer = &beam->layers[depth % RING];
    const struct layer *from = &beam->layers[child.parent_layer];
    const struct growth growth = beam->grower.growths.items[child.growth];
    struct grid grid = from->grids.items[child.parent];
    size_t words = bits_words(sheet->lexicon->word_count), first_new = beam->grower.growths.count;
    scope_tick(beam->scope, 50 + sheet->cell_count / 16);
    memcpy(sheet->cells, from->cells.items + child.parent * sheet->cell_count,
           sheet->cell_count * sizeof(cell));
    bits_copy(sheet->used, from->used.items + child.parent * words, words);
    sheet->changes.count = 0;
    grid.promise += joining_reward(beam, growth.islands & ~grid.joined);
    for (uint32_t i = 0; i < growth.part_count; i++) {
        struct part part = beam->grower.parts.items[growth.first_part + i];
        struct laid laid = sheet_lay(sheet, part.word, abs(part.start), part.start < 0);
        grid.score += laid.score;
        grid.promise += promise_of(&beam->settings.prices, laid, part.word);
    }
    grid.hash ^= growth.hash;
    ARRAY_PUSH(beam->scope, beam->steps, (struct step){grid.step, child.growth});
    grid.step = (uint32_t)beam->steps.count - 1;

    const uint32_t *inherited = from->growths.items + grid.first_growth;
    grid.first_growth = (uint32_t)layer->growths.count;
    inherit(beam, layer, inherited, grid.growth_count, growth);
    for (uint32_t i = 0; i < growth.part_count; i++)
        grow_from(&beam->grower, beam->grower.parts.items[growth.first_part + i]);
    join_islands(beam, &grid, growth.islands);
    store(beam, depth, grid, first_new);
}

static void reset(struct beam *beam)
{
    for (struct layer *layer = beam->layers; layer < beam->layers + RING; layer++) {
        layer->children.count = layer->grids.count = layer->growths.count = 0;
        layer->threshold = -1e30F;
    }
    beam->steps.count = beam->grower.growths.count = beam->grower.parts.count = 0;
    beam->best_score = -1;
    for (beam->seen.count = 1024; beam->seen.count < SEEN_PER_GRID * (size_t)beam->settings.width;)
        beam->seen.count *= 2;
    ARRAY_RESERVE(beam->scope, beam->seen, beam->seen.count);
    memset(beam->seen.items, 0, beam->seen.count * sizeof *beam->seen.items);

    const struct placement *banned = beam->settings.banned;
    beam->grower.prices = beam->settings.prices;
    beam->grower.banned = banned ? part_hash(banned->word, part_of(beam->sheet, *banned).start) : 0;
    beam->grower.islands = beam->start->island_count > 1 ? beam->island_cells : NULL;
}

static void lay_start(struct beam *beam)
{
    struct sheet *sheet = beam->sheet;
    sheet_clear(sheet);
    memset(beam->island_cells, 0, sheet->cell_count * sizeof *beam->island_cells);
    for (uint32_t i = 0; i < beam->start->island_count; i++) {
        const placement_array *words = &beam->start->islands[i].words;
        for (const struct placement *word = words->items; word < words->items + words->count;
             word++) {
            int32_t start = sheet_index(sheet, word->row, word->column);
            sheet_lay(sheet, word->word, start, word->down);
            for (int32_t j = 0; j < sheet->lexicon->words[word->word].length; j++)
                beam->island_cells[start + j * sheet_step(sheet, word->down)] = (uint32_t)1 << i;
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
        struct growth growth = beam->grower.growths.items[beam->steps.items[step].growth];
        for (uint32_t i = 0; i < growth.part_count; i++) {
            struct part part = beam->grower.parts.items[growth.first_part + i];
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
        layer->grids.count = layer->growths.count = 0;
        cut(layer, beam->settings.width);
        idle = layer->children.count ? 0 : idle + 1;
        for (size_t i = 0; i < layer->children.count; i++)
            raise_child(beam, depth, layer->children.items[i]);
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
    struct task *task = scope->task;
    bool was_exempt = task->exempt;
    task->exempt = true;
    if (beam->best_score >= 0)
        collect_best(beam, scope, grid);
    task->exempt = was_exempt;
    return beam->best_score;
}
