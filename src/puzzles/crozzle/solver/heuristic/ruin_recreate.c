/* The "ruin" half of ruin and recreate; optimiser.c has the scheme and its source, and beam.c
 * recreates. A grid may be slid across the board, and then it either loses the words in a random
 * box or has a crossing on a valuable letter planted in it. What is left may be moved elsewhere, or
 * flipped about its diagonal: a tight knot of words is hard to find, and is seldom found in its
 * best place. These moves are heuristics that are particular to this problem.
 *
 * Removing a word from a solid block leaves fragments, so more words are removed until there are
 * none. What is left is legal, except that it may have fallen into several groups. The best group
 * becomes the beam's mainland, and some of the others become its islands. */
#include "puzzles/crozzle/solver/heuristic/ruin_recreate.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "base/containers/union_find.h"

enum { PLANTING_TRIES = 30, LARGEST_REGION = 13 };

static const double SHIFT_CHANCE = 0.08, PLANT_CHANCE = 0.25, PRUNE_CHANCE = 0.3;
static const double MOVE_CHANCE = 0.35, FLIP_CHANCE = 0.4, EDGE_CHANCE = 0.5;
/* The chance that a group which was cut off is kept, for the beam to join on again. */
static const double ISLAND_CHANCE = 0.2;
/* A letter is chosen to cross on in proportion to this power of its value. */
static const double PLANTING_POWER = 3.2;

struct start_maker *start_maker_new(struct scope *scope, struct work_grid *window,
                                    struct random *random, const bool *is_given)
{
    const struct lexicon *lexicon = window->lexicon;
    struct start_maker *maker = NEW(scope, struct start_maker, 1);
    *maker = (struct start_maker){scope,
                                  window,
                                  random,
                                  is_given,
                                  .owners = NEW(scope, uint32_t, window->cell_count),
                                  .parent = NEW(scope, uint32_t, lexicon->word_count + 2)};
    double total = 0;
    for (uint32_t letter = 0; letter < lexicon->stride; letter++) {
        struct occurrences found = lexicon_find(lexicon, letter, 0);
        double value = (double)lexicon->puzzle->letters[letter].value + 1;
        total += found.end - found.start > 1 ? pow(value, PLANTING_POWER) : 0;
        ARRAY_PUSH(scope, maker->weights, total);
    }
    return maker;
}

static int32_t between(struct start_maker *maker, int32_t least, int32_t most)
{
    assert(least <= most);
    return least + (int32_t)random_below(maker->random, (uint32_t)(most - least + 1));
}

static const struct crozzle *puzzle_of(const struct start_maker *maker)
{
    return maker->window->lexicon->puzzle;
}

static void remove_word(struct start_maker *maker, size_t index)
{
    assert(index < maker->words.count);
    assert(!maker->is_given[maker->words.items[index].word]);
    ARRAY_PUSH(maker->scope, maker->removed, maker->words.items[index]);
    maker->words.items[index] = maker->words.items[--maker->words.count];
}

/* Takes away the words that come within `gap` of a box. */
static void clear_box(struct start_maker *maker, struct box box, int32_t gap)
{
    for (size_t i = maker->words.count; i-- > 0;)
        if (!maker->is_given[maker->words.items[i].word] &&
            box_gap(box, box_of(puzzle_of(maker), maker->words.items[i])) <= gap)
            remove_word(maker, i);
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
static void shift(struct start_maker *maker)
{
    assert(!maker->pinned);
    int32_t far = random_chance(maker->random, 0.7) ? 1 : 3, rows = between(maker, -far, far),
            columns = between(maker, -far, far);
    struct placement *words = maker->words.items;
    for (size_t i = 0; i < maker->words.count; i++)
        if (maker->is_given[words[i].word] &&
            !is_inside(maker->window, box_of(puzzle_of(maker), shifted(words[i], rows, columns))))
            return;
    for (size_t i = maker->words.count; i-- > 0;) {
        words[i] = shifted(words[i], rows, columns);
        if (!is_inside(maker->window, box_of(puzzle_of(maker), words[i])))
            words[i] = words[--maker->words.count];
    }
}

/* Clears a box that has a letter of the grid in it. */
static void clear_region(struct start_maker *maker)
{
    if (maker->words.count == 0)
        return;
    struct box word =
        box_of(puzzle_of(maker),
               maker->words.items[random_below(maker->random, (uint32_t)maker->words.count)]);
    int32_t height = between(maker, 1, LARGEST_REGION), width = between(maker, 1, LARGEST_REGION);
    int32_t top = between(maker, word.top - height + 1, word.bottom),
            left = between(maker, word.left - width + 1, word.right);
    clear_box(maker, (struct box){top, left, top + height - 1, left + width - 1}, 0);
}

static size_t count_within(const struct start_maker *maker, const struct placement *words,
                           size_t count, struct box box, int32_t gap)
{
    size_t found = 0;
    for (size_t i = 0; i < count; i++)
        found += box_gap(box, box_of(puzzle_of(maker), words[i])) <= gap;
    scope_tick(maker->scope, count);
    return found;
}

/* Takes away the words that dangle by one crossing at the rim of what was removed. */
static void prune(struct start_maker *maker)
{
    size_t removed = maker->removed.count;
    for (size_t i = maker->words.count; i-- > 0;) {
        struct box box = box_of(puzzle_of(maker), maker->words.items[i]);
        if (!maker->is_given[maker->words.items[i].word] &&
            count_within(maker, maker->removed.items, removed, box, 1) > 0 &&
            count_within(maker, maker->words.items, maker->words.count, box, 0) == 2)
            remove_word(maker, i);
    }
}

/* Chooses two words that cross on a valuable letter, and a place for them in the window. */
static bool choose_crossing(struct start_maker *maker, struct placement pair[2])
{
    const struct work_grid *window = maker->window;
    double ticket = random_fraction(maker->random) * ARRAY_LAST(maker->weights);
    uint32_t letter = 0;
    while (letter + 1 < maker->weights.count && maker->weights.items[letter] <= ticket)
        letter++;
    struct occurrences found = lexicon_find(window->lexicon, letter, 0);
    uint32_t count = (uint32_t)(found.end - found.start);
    if (count < 2)
        return false;
    struct occurrence across = found.start[random_below(maker->random, count)];
    struct occurrence down = found.start[random_below(maker->random, count)];
    if (across.word == down.word || maker->is_given[across.word] || maker->is_given[down.word] ||
        across.before + across.after >= window->width || down.before + down.after >= window->height)
        return false;
    int32_t row = between(maker, down.before, window->height - 1 - down.after);
    int32_t column = between(maker, across.before, window->width - 1 - across.after);
    pair[0] = (struct placement){across.word, row, column - across.before, false};
    pair[1] = (struct placement){down.word, row - down.before, column, true};
    return true;
}

static bool is_near_given(const struct start_maker *maker, struct placement word)
{
    for (const struct placement *old = maker->words.items;
         old < maker->words.items + maker->words.count; old++)
        if (maker->is_given[old->word] &&
            box_gap(box_of(puzzle_of(maker), word), box_of(puzzle_of(maker), *old)) <= 1)
            return true;
    return false;
}

/* Puts a crossing in, and takes away what is in its way. */
static bool plant(struct start_maker *maker)
{
    struct placement pair[2];
    for (int tries = 0; tries < PLANTING_TRIES; tries++) {
        if (!choose_crossing(maker, pair) || is_near_given(maker, pair[0]) ||
            is_near_given(maker, pair[1]))
            continue;
        for (int i = 0; i < 2; i++)
            clear_box(maker, box_of(puzzle_of(maker), pair[i]), 1);
        for (size_t i = maker->words.count; i-- > 0;)
            if (maker->words.items[i].word == pair[0].word ||
                maker->words.items[i].word == pair[1].word)
                remove_word(maker, i);
        for (int i = 0; i < 2; i++)
            ARRAY_PUSH(maker->scope, maker->words, pair[i]);
        return true;
    }
    return false;
}

static void plant_one_word(struct start_maker *maker)
{
    const struct work_grid *window = maker->window;
    for (;;) {
        uint32_t word = random_below(maker->random, window->lexicon->word_count);
        int32_t length = window->lexicon->words[word].length;
        bool down = random_chance(maker->random, 0.5);
        scope_tick(maker->scope, 10);
        if (length == 0 || length > (down ? window->height : window->width))
            continue;
        int32_t row = between(maker, 0, window->height - (down ? length : 1));
        ARRAY_PUSH(maker->scope, maker->words,
                   (struct placement){
                       word, row, between(maker, 0, window->width - (down ? 1 : length)), down});
        return;
    }
}

/* Lays the words that are left, and puts what each one adds in `scores`. Returns the index of a
 * word that is part of a fragment. If there is none it returns NO_ID, and `parent` has the
 * groups. */
static uint32_t lay_all(struct start_maker *maker, int64_t *scores)
{
    assert(maker->words.count > 0 && maker->words.count <= maker->window->lexicon->word_count);
    struct work_grid *window = maker->window;
    work_grid_clear(window);
    for (uint32_t i = 0; i < maker->words.count; i++) {
        struct placement word = maker->words.items[i];
        int32_t start = work_grid_index(window, word.row, word.column),
                step = work_grid_step(window, word.down);
        maker->parent[i] = i;
        for (int32_t j = 0; j < window->lexicon->words[word.word].length; j++) {
            if (window->cells[start + j * step] & CELL_LETTER)
                union_find_join(maker->parent, i, maker->owners[start + j * step]);
            maker->owners[start + j * step] = i;
        }
        scores[i] = work_grid_lay(window, word.word, start, word.down);
    }
    scope_tick(maker->scope, 50 * maker->words.count);
    uint32_t count = (uint32_t)maker->words.count, offset = random_below(maker->random, count);
    for (uint32_t i = 0; i < count; i++) {
        struct placement word = maker->words.items[(i + offset) % count];
        int32_t start = work_grid_index(window, word.row, word.column),
                step = work_grid_step(window, word.down);
        for (int32_t j = 0;
             !maker->is_given[word.word] && j < window->lexicon->words[word.word].length; j++)
            if (work_grid_is_fragment(window, start + j * step, !word.down))
                return (i + offset) % count;
    }
    return NO_ID;
}

/* Makes an island of the group with this root, if it is worth keeping. If it is better than the
 * mainland, the two change places. */
static void add_island(struct start_maker *maker, uint32_t root, const int64_t *scores)
{
    assert(maker->start.island_count <= MAX_ISLANDS);
    assert(maker->parent[root] == root);
    struct beam_start *start = &maker->start;
    struct island *island = &start->islands[start->island_count];
    *island = (struct island){{island->words.items, 0, island->words.capacity}};
    for (uint32_t i = root; i < maker->words.count; i++) {
        if (union_find_root(maker->parent, i) != root)
            continue;
        ARRAY_PUSH(maker->scope, island->words, maker->words.items[i]);
        island->score += scores[i];
        island->required |= maker->is_given[maker->words.items[i].word];
    }
    bool worthwhile = island->required || puzzle_of(maker)->groups > 1 ||
                      start->island_count == 0 ||
                      (island->words.count > 1 && random_chance(maker->random, ISLAND_CHANCE));
    if (!worthwhile)
        return;
    const struct island *mainland = start->islands;
    if (island->required > mainland->required ||
        (island->required == mainland->required && island->score > mainland->score)) {
        struct island kept = *island;
        *island = start->islands[0];
        start->islands[0] = kept;
        if (island->words.count == 1 && !island->required && puzzle_of(maker)->groups == 1)
            return;
    }
    start->island_count++;
}

/* Turns the words that are left into a start for the beam. */
static void settle(struct start_maker *maker)
{
    if (maker->words.count == 0 && !plant(maker))
        plant_one_word(maker);
    int64_t *scores = NEW(maker->scope, int64_t, maker->words.count);
    for (uint32_t broken; (broken = lay_all(maker, scores)) != NO_ID;)
        remove_word(maker, broken);
    maker->start.island_count = 0;
    /* Groups with given words go first, so that they are never the ones that find no place. */
    for (int given = 1; given >= 0; given--) {
        for (uint32_t i = 0; i < maker->words.count && maker->start.island_count <= MAX_ISLANDS;
             i++) {
            uint32_t root = union_find_root(maker->parent, i);
            if (scores[root] >= 0 && (!given || maker->is_given[maker->words.items[i].word])) {
                add_island(maker, root, scores);
                scores[root] = -1;
            }
        }
    }
    scope_free(maker->scope, scores);
}

static void begin(struct start_maker *maker, placement_array grid)
{
    ARRAY_RESERVE(maker->scope, maker->words, grid.count);
    if (grid.count)
        memcpy(maker->words.items, grid.items, grid.count * sizeof *grid.items);
    maker->words.count = grid.count;
    maker->removed.count = 0;
}

/* A distance to move by, which is often the least or the most: a word that ends at an edge needs no
 * empty cell after it. */
static int32_t choose_move(struct start_maker *maker, int32_t least, int32_t most)
{
    if (random_chance(maker->random, EDGE_CHANCE))
        return random_chance(maker->random, 0.5) ? least : most;
    return between(maker, least, most);
}

/* Moves words together to a random place in the window. */
static void move(struct start_maker *maker, placement_array words, bool may_flip)
{
    assert(!maker->pinned);
    const struct work_grid *window = maker->window;
    struct box box = box_around(puzzle_of(maker), words);
    if (may_flip && box.bottom - box.top < window->width && box.right - box.left < window->height &&
        random_chance(maker->random, FLIP_CHANCE)) {
        box = (struct box){box.left, box.top, box.right, box.bottom};
        for (struct placement *word = words.items; word < words.items + words.count; word++)
            *word = (struct placement){word->word, word->column, word->row, !word->down};
    }
    int32_t rows = choose_move(maker, -box.top, window->height - 1 - box.bottom);
    int32_t columns = choose_move(maker, -box.left, window->width - 1 - box.right);
    for (size_t i = 0; i < words.count; i++)
        words.items[i] = shifted(words.items[i], rows, columns);
}

void start_afresh(struct start_maker *maker, placement_array grid)
{
    begin(maker, grid);
    if (grid.count && !maker->pinned)
        move(maker, maker->words, false);
    settle(maker);
}

size_t ruin(struct start_maker *maker, placement_array grid)
{
    begin(maker, grid);
    if (!maker->pinned && random_chance(maker->random, SHIFT_CHANCE))
        shift(maker);
    if (random_chance(maker->random, PLANT_CHANCE))
        plant(maker);
    else
        clear_region(maker);
    if (random_chance(maker->random, PRUNE_CHANCE))
        prune(maker);
    settle(maker);
    const struct beam_start *start = &maker->start;
    if (!maker->pinned && start->island_count == 1 && random_chance(maker->random, MOVE_CHANCE))
        move(maker, start->islands[0].words, !start->islands[0].required);
    size_t kept = 0;
    for (uint32_t i = 0; i < start->island_count; i++)
        kept += start->islands[i].words.count;
    return grid.count - MIN(kept, grid.count);
}
