#include "puzzles/crozzle/solver/heuristic/ruin_recreate.h"

#include <string.h>

#include "base/containers/union_find.h"

enum { PLANTING_TRIES = 30, LARGEST_REGION = 13 };

static const double SHIFT_CHANCE = 0.2, PLANT_CHANCE = 0.35, SECOND_REGION_CHANCE = 0.2;
/* That a group which was cut off stays, for the beam to join on again. */
static const double ISLAND_CHANCE = 0.3;

struct start_maker *start_maker_new(struct scope *scope, struct work_grid *window,
                                    struct random *random, const bool *is_given)
{
    const struct lexicon *lexicon = window->lexicon;
    struct start_maker *start_maker = NEW(scope, struct start_maker, 1);
    *start_maker = (struct start_maker){scope,
                                        window,
                                        random,
                                        is_given,
                                        .owners = NEW(scope, uint32_t, window->cell_count),
                                        .parent = NEW(scope, uint32_t, lexicon->word_count + 2)};
    int64_t total = 0;
    for (uint32_t letter = 0; letter < lexicon->stride; letter++) {
        struct occurrences found = lexicon_find(lexicon, letter, 0);
        int64_t value = lexicon->puzzle->letters[letter].value + 1;
        total += found.end - found.start > 1 ? value * value : 0;
        ARRAY_PUSH(scope, start_maker->weights, total);
    }
    return start_maker;
}

static bool chance(struct start_maker *start_maker, double probability)
{
    return random_fraction(start_maker->random) < probability;
}

static int32_t between(struct start_maker *start_maker, int32_t least, int32_t most)
{
    return least + (int32_t)random_below(start_maker->random, (uint32_t)(most - least + 1));
}

static const struct crozzle *puzzle_of(const struct start_maker *start_maker)
{
    return start_maker->window->lexicon->puzzle;
}

static void remove_word(struct start_maker *start_maker, size_t index)
{
    ARRAY_PUSH(start_maker->scope, start_maker->removed, start_maker->words.items[index]);
    start_maker->words.items[index] = start_maker->words.items[--start_maker->words.count];
}

/* Takes away the words that come within `gap` of a box. */
static void clear_box(struct start_maker *start_maker, struct box box, int32_t gap)
{
    for (size_t i = start_maker->words.count; i-- > 0;)
        if (!start_maker->is_given[start_maker->words.items[i].word] &&
            box_gap(box, box_of(puzzle_of(start_maker), start_maker->words.items[i])) <= gap)
            remove_word(start_maker, i);
}

static bool is_inside(const struct work_grid *window, struct box box)
{
    return box.top >= 0 && box.left >= 0 && box.bottom < window->height &&
           box.right < window->width;
}

static struct placement shifted(struct placement placement, int32_t rows, int32_t columns)
{
    return (struct placement){placement.word, placement.row + rows, placement.column + columns,
                              placement.down};
}

/* Slides the whole grid, losing the words that go over the edge. */
static void shift(struct start_maker *start_maker)
{
    int32_t far = chance(start_maker, 0.7) ? 1 : 3, rows = between(start_maker, -far, far),
            columns = between(start_maker, -far, far);
    struct placement *words = start_maker->words.items;
    for (size_t i = 0; i < start_maker->words.count; i++)
        if (start_maker->is_given[words[i].word] &&
            !is_inside(start_maker->window,
                       box_of(puzzle_of(start_maker), shifted(words[i], rows, columns))))
            return;
    for (size_t i = start_maker->words.count; i-- > 0;) {
        words[i] = shifted(words[i], rows, columns);
        if (!is_inside(start_maker->window, box_of(puzzle_of(start_maker), words[i])))
            words[i] = words[--start_maker->words.count];
    }
}

/* Clears a box that has a letter of the grid in it. */
static void clear_region(struct start_maker *start_maker)
{
    if (start_maker->words.count == 0)
        return;
    struct box word =
        box_of(puzzle_of(start_maker),
               start_maker->words
                   .items[random_below(start_maker->random, (uint32_t)start_maker->words.count)]);
    int32_t height = between(start_maker, 1, LARGEST_REGION),
            width = between(start_maker, 1, LARGEST_REGION);
    int32_t top = between(start_maker, word.top - height + 1, word.bottom),
            left = between(start_maker, word.left - width + 1, word.right);
    clear_box(start_maker, (struct box){top, left, top + height - 1, left + width - 1}, 0);
}

/* Two words that cross on a valuable letter, somewhere on the sheet. */
static bool choose_crossing(struct start_maker *start_maker, struct placement pair[2])
{
    const struct work_grid *window = start_maker->window;
    int64_t ticket =
        (int64_t)(random_fraction(start_maker->random) * (double)ARRAY_LAST(start_maker->weights));
    uint32_t letter = 0;
    while (letter + 1 < start_maker->weights.count && start_maker->weights.items[letter] <= ticket)
        letter++;
    struct occurrences found = lexicon_find(window->lexicon, letter, 0);
    uint32_t count = (uint32_t)(found.end - found.start);
    if (count < 2)
        return false;
    struct occurrence across = found.start[random_below(start_maker->random, count)];
    struct occurrence down = found.start[random_below(start_maker->random, count)];
    if (across.word == down.word || start_maker->is_given[across.word] ||
        start_maker->is_given[down.word] || across.before + across.after >= window->width ||
        down.before + down.after >= window->height)
        return false;
    int32_t row = between(start_maker, down.before, window->height - 1 - down.after);
    int32_t column = between(start_maker, across.before, window->width - 1 - across.after);
    pair[0] = (struct placement){across.word, row, column - across.before, false};
    pair[1] = (struct placement){down.word, row - down.before, column, true};
    return true;
}

static bool is_near_given(const struct start_maker *start_maker, struct placement word)
{
    for (const struct placement *old = start_maker->words.items;
         old < start_maker->words.items + start_maker->words.count; old++)
        if (start_maker->is_given[old->word] && box_gap(box_of(puzzle_of(start_maker), word),
                                                        box_of(puzzle_of(start_maker), *old)) <= 1)
            return true;
    return false;
}

/* Puts a crossing in, and takes away what is in its way. */
static bool plant(struct start_maker *start_maker)
{
    struct placement pair[2];
    for (int tries = 0; tries < PLANTING_TRIES; tries++) {
        if (!choose_crossing(start_maker, pair) || is_near_given(start_maker, pair[0]) ||
            is_near_given(start_maker, pair[1]))
            continue;
        for (int i = 0; i < 2; i++)
            clear_box(start_maker, box_of(puzzle_of(start_maker), pair[i]), 1);
        for (size_t i = start_maker->words.count; i-- > 0;)
            if (start_maker->words.items[i].word == pair[0].word ||
                start_maker->words.items[i].word == pair[1].word)
                remove_word(start_maker, i);
        for (int i = 0; i < 2; i++)
            ARRAY_PUSH(start_maker->scope, start_maker->words, pair[i]);
        return true;
    }
    return false;
}

static void plant_one_word(struct start_maker *start_maker)
{
    const struct work_grid *window = start_maker->window;
    for (;;) {
        uint32_t word = random_below(start_maker->random, window->lexicon->word_count);
        int32_t length = window->lexicon->words[word].length;
        bool down = chance(start_maker, 0.5);
        scope_tick(start_maker->scope, 10);
        if (length == 0 || length > (down ? window->height : window->width))
            continue;
        int32_t row = between(start_maker, 0, window->height - (down ? length : 1));
        ARRAY_PUSH(start_maker->scope, start_maker->words,
                   (struct placement){word, row,
                                      between(start_maker, 0, window->width - (down ? 1 : length)),
                                      down});
        return;
    }
}

/* Lays the words that are left. Returns one that is part of a fragment, or NO_ID; and then `parent`
 * has the groups. */
static uint32_t lay_all(struct start_maker *start_maker, int64_t *scores)
{
    struct work_grid *window = start_maker->window;
    work_grid_clear(window);
    for (uint32_t i = 0; i < start_maker->words.count; i++) {
        struct placement word = start_maker->words.items[i];
        int32_t start = work_grid_index(window, word.row, word.column),
                step = work_grid_step(window, word.down);
        start_maker->parent[i] = i;
        for (int32_t j = 0; j < window->lexicon->words[word.word].length; j++) {
            if (window->cells[start + j * step] & CELL_LETTER)
                union_find_join(start_maker->parent, i, start_maker->owners[start + j * step]);
            start_maker->owners[start + j * step] = i;
        }
        scores[i] = work_grid_lay(window, word.word, start, word.down).score;
    }
    scope_tick(start_maker->scope, 50 * start_maker->words.count);
    uint32_t count = (uint32_t)start_maker->words.count,
             offset = random_below(start_maker->random, count);
    for (uint32_t i = 0; i < count; i++) {
        struct placement word = start_maker->words.items[(i + offset) % count];
        int32_t start = work_grid_index(window, word.row, word.column),
                step = work_grid_step(window, word.down);
        for (int32_t j = 0;
             !start_maker->is_given[word.word] && j < window->lexicon->words[word.word].length; j++)
            if (work_grid_is_fragment(window, start + j * step, !word.down))
                return (i + offset) % count;
    }
    return NO_ID;
}

/* Makes an island of the group with this root. */
static void add_island(struct start_maker *start_maker, uint32_t root, const int64_t *scores)
{
    struct beam_start *start = &start_maker->start;
    struct island *island = &start->islands[start->island_count];
    *island = (struct island){{island->words.items, 0, island->words.capacity}};
    for (uint32_t i = root; i < start_maker->words.count; i++) {
        if (union_find_root(start_maker->parent, i) != root)
            continue;
        ARRAY_PUSH(start_maker->scope, island->words, start_maker->words.items[i]);
        island->score += scores[i];
        island->required |= start_maker->is_given[start_maker->words.items[i].word];
    }
    bool worthwhile = island->required || puzzle_of(start_maker)->groups > 1 ||
                      start->island_count == 0 ||
                      (island->words.count > 1 && chance(start_maker, ISLAND_CHANCE));
    if (!worthwhile)
        return;
    const struct island *mainland = start->islands;
    if (island->required > mainland->required ||
        (island->required == mainland->required && island->score > mainland->score)) {
        struct island kept = *island;
        *island = start->islands[0];
        start->islands[0] = kept;
        if (island->words.count == 1 && !island->required && puzzle_of(start_maker)->groups == 1)
            return;
    }
    start->island_count++;
}

static void settle(struct start_maker *start_maker)
{
    if (start_maker->words.count == 0 && !plant(start_maker))
        plant_one_word(start_maker);
    int64_t *scores = NEW(start_maker->scope, int64_t, start_maker->words.count);
    for (uint32_t broken; (broken = lay_all(start_maker, scores)) != NO_ID;)
        remove_word(start_maker, broken);
    start_maker->start.island_count = 0;
    /* Groups with given words go first, so that they are never the ones that find no place. */
    for (int given = 1; given >= 0; given--) {
        for (uint32_t i = 0;
             i < start_maker->words.count && start_maker->start.island_count <= MAX_ISLANDS; i++) {
            uint32_t root = union_find_root(start_maker->parent, i);
            if (scores[root] >= 0 &&
                (!given || start_maker->is_given[start_maker->words.items[i].word])) {
                add_island(start_maker, root, scores);
                scores[root] = -1;
            }
        }
    }
    scope_free(start_maker->scope, scores);
}

static void begin(struct start_maker *start_maker, placement_array grid)
{
    ARRAY_RESERVE(start_maker->scope, start_maker->words, grid.count);
    if (grid.count)
        memcpy(start_maker->words.items, grid.items, grid.count * sizeof *grid.items);
    start_maker->words.count = grid.count;
    start_maker->removed.count = 0;
}

void ruin_nothing(struct start_maker *start_maker, placement_array grid)
{
    begin(start_maker, grid);
    if (grid.count && !start_maker->pinned) {
        struct box box = box_around(puzzle_of(start_maker), grid);
        int32_t rows = between(start_maker, -box.top, start_maker->window->height - 1 - box.bottom);
        int32_t columns =
            between(start_maker, -box.left, start_maker->window->width - 1 - box.right);
        for (size_t i = 0; i < grid.count; i++)
            start_maker->words.items[i] = shifted(grid.items[i], rows, columns);
    }
    settle(start_maker);
}

void ruin(struct start_maker *start_maker, placement_array grid)
{
    begin(start_maker, grid);
    if (!start_maker->pinned && chance(start_maker, SHIFT_CHANCE))
        shift(start_maker);
    if (chance(start_maker, PLANT_CHANCE))
        plant(start_maker);

    else
        clear_region(start_maker);
    if (chance(start_maker, SECOND_REGION_CHANCE))
        clear_region(start_maker);
    settle(start_maker);
}
