#include "puzzles/crozzle/solver/heuristic/ruin_recreate.h"

#include <string.h>

#include "base/containers/union_find.h"

enum { PLANTING_TRIES = 30, LARGEST_REGION = 13 };

static const double SHIFT_CHANCE = 0.2, PLANT_CHANCE = 0.35, SECOND_REGION_CHANCE = 0.2;
/* That a group which was cut off stays, for the beam to join on again. */
static const double ISLAND_CHANCE = 0.3;

struct ruiner *ruiner_new(struct scope *scope, struct sheet *sheet, struct random *random,
                          const bool *is_given)
{
    const struct lexicon *lexicon = sheet->lexicon;
    struct ruiner *ruiner = NEW(scope, struct ruiner, 1);
    *ruiner = (struct ruiner){scope,
                              sheet,
                              random,
                              is_given,
                              .owners = NEW(scope, uint32_t, sheet->cell_count),
                              .parent = NEW(scope, uint32_t, lexicon->word_count + 2)};
    int64_t total = 0;
    for (uint32_t letter = 0; letter < lexicon->stride; letter++) {
        struct occurrences found = lexicon_find(lexicon, letter, 0);
        int64_t value = lexicon->puzzle->letters[letter].value + 1;
        total += found.end - found.start > 1 ? value * value : 0;
        ARRAY_PUSH(scope, ruiner->weights, total);
    }
    return ruiner;
}

static bool chance(struct ruiner *ruiner, double probability)
{
    return random_fraction(ruiner->random) < probability;
}

static int32_t between(struct ruiner *ruiner, int32_t least, int32_t most)
{
    return least + (int32_t)random_below(ruiner->random, (uint32_t)(most - least + 1));
}

static const struct crozzle *puzzle_of(const struct ruiner *ruiner)
{
    return ruiner->sheet->lexicon->puzzle;
}

static void remove_word(struct ruiner *ruiner, size_t index)
{
    ARRAY_PUSH(ruiner->scope, ruiner->removed, ruiner->words.items[index]);
    ruiner->words.items[index] = ruiner->words.items[--ruiner->words.count];
}

/* Takes away the words that come within `gap` of a box. */
static void clear_box(struct ruiner *ruiner, struct box box, int32_t gap)
{
    for (size_t i = ruiner->words.count; i-- > 0;)
        if (!ruiner->is_given[ruiner->words.items[i].word] &&
            box_gap(box, box_of(puzzle_of(ruiner), ruiner->words.items[i])) <= gap)
            remove_word(ruiner, i);
}

static bool is_inside(const struct sheet *sheet, struct box box)
{
    return box.top >= 0 && box.left >= 0 && box.bottom < sheet->height && box.right < sheet->width;
}

static struct placement shifted(struct placement placement, int32_t rows, int32_t columns)
{
    return (struct placement){placement.word, placement.row + rows, placement.column + columns,
                              placement.down};
}

/* Slides the whole grid, losing the words that go over the edge. */
static void shift(struct ruiner *ruiner)
{
    int32_t far = chance(ruiner, 0.7) ? 1 : 3, rows = between(ruiner, -far, far),
            columns = between(ruiner, -far, far);
    struct placement *words = ruiner->words.items;
    for (size_t i = 0; i < ruiner->words.count; i++)
        if (ruiner->is_given[words[i].word] &&
            !is_inside(ruiner->sheet, box_of(puzzle_of(ruiner), shifted(words[i], rows, columns))))
            return;
    for (size_t i = ruiner->words.count; i-- > 0;) {
        words[i] = shifted(words[i], rows, columns);
        if (!is_inside(ruiner->sheet, box_of(puzzle_of(ruiner), words[i])))
            words[i] = words[--ruiner->words.count];
    }
}

/* Clears a box that has a letter of the grid in it. */
static void clear_region(struct ruiner *ruiner)
{
    if (ruiner->words.count == 0)
        return;
    struct box word =
        box_of(puzzle_of(ruiner),
               ruiner->words.items[random_below(ruiner->random, (uint32_t)ruiner->words.count)]);
    int32_t height = between(ruiner, 1, LARGEST_REGION), width = between(ruiner, 1, LARGEST_REGION);
    int32_t top = between(ruiner, word.top - height + 1, word.bottom),
            left = between(ruiner, word.left - width + 1, word.right);
    clear_box(ruiner, (struct box){top, left, top + height - 1, left + width - 1}, 0);
}

/* Two words that cross on a valuable letter, somewhere on the sheet. */
static bool choose_crossing(struct ruiner *ruiner, struct placement pair[2])
{
    const struct sheet *sheet = ruiner->sheet;
    int64_t ticket =
        (int64_t)(random_fraction(ruiner->random) * (double)ARRAY_LAST(ruiner->weights));
    uint32_t letter = 0;
    while (letter + 1 < ruiner->weights.count && ruiner->weights.items[letter] <= ticket)
        letter++;
    struct occurrences found = lexicon_find(sheet->lexicon, letter, 0);
    uint32_t count = (uint32_t)(found.end - found.start);
    if (count < 2)
        return false;
    struct occurrence across = found.start[random_below(ruiner->random, count)];
    struct occurrence down = found.start[random_below(ruiner->random, count)];
    if (across.word == down.word || ruiner->is_given[across.word] || ruiner->is_given[down.word] ||
        across.before + across.after >= sheet->width || down.before + down.after >= sheet->height)
        return false;
    int32_t row = between(ruiner, down.before, sheet->height - 1 - down.after);
    int32_t column = between(ruiner, across.before, sheet->width - 1 - across.after);
    pair[0] = (struct placement){across.word, row, column - across.before, false};
    pair[1] = (struct placement){down.word, row - down.before, column, true};
    return true;
}

static bool is_near_given(const struct ruiner *ruiner, struct placement word)
{
    for (const struct placement *old = ruiner->words.items;
         old < ruiner->words.items + ruiner->words.count; old++)
        if (ruiner->is_given[old->word] &&
            box_gap(box_of(puzzle_of(ruiner), word), box_of(puzzle_of(ruiner), *old)) <= 1)
            return true;
    return false;
}

/* Puts a crossing in, and takes away what is in its way. */
static bool plant(struct ruiner *ruiner)
{
    struct placement pair[2];
    for (int tries = 0; tries < PLANTING_TRIES; tries++) {
        if (!choose_crossing(ruiner, pair) || is_near_given(ruiner, pair[0]) ||
            is_near_given(ruiner, pair[1]))
            continue;
        for (int i = 0; i < 2; i++)
            clear_box(ruiner, box_of(puzzle_of(ruiner), pair[i]), 1);
        for (size_t i = ruiner->words.count; i-- > 0;)
            if (ruiner->words.items[i].word == pair[0].word ||
                ruiner->words.items[i].word == pair[1].word)
                remove_word(ruiner, i);
        for (int i = 0; i < 2; i++)
            ARRAY_PUSH(ruiner->scope, ruiner->words, pair[i]);
        return true;
    }
    return false;
}

static void plant_one_word(struct ruiner *ruiner)
{
    const struct sheet *sheet = ruiner->sheet;
    for (;;) {
        uint32_t word = random_below(ruiner->random, sheet->lexicon->word_count);
        int32_t length = sheet->lexicon->words[word].length;
        bool down = chance(ruiner, 0.5);
        scope_tick(ruiner->scope, 10);
        if (length == 0 || length > (down ? sheet->height : sheet->width))
            continue;
        int32_t row = between(ruiner, 0, sheet->height - (down ? length : 1));
        ARRAY_PUSH(ruiner->scope, ruiner->words,
                   (struct placement){
                       word, row, between(ruiner, 0, sheet->width - (down ? 1 : length)), down});
        return;
    }
}

/* Lays the words that are left. Returns one that is part of a fragment, or NO_ID; and then `parent`
 * has the groups. */
static uint32_t lay_all(struct ruiner *ruiner, int64_t *scores)
{
    struct sheet *sheet = ruiner->sheet;
    sheet_clear(sheet);
    for (uint32_t i = 0; i < ruiner->words.count; i++) {
        struct placement word = ruiner->words.items[i];
        int32_t start = sheet_index(sheet, word.row, word.column),
                step = sheet_step(sheet, word.down);
        ruiner->parent[i] = i;
        for (int32_t j = 0; j < sheet->lexicon->words[word.word].length; j++) {
            if (sheet->cells[start + j * step] & CELL_LETTER)
                union_find_join(ruiner->parent, i, ruiner->owners[start + j * step]);
            ruiner->owners[start + j * step] = i;
        }
        scores[i] = sheet_lay(sheet, word.word, start, word.down).score;
    }
    scope_tick(ruiner->scope, 50 * ruiner->words.count);
    uint32_t count = (uint32_t)ruiner->words.count, offset = random_below(ruiner->random, count);
    for (uint32_t i = 0; i < count; i++) {
        struct placement word = ruiner->words.items[(i + offset) % count];
        int32_t start = sheet_index(sheet, word.row, word.column),
                step = sheet_step(sheet, word.down);
        for (int32_t j = 0;
             !ruiner->is_given[word.word] && j < sheet->lexicon->words[word.word].length; j++)
            if (sheet_is_fragment(sheet, start + j * step, !word.down))
                return (i + offset) % count;
    }
    return NO_ID;
}

/* Makes an island of the group with this root. */
static void add_island(struct ruiner *ruiner, uint32_t root, const int64_t *scores)
{
    struct beam_start *start = &ruiner->start;
    struct island *island = &start->islands[start->island_count];
    *island = (struct island){{island->words.items, 0, island->words.capacity}};
    for (uint32_t i = root; i < ruiner->words.count; i++) {
        if (union_find_root(ruiner->parent, i) != root)
            continue;
        ARRAY_PUSH(ruiner->scope, island->words, ruiner->words.items[i]);
        island->score += scores[i];
        island->required |= ruiner->is_given[ruiner->words.items[i].word];
    }
    bool worthwhile = island->required || puzzle_of(ruiner)->groups > 1 ||
                      start->island_count == 0 ||
                      (island->words.count > 1 && chance(ruiner, ISLAND_CHANCE));
    if (!worthwhile)
        return;
    const struct island *mainland = start->islands;
    if (island->required > mainland->required ||
        (island->required == mainland->required && island->score > mainland->score)) {
        struct island kept = *island;
        *island = start->islands[0];
        start->islands[0] = kept;
        if (island->words.count == 1 && !island->required && puzzle_of(ruiner)->groups == 1)
            return;
    }
    start->island_count++;
}

static void settle(struct ruiner *ruiner)
{
    if (ruiner->words.count == 0 && !plant(ruiner))
        plant_one_word(ruiner);
    int64_t *scores = NEW(ruiner->scope, int64_t, ruiner->words.count);
    for (uint32_t broken; (broken = lay_all(ruiner, scores)) != NO_ID;)
        remove_word(ruiner, broken);
    ruiner->start.island_count = 0;
    /* Groups with given words go first, so that they are never the ones that find no place. */
    for (int given = 1; given >= 0; given--) {
        for (uint32_t i = 0; i < ruiner->words.count && ruiner->start.island_count <= MAX_ISLANDS;
             i++) {
            uint32_t root = union_find_root(ruiner->parent, i);
            if (scores[root] >= 0 && (!given || ruiner->is_given[ruiner->words.items[i].word])) {
                add_island(ruiner, root, scores);
                scores[root] = -1;
            }
        }
    }
    scope_free(ruiner->scope, scores);
}

static void begin(struct ruiner *ruiner, placement_array grid)
{
    ARRAY_RESERVE(ruiner->scope, ruiner->words, grid.count);
    if (grid.count)
        memcpy(ruiner->words.items, grid.items, grid.count * sizeof *grid.items);
    ruiner->words.count = grid.count;
    ruiner->removed.count = 0;
}

void ruin_nothing(struct ruiner *ruiner, placement_array grid)
{
    begin(ruiner, grid);
    if (grid.count && !ruiner->pinned) {
        struct box box = box_around(puzzle_of(ruiner), grid);
        int32_t rows = between(ruiner, -box.top, ruiner->sheet->height - 1 - box.bottom);
        int32_t columns = between(ruiner, -box.left, ruiner->sheet->width - 1 - box.right);
        for (size_t i = 0; i < grid.count; i++)
            ruiner->words.items[i] = shifted(grid.items[i], rows, columns);
    }
    settle(ruiner);
}

void ruin(struct ruiner *ruiner, placement_array grid)
{
    begin(ruiner, grid);
    if (!ruiner->pinned && chance(ruiner, SHIFT_CHANCE))
        shift(ruiner);
    if (chance(ruiner, PLANT_CHANCE))
        plant(ruiner);

    else
        clear_region(ruiner);
    if (chance(ruiner, SECOND_REGION_CHANCE))
        clear_region(ruiner);
    settle(ruiner);
}
