/* Finds extensions by depth-first search. It lays a word through a letter of the grid, finds the
 * first fragment that this makes, tries each word that could cover that fragment, and so on. An
 * extension is emitted only when no fragment is left, so laying it always gives a legal grid.
 *
 * The search is cut off at MAX_EXTENSION_WORDS words and TRIES_PER_LETTER tries, and long lists are
 * sampled. It can therefore miss extensions, and serves only the heuristic search. The method is
 * particular to this problem. */
#include "puzzles/crozzle/solver/heuristic/extensions.h"

#include <assert.h>
#include <stdlib.h>

enum {
    MAX_SAMPLE = 300, /* of the occurrences of one letter */
    MAX_REPAIR_SAMPLE = 40,
    TRIES_PER_LETTER = 600,
};

struct part part_make(const struct work_grid *window, uint32_t word, int32_t start, bool down)
{
    struct placement placement = work_grid_placement(window, word, start, down);
    int32_t last = window->lexicon->words[word].length - 1;
    return (struct part){{placement.row, placement.column, placement.row + (down ? last : 0),
                          placement.column + (down ? 0 : last)},
                         word,
                         down ? -start : start};
}

ALWAYS_INLINE uint32_t islands_crossed(const struct extender *extender, struct part part)
{
    const struct work_grid *window = extender->window;
    int32_t start = abs(part.start), step = work_grid_step(window, part.start < 0);
    uint32_t islands = 0;
    for (int32_t i = 0; extender->islands && i < window->lexicon->words[part.word].length; i++)
        islands |= extender->islands[start + i * step];
    return islands;
}

/* Records the first `count` open words as an extension, unless one of them is banned. */
static void emit(struct extender *extender, uint32_t count, float gain)
{
    assert(count > 0 && count <= MAX_EXTENSION_WORDS);
    const struct work_grid *window = extender->window;
    struct extension extension = {
        .gain = gain, .part_count = count, .second = (uint32_t)extender->parts.count};
    ARRAY_RESERVE(window->scope, extender->parts, extender->parts.count + count);
    for (uint32_t i = 0; i < count; i++) {
        struct part part = extender->open[i];
        uint64_t hash = part_hash(part.word, part.start);
        if (hash == extender->banned)
            return;
        extension.hash ^= hash;
        extension.islands |= islands_crossed(extender, part);
        *(i ? &extender->parts.items[extension.second + i - 1] : &extension.first) =
            part_make(window, part.word, abs(part.start), part.start < 0);
    }
    extender->parts.count += count - 1;
    ARRAY_PUSH(window->scope, extender->extensions, extension);
}

/* The first fragment on the open words, as a cell and the direction in which it runs; or 0. */
static int32_t find_fragment(const struct extender *extender, uint32_t count, bool *down)
{
    const struct work_grid *window = extender->window;
    for (uint32_t i = 0; i < count; i++) {
        struct part part = extender->open[i];
        int32_t at = abs(part.start), step = work_grid_step(window, part.start < 0);
        *down = part.start > 0;
        for (int32_t left = window->lexicon->words[part.word].length; left > 0; left--, at += step)
            if (work_grid_is_fragment(window, at, *down))
                return at;
    }
    return 0;
}

static void extend(struct extender *extender, int32_t at, bool down, uint32_t count, float gain);

/* Makes a word that fits the extension's word number `count`, and goes on to cover its fragments.
 * `touches` says whether it makes any. */
ALWAYS_INLINE void take_word(struct extender *extender, uint32_t word, int32_t start, bool down,
                             bool touches, uint32_t count, float gain)
{
    struct work_grid *window = extender->window;
    assert(count < MAX_EXTENSION_WORDS);
    assert(MIN(work_grid_try(window, window->lexicon->words[word], start, down), 1) ==
           (int)touches);
    extender->open[count].word = word;
    extender->open[count].start = down ? -start : start;
    gain += word_gain(extender->prices, window, word, start, down);
    if (!touches && count == 0) {
        emit(extender, 1, gain);
        return;
    }
    if (extender->tries_left-- <= 0)
        return;
    size_t mark = window->changes.count;
    work_grid_lay(window, word, start, down);
    bool fragment_down = false;
    int32_t fragment = find_fragment(extender, count + 1, &fragment_down);
    if (!fragment)
        emit(extender, count + 1, gain);
    else if (count + 1 < MAX_EXTENSION_WORDS)
        extend(extender, fragment, fragment_down, count + 1, gain);
    work_grid_undo(window, mark, word);
}

static void extend_by_sampling(struct extender *extender, int32_t at, bool down, uint32_t count,
                               float gain)
{
    struct work_grid *window = extender->window;
    struct openings openings = work_grid_openings(window, at, down);
    size_t size = (size_t)(openings.list.end - openings.list.start),
           most = count ? MAX_REPAIR_SAMPLE : MAX_SAMPLE;
    if (size > most) {
        openings.list.start += random_below(extender->random, (uint32_t)(size - most + 1));
        openings.list.end = openings.list.start + most;
    }
    scope_tick(window->scope, 20 + 5 * MIN(size, most));
    for (const struct occurrence *next = openings.list.start; next < openings.list.end; next++) {
        if (next->before > openings.before || next->after > openings.after ||
            bits_has(window->used, next->word))
            continue;
        int32_t start = openings.at - next->before * work_grid_step(window, down);
        int fragments = work_grid_try(window, window->lexicon->words[next->word], start, down);
        if (fragments >= 0 && count + 1 + (uint32_t)fragments <= MAX_EXTENSION_WORDS)
            take_word(extender, next->word, start, down, fragments > 0, count, gain);
    }
}

/* Whether some unused word could pass through an empty cell, if it had this letter. */
ALWAYS_INLINE bool could_cross(const struct extender *extender, uint32_t letter, int32_t at,
                               bool down)
{
    assert(!(extender->window->cells[at] & CELL_LETTER));
    const struct fit_bitsets *bitsets = extender->fit_bitsets;
    uint64_t touching;
    for (const struct fit_bitset *bitset = bitsets->items + bitsets->first[letter];
         bitset < bitsets->items + bitsets->first[letter + 1]; bitset++)
        for (uint64_t left = fit_bitset_test(bitset, extender->window, at, down, &touching); left;
             left &= left - 1)
            if (!bits_has(extender->window->used, bitset->occurrences[__builtin_ctzll(left)].word))
                return true;
    return false;
}

/* Whether each fragment that the word would make has some word that could cover it. Most have none,
 * and this finds that out without laying the word. */
static bool could_repair(const struct extender *extender, struct word word, int32_t at, bool down,
                         uint32_t words_left)
{
    const cell *cells = extender->window->cells;
    int32_t step = work_grid_step(extender->window, down),
            side = work_grid_step(extender->window, !down);
    for (int32_t i = 0; i < word.length; i++, at += step)
        if (!(cells[at] & CELL_LETTER) && ((cells[at - side] | cells[at + side]) & CELL_LETTER) &&
            (words_left-- == 0 || !could_cross(extender, word.letters[i], at, !down)))
            return false;
    return true;
}

/* Tries each of a bitset's occurrences that fit through a letter. */
static void take_fitting(struct extender *extender, const struct fit_bitset *bitset,
                         uint64_t fitting, uint64_t touching, int32_t at, bool down, uint32_t count,
                         float gain)
{
    const struct work_grid *window = extender->window;
    for (; fitting; fitting &= fitting - 1) {
        struct occurrence next = bitset->occurrences[__builtin_ctzll(fitting)];
        int32_t start = at - next.before * work_grid_step(window, down);
        bool touches = touching & fitting & -fitting;
        if (!bits_has(window->used, next.word) &&
            (!touches || could_repair(extender, window->lexicon->words[next.word], start, down,
                                      MAX_EXTENSION_WORDS - 1 - count)))
            take_word(extender, next.word, start, down, touches, count, gain);
    }
}

/* Tries the words that could pass through a letter. */
static void extend(struct extender *extender, int32_t at, bool down, uint32_t count, float gain)
{
    const struct fit_bitsets *bitsets = extender->fit_bitsets;
    const struct work_grid *window = extender->window;
    if (!bitsets) {
        extend_by_sampling(extender, at, down, count, gain);
        return;
    }
    uint32_t letter = window->cells[at] & CELL_LETTER;
    assert(letter != 0 && !(window->cells[at] & cell_in_word(down)));
    for (const struct fit_bitset *bitset = bitsets->items + bitsets->first[letter];
         bitset < bitsets->items + bitsets->first[letter + 1]; bitset++) {
        uint64_t touching, fitting = fit_bitset_test(bitset, window, at, down, &touching);
        scope_tick(window->scope, 100);
        take_fitting(extender, bitset, fitting, touching, at, down, count, gain);
    }
}

/* Sets arm[n] to the gain from the n cells on one side of a letter, and from ending there, for as
 * far as any of the occurrences reaches. */
ALWAYS_INLINE void price_arm(const struct prices *prices, const cell *at, int32_t step,
                             int32_t side, const uint64_t *covering, uint64_t occurrences,
                             float *arm)
{
    float gain = 0;
    for (at += step; *covering & occurrences; at += step, covering++) {
        *arm++ = gain - end_price(prices, at);
        gain += cell_gain(prices, at, side);
    }
    *arm = gain - end_price(prices, at);
}

/* Emits words that make no fragment. Most extensions are such words. They all lie on one line, so
 * its cells are priced once for them all. `letter` is the box of the cell that they cross. */
ALWAYS_INLINE void emit_lone_words(struct extender *extender, const struct fit_bitset *bitset,
                                   uint64_t lone, struct box letter, int32_t at, bool down)
{
    const struct work_grid *window = extender->window;
    const struct prices *prices = extender->prices;
    const cell *crossing = window->cells + at;
    int32_t step = work_grid_step(window, down), side = work_grid_step(window, !down);
    ARRAY_RESERVE(window->scope, extender->arms, 2 * (size_t)bitset->reach + 2);
    ARRAY_RESERVE(window->scope, extender->extensions, extender->extensions.count + 64);
    float *before = extender->arms.items, *after = before + bitset->reach + 1;
    float middle = cell_gain(prices, crossing, side);
    price_arm(prices, crossing, -step, side, bitset->covering, lone, before);
    price_arm(prices, crossing, step, side, bitset->covering + bitset->reach + 1, lone, after);
    struct extension *end = extender->extensions.items + extender->extensions.count;
    for (; lone; lone &= lone - 1) {
        struct occurrence next = bitset->occurrences[__builtin_ctzll(lone)];
        int32_t start = at - next.before * step;
        struct part part = {letter, next.word, down ? -start : start};
        if (down) {
            part.box.top -= next.before;
            part.box.bottom += next.after;
        } else {
            part.box.left -= next.before;
            part.box.right += next.after;
        }
        uint64_t hash = part_hash(part.word, part.start);
        float gain = prices->words[next.word] + before[next.before] + middle + after[next.after];
        *end = (struct extension){part, hash, gain, islands_crossed(extender, part), 1};
        end += !bits_has(window->used, next.word) & (hash != extender->banned);
    }
    extender->extensions.count = (size_t)(end - extender->extensions.items);
}

ALWAYS_INLINE void cross_letter(struct extender *extender, struct box letter, int32_t at, bool down)
{
    const struct fit_bitsets *bitsets = extender->fit_bitsets;
    const uint32_t *first = bitsets->first + (extender->window->cells[at] & CELL_LETTER);
    for (const struct fit_bitset *bitset = bitsets->items + first[0];
         bitset < bitsets->items + first[1]; bitset++) {
        uint64_t touching, fitting = fit_bitset_test(bitset, extender->window, at, down, &touching);
        scope_tick(extender->window->scope, 100);
        if (fitting & ~touching)
            emit_lone_words(extender, bitset, fitting & ~touching, letter, at, down);
        if (fitting & touching)
            take_fitting(extender, bitset, fitting & touching, touching, at, down, 0, 0);
    }
}

FOR_EACH_PROCESSOR void grow_from(struct extender *extender, struct part part)
{
    assert(bits_has(extender->window->used, part.word));
    const struct work_grid *window = extender->window;
    bool down = part.start > 0;
    int32_t at = abs(part.start), step = work_grid_step(window, !down);
    for (int32_t i = 0; i < window->lexicon->words[part.word].length; i++, at += step) {
        int32_t row = part.box.top + (down ? 0 : i), column = part.box.left + (down ? i : 0);
        extender->tries_left = TRIES_PER_LETTER;
        if (window->cells[at] & cell_in_word(down))
            continue;
        if (extender->fit_bitsets)
            cross_letter(extender, (struct box){row, column, row, column}, at, down);
        else
            extend(extender, at, down, 0, 0);
    }
}
