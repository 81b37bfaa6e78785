#include "puzzles/crozzle/solver/work_grid.h"

#include <string.h>

struct sheet sheet_make(struct scope *scope, const struct lexicon *lexicon, int32_t height,
                        int32_t width)
{
    uint64_t count = ((uint64_t)height + 2) * ((uint64_t)width + 1) + 1;
    if (count > INT32_MAX / 2)
        scope_stop(scope, FAILURE_MEMORY);
    /* One border cell ends a row and starts the next. */
    struct sheet sheet = {scope,
                          lexicon,
                          height,
                          width,
                          width + 1,
                          (size_t)count,
                          NEW(scope, cell, count),
                          NEW(scope, uint64_t, bits_words(lexicon->word_count))};
    sheet_clear(&sheet);
    return sheet;
}

void sheet_clear(struct sheet *sheet)
{
    scope_tick(sheet->scope, sheet->cell_count / 4);
    for (size_t i = 0; i < sheet->cell_count; i++)
        sheet->cells[i] = CELL_BLOCKED;
    for (int32_t row = 0; row < sheet->height; row++)
        memset(sheet->cells + sheet_index(sheet, row, 0), 0, (size_t)sheet->width * sizeof(cell));
    bits_clear(sheet->used, bits_words(sheet->lexicon->word_count));
    sheet->changes.count = 0;
}

static int32_t count_room(const struct sheet *sheet, int32_t at, int32_t step)
{
    int32_t room = 0;
    while (room < sheet->lexicon->longest && !(sheet->cells[at += step] & CELL_BLOCKED))
        room++;
    return room;
}

struct openings sheet_openings(const struct sheet *sheet, int32_t at, bool down)
{
    int32_t step = sheet_step(sheet, down);
    if (sheet->cells[at - step] & CELL_LETTER)
        at -= step;
    return (struct openings){lexicon_find(sheet->lexicon, sheet->cells[at] & CELL_LETTER,
                                          sheet->cells[at + step] & CELL_LETTER),
                             at, count_room(sheet, at, -step), count_room(sheet, at, step)};
}

bool sheet_has_room(const struct sheet *sheet, struct placement placement)
{
    struct word word = sheet->lexicon->words[placement.word];
    struct box box = box_of(sheet->lexicon->puzzle, placement);
    if (box.top < 0 || box.left < 0 || box.bottom >= sheet->height || box.right >= sheet->width ||
        word.length == 0 || bits_has(sheet->used, placement.word))
        return false;
    int32_t step = sheet_step(sheet, placement.down);
    const cell *next = sheet->cells + sheet_index(sheet, placement.row, placement.column);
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

struct laid sheet_lay(struct sheet *sheet, uint32_t word, int32_t start, bool down)
{
    struct laid laid = sheet_measure(sheet, word, start, down);
    struct word spelling = sheet->lexicon->words[word];
    int32_t step = sheet_step(sheet, down), side = sheet_step(sheet, !down), at = start;
    ARRAY_RESERVE(sheet->scope, sheet->changes,
                  sheet->changes.count + 3 * (size_t)spelling.length + 2);
    struct change *log = add_bits(sheet->cells, sheet->changes.items + sheet->changes.count,
                                  at - step, CELL_BLOCKED);
    for (int32_t i = 0; i < spelling.length; i++, at += step) {
        log = add_bits(sheet->cells, log, at, spelling.letters[i] | cell_in_word(down));
        log = add_bits(sheet->cells, log, at - side, CELL_BESIDE);
        log = add_bits(sheet->cells, log, at + side, CELL_BESIDE);
    }
    sheet->changes.count =
        (size_t)(add_bits(sheet->cells, log, at, CELL_BLOCKED) - sheet->changes.items);
    bits_add(sheet->used, word);
    return laid;
}

void sheet_close(struct sheet *sheet, int32_t at, bool down)
{
    int32_t step = sheet_step(sheet, down);
    ARRAY_RESERVE(sheet->scope, sheet->changes, sheet->changes.count + 2);
    add_bits(sheet->cells,
             add_bits(sheet->cells, sheet->changes.items + sheet->changes.count, at - step,
                      CELL_BLOCKED),
             at + step, CELL_BLOCKED);
    sheet->changes.count += 2;
}

void sheet_undo(struct sheet *sheet, size_t count, uint32_t word)
{
    for (size_t i = sheet->changes.count; i-- > count;)
        sheet->cells[sheet->changes.items[i].at] = sheet->changes.items[i].before;
    sheet->changes.count = count;
    if (word != NO_ID)
        bits_remove(sheet->used, word);
}
