/* Each cell is one 16-bit word that holds its letter and its flags. Laying a word only sets bits,
 * and it logs the old value of each cell that it touches. Undoing replays that log backwards, like
 * the trail of a constraint solver, so words must be taken back in the reverse of the order in
 * which they were laid.
 *
 * The border is blocked, so a scan along a line stops there without a test of its index. The layout
 * is particular to this problem. */
#include "puzzles/crozzle/solver/work_grid.h"

#include <assert.h>
#include <string.h>

struct work_grid work_grid_make(struct scope *scope, const struct lexicon *lexicon, int32_t height,
                                int32_t width)
{
    assert(height > 0 && width > 0);
    uint64_t count = ((uint64_t)height + 2) * ((uint64_t)width + 1) + 1;
    if (count > INT32_MAX / 2)
        scope_stop(scope, FAILURE_MEMORY);
    /* One border cell ends a row and starts the next. */
    struct work_grid window = {scope,
                               lexicon,
                               height,
                               width,
                               width + 1,
                               (size_t)count,
                               NEW(scope, cell, count),
                               NEW(scope, uint64_t, bits_words(lexicon->word_count))};
    work_grid_clear(&window);
    return window;
}

void work_grid_clear(struct work_grid *window)
{
    scope_tick(window->scope, window->cell_count / 4);
    for (size_t i = 0; i < window->cell_count; i++)
        window->cells[i] = CELL_BLOCKED;
    for (int32_t row = 0; row < window->height; row++)
        memset(window->cells + work_grid_index(window, row, 0), 0,
               (size_t)window->width * sizeof(cell));
    bits_clear(window->used, bits_words(window->lexicon->word_count));
    window->changes.count = 0;
}

/* The cells past `at` before the first blocked one, counted only as far as the longest word. */
static int32_t count_room(const struct work_grid *window, int32_t at, int32_t step)
{
    int32_t room = 0;
    while (room < window->lexicon->longest && !(window->cells[at += step] & CELL_BLOCKED))
        room++;
    return room;
}

struct openings work_grid_openings(const struct work_grid *window, int32_t at, bool down)
{
    assert(window->cells[at] & CELL_LETTER);
    assert(!(window->cells[at] & cell_in_word(down)));
    int32_t step = work_grid_step(window, down);
    if (window->cells[at - step] & CELL_LETTER)
        at -= step;
    return (struct openings){lexicon_find(window->lexicon, window->cells[at] & CELL_LETTER,
                                          window->cells[at + step] & CELL_LETTER),
                             at, count_room(window, at, -step), count_room(window, at, step)};
}

bool work_grid_has_room(const struct work_grid *window, struct placement placement)
{
    struct word word = window->lexicon->words[placement.word];
    struct box box = box_of(window->lexicon->puzzle, placement);
    if (box.top < 0 || box.left < 0 || box.bottom >= window->height || box.right >= window->width ||
        word.length == 0 || bits_has(window->used, placement.word))
        return false;
    int32_t step = work_grid_step(window, placement.down);
    const cell *next = window->cells + work_grid_index(window, placement.row, placement.column);
    if ((next[-step] | next[word.length * step]) & CELL_LETTER)
        return false;
    for (int32_t i = 0; i < word.length; i++, next += step)
        if ((*next & (CELL_BLOCKED | cell_in_word(placement.down))) ||
            ((*next & CELL_LETTER) && (*next & CELL_LETTER) != word.letters[i]))
            return false;
    return true;
}

ALWAYS_INLINE struct change *add_bits(cell *cells, struct change *log, int32_t at, unsigned bits)
{
    *log = (struct change){at, cells[at]};
    cells[at] |= (cell)bits;
    return log + 1;
}

int64_t work_grid_lay(struct work_grid *window, uint32_t word, int32_t start, bool down)
{
    assert(work_grid_has_room(window, work_grid_placement(window, word, start, down)));
    const struct crozzle *puzzle = window->lexicon->puzzle;
    int64_t score = puzzle->points;
    struct word spelling = window->lexicon->words[word];
    int32_t step = work_grid_step(window, down), side = work_grid_step(window, !down), at = start;
    ARRAY_RESERVE(window->scope, window->changes,
                  window->changes.count + 3 * (size_t)spelling.length + 2);
    struct change *log = add_bits(window->cells, window->changes.items + window->changes.count,
                                  at - step, CELL_BLOCKED);
    for (int32_t i = 0; i < spelling.length; i++, at += step) {
        score += puzzle->letters[window->cells[at] & CELL_LETTER].value;
        log = add_bits(window->cells, log, at, spelling.letters[i] | cell_in_word(down));
        log = add_bits(window->cells, log, at - side, CELL_BESIDE);
        log = add_bits(window->cells, log, at + side, CELL_BESIDE);
    }
    window->changes.count =
        (size_t)(add_bits(window->cells, log, at, CELL_BLOCKED) - window->changes.items);
    assert(window->changes.count <= window->changes.capacity);
    bits_add(window->used, word);
    return score;
}

void work_grid_close(struct work_grid *window, int32_t at, bool down)
{
    assert(!(window->cells[at] & cell_in_word(down)));
    assert(!work_grid_is_fragment(window, at, down));
    int32_t step = work_grid_step(window, down);
    ARRAY_RESERVE(window->scope, window->changes, window->changes.count + 2);
    add_bits(window->cells,
             add_bits(window->cells, window->changes.items + window->changes.count, at - step,
                      CELL_BLOCKED),
             at + step, CELL_BLOCKED);
    window->changes.count += 2;
}

void work_grid_undo(struct work_grid *window, size_t count, uint32_t word)
{
    assert(count < window->changes.count);
    assert(word == NO_ID || bits_has(window->used, word));
    for (size_t i = window->changes.count; i-- > count;)
        window->cells[window->changes.items[i].at] = window->changes.items[i].before;
    window->changes.count = count;
    if (word != NO_ID)
        bits_remove(window->used, word);
}
