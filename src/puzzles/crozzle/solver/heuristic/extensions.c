#include "puzzles/crozzle/solver/heuristic/extensions.h"

#include <stdlib.h>

enum {
    MAX_SAMPLE = 300, /* of the occurrences of one letter */
    MAX_REPAIR_SAMPLE = 40,
    TRIES_PER_LETTER = 600,
};

struct part part_make(const struct sheet *sheet, uint32_t word, int32_t start, bool down)
{
    struct placement placement = sheet_placement(sheet, word, start, down);
    int32_t last = sheet->lexicon->words[word].length - 1;
    return (struct part){{placement.row, placement.column, placement.row + (down ? last : 0),
                          placement.column + (down ? 0 : last)},
                         word,
                         down ? -start : start};
}

static void emit(struct grower *grower, uint32_t count, float gain)
{
    const struct sheet *sheet = grower->sheet;
    struct growth growth = {0, gain, (uint32_t)grower->parts.count, count};
    ARRAY_RESERVE(sheet->scope, grower->parts, grower->parts.count + count);
    for (uint32_t i = 0; i < count; i++) {
        struct part part = grower->open[i];
        int32_t start = abs(part.start), step = sheet_step(sheet, part.start < 0);
        uint64_t hash = part_hash(part.word, part.start);
        if (hash == grower->banned)
            return;
        growth.hash ^= hash;
        for (int32_t j = 0; grower->islands && j < sheet->lexicon->words[part.word].length; j++)
            growth.islands |= grower->islands[start + j * step];
        grower->parts.items[growth.first_part + i] =
            part_make(sheet, part.word, start, part.start < 0);
    }
    grower->parts.count += count;
    ARRAY_PUSH(sheet->scope, grower->growths, growth);
}

/* The first fragment on the open words, as a cell and the direction in which it runs; or 0. */
static int32_t find_fragment(const struct grower *grower, uint32_t count, bool *down)
{
    const struct sheet *sheet = grower->sheet;
    for (uint32_t i = 0; i < count; i++) {
        struct part part = grower->open[i];
        int32_t at = abs(part.start), step = sheet_step(sheet, part.start < 0);
        *down = part.start > 0;
        for (int32_t left = sheet->lexicon->words[part.word].length; left > 0; left--, at += step)
            if (sheet_is_fragment(sheet, at, *down))
                return at;
    }
    return 0;
}

static void extend(struct grower *grower, int32_t at, bool down, uint32_t count, float gain);

/* Takes a word that fits as the growth's word number `count`, and goes on to its fragments. */
ALWAYS_INLINE void take_word(struct grower *grower, uint32_t word, int32_t start, bool down,
                             bool touches, uint32_t count, float gain)
{
    struct sheet *sheet = grower->sheet;
    grower->open[count].word = word;
    grower->open[count].start = down ? -start : start;
    if (count == 0 && !touches) {
        emit(grower, 1, promise_of(&grower->prices, sheet_measure(sheet, word, start, down), word));
        return;
    }
    if (grower->tries_left-- <= 0)
        return;
    size_t mark = sheet->changes.count;
    gain += promise_of(&grower->prices, sheet_lay(sheet, word, start, down), word);
    bool fragment_down = false;
    int32_t fragment = find_fragment(grower, count + 1, &fragment_down);
    if (!fragment)
        emit(grower, count + 1, gain);
    else if (count + 1 < MAX_GROWTH_WORDS)
        extend(grower, fragment, fragment_down, count + 1, gain);
    sheet_undo(sheet, mark, word);
}

static void extend_by_sampling(struct grower *grower, int32_t at, bool down, uint32_t count,
                               float gain)
{
    struct sheet *sheet = grower->sheet;
    struct openings openings = sheet_openings(sheet, at, down);
    size_t size = (size_t)(openings.list.end - openings.list.start),
           most = count ? MAX_REPAIR_SAMPLE : MAX_SAMPLE;
    if (size > most) {
        openings.list.start += random_below(grower->random, (uint32_t)(size - most + 1));
        openings.list.end = openings.list.start + most;
    }
    scope_tick(sheet->scope, 20 + 5 * MIN(size, most));
    for (const struct occurrence *next = openings.list.start; next < openings.list.end; next++) {
        if (next->before > openings.before || next->after > openings.after ||
            bits_has(sheet->used, next->word))
            continue;
        int32_t start = openings.at - next->before * sheet_step(sheet, down);
        int fragments = sheet_try(sheet, sheet->lexicon->words[next->word], start, down);
        if (fragments >= 0 && count + 1 + (uint32_t)fragments <= MAX_GROWTH_WORDS)
            take_word(grower, next->word, start, down, fragments > 0, count, gain);
    }
}

/* Whether some unused word could pass through an empty cell, if it had this letter. */
ALWAYS_INLINE bool could_cross(const struct grower *grower, uint32_t letter, int32_t at, bool down)
{
    const struct stencils *stencils = grower->stencils;
    uint64_t touching;
    for (const struct stencil *stencil = stencils->items + stencils->first[letter];
         stencil < stencils->items + stencils->first[letter + 1]; stencil++)
        for (uint64_t left = stencil_fit(stencil, grower->sheet, at, down, &touching); left;
             left &= left - 1)
            if (!bits_has(grower->sheet->used, stencil->occurrences[__builtin_ctzll(left)].word))
                return true;
    return false;
}

/* Most fragments are dead ends, and this finds out without laying the word. */
static bool could_repair(const struct grower *grower, struct word word, int32_t at, bool down,
                         uint32_t words_left)
{
    const cell *cells = grower->sheet->cells;
    int32_t step = sheet_step(grower->sheet, down), side = sheet_step(grower->sheet, !down);
    for (int32_t i = 0; i < word.length; i++, at += step)
        if (!(cells[at] & CELL_LETTER) && ((cells[at - side] | cells[at + side]) & CELL_LETTER) &&
            (words_left-- == 0 || !could_cross(grower, word.letters[i], at, !down)))
            return false;
    return true;
}

/* Tries the words that could pass through a letter. */
static void extend(struct grower *grower, int32_t at, bool down, uint32_t count, float gain)
{
    const struct stencils *stencils = grower->stencils;
    const struct sheet *sheet = grower->sheet;
    if (!stencils) {
        extend_by_sampling(grower, at, down, count, gain);
        return;
    }
    uint32_t letter = sheet->cells[at] & CELL_LETTER;
    for (const struct stencil *stencil = stencils->items + stencils->first[letter];
         stencil < stencils->items + stencils->first[letter + 1]; stencil++) {
        uint64_t touching;
        scope_tick(sheet->scope, 100);
        for (uint64_t left = stencil_fit(stencil, sheet, at, down, &touching); left;
             left &= left - 1) {
            struct occurrence next = stencil->occurrences[__builtin_ctzll(left)];
            int32_t start = at - next.before * sheet_step(sheet, down);
            bool touches = touching & left & -left;
            if (!bits_has(sheet->used, next.word) &&
                (!touches || could_repair(grower, sheet->lexicon->words[next.word], start, down,
                                          MAX_GROWTH_WORDS - 1 - count)))
                take_word(grower, next.word, start, down, touches, count, gain);
        }
    }
}

FOR_EACH_PROCESSOR void grow_from(struct grower *grower, struct part part)
{
    const struct sheet *sheet = grower->sheet;
    bool down = part.start > 0;
    int32_t at = abs(part.start), step = sheet_step(sheet, !down);
    for (int32_t left = sheet->lexicon->words[part.word].length; left > 0; left--, at += step) {
        grower->tries_left = TRIES_PER_LETTER;
        if (!(sheet->cells[at] & cell_in_word(down)))
            extend(grower, at, down, 0, 0);
    }
}
