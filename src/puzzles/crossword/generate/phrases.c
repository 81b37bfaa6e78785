/* The kinds of phrase that clues are made of. Each takes a row of slots, covers as many of them as
 * its idea can be made to fit, and changes their letters to suit. So the phrase matches those
 * letters. *Decoys* are letters, words and alternatives that the line does not use. They make a
 * clue match other texts too, so that it does not give its line away. */
#include "puzzles/crossword/generate/clues.h"

#include <assert.h>
#include <string.h>

#include "base/containers/bits.h"
#include "puzzles/crossword/layout.h"

enum { MAX_CLASS = 4, MAX_OPTIONS = 4, MAX_PIECE = 3, WORDS_TRIED = 12, FRAGMENTS_TRIED = 6 };

struct writer {
    const struct clue_style *style;
    struct generation *generation;
    struct buffer *out;
    struct phrase phrase;
};

/* ---- Slots ---- */

static bool can_hold(const struct writer *writer, struct slot slot, uint32_t letter)
{
    return slot.letter == letter || (slot.choices & letter_set(writer->style, letter));
}

/* Gives the slot a letter of the set, if it can have one. It mostly keeps the one that it has. */
static bool fit(struct writer *writer, struct slot *slot, uint64_t set)
{
    const struct clue_style *style = writer->style;
    set &= slot->choices;
    if (!set)
        return false;
    if ((set & letter_set(style, slot->letter)) && draw_chance(writer->generation, 60))
        return true;
    slot->letter = draw_letter(style);
    if (set & letter_set(style, slot->letter))
        return true;
    for (uint32_t skipped = draw(writer->generation, 1, bits_count(&set, 1)); skipped > 1;
         skipped--)
        set &= set - 1;
    slot->letter = style->palette.items[bits_next(&set, 1, 0)];
    return true;
}

static uint32_t any_letter(struct writer *writer, struct slot *slot)
{
    fit(writer, slot, UINT64_MAX);
    return slot->letter;
}

/* How many slots in a row could each have a letter of the set. */
static uint32_t reach(const struct slot *slots, uint32_t most, uint64_t set)
{
    uint32_t cells = 0;
    while (cells < most && (slots[cells].choices & set))
        cells++;
    return cells;
}

static uint32_t fit_all(struct writer *writer, struct slot *slots, uint32_t most, uint64_t set)
{
    uint32_t cells = 0;
    while (cells < most && fit(writer, &slots[cells], set))
        cells++;
    return cells;
}

/* Puts the word into the first slots, if they can hold it. */
static bool spell(const struct writer *writer, struct slot *slots, uint32_t most,
                  const struct word *word)
{
    if (word->length > most)
        return false;
    for (uint32_t i = 0; i < word->length; i++)
        if (!can_hold(writer, slots[i], word->letters[i]))
            return false;
    for (uint32_t i = 0; i < word->length; i++)
        slots[i].letter = word->letters[i];
    return true;
}

/* Gives two slots the same letter, if they can have one. */
static bool pair_up(struct writer *writer, struct slot *first, struct slot *second)
{
    if (first->letter != second->letter && fit(writer, first, second->choices))
        second->letter = first->letter;
    return first->letter == second->letter;
}

/* ---- Words ---- */

/* Null if there are none. */
static const struct word *draw_word(const struct writer *writer)
{
    uint32_t count = (uint32_t)writer->style->words.count;
    return count ? &writer->style->words.items[draw(writer->generation, 0, count - 1)] : NULL;
}

/* A few letters from within a word, which read better than random ones. */
static struct word draw_fragment(struct writer *writer, uint32_t length)
{
    const struct word *word = draw_word(writer);
    bool has_room = word && word->length >= length;
    uint32_t start = has_room ? draw(writer->generation, 0, word->length - length) : 0;
    struct word fragment = {.length = length};
    for (uint32_t i = 0; i < length; i++)
        fragment.letters[i] = has_room ? word->letters[start + i] : draw_letter(writer->style);
    return fragment;
}

/* Fills so many slots, with a fragment if one will go in, and returns what they then hold. */
static struct word piece_of(struct writer *writer, struct slot *slots, uint32_t length)
{
    struct word piece = {.length = length};
    for (int tries = 0; length > 1 && tries < FRAGMENTS_TRIED; tries++)
        if (piece = draw_fragment(writer, length), spell(writer, slots, length, &piece))
            return piece;
    for (uint32_t i = 0; i < length; i++)
        piece.letters[i] = any_letter(writer, &slots[i]);
    return piece;
}

static void note_word(struct writer *writer, const struct word *word)
{
    writer->phrase.word = (uint8_t)(word - writer->style->words.items + 1);
}

static const struct word *spell_some_word(struct writer *writer, struct slot *slots, uint32_t most)
{
    for (int tries = 0; tries < 2 * WORDS_TRIED && writer->style->words.count; tries++) {
        const struct word *word = draw_word(writer);
        if (spell(writer, slots, most, word)) {
            note_word(writer, word);
            return word;
        }
    }
    return NULL;
}

/* Of a few words, the one whose letters, or if `negated` the other letters, reach furthest. */
static const struct word *furthest_word(struct writer *writer, const struct slot *slots,
                                        uint32_t most, bool negated)
{
    const struct word *best = NULL;
    uint32_t furthest = 0;
    for (int tries = 0; tries < WORDS_TRIED && writer->style->words.count && furthest < most;
         tries++) {
        const struct word *word = draw_word(writer);
        uint32_t cells = reach(slots, most, negated ? ~word->set : word->set);
        best = cells > furthest ? word : best;
        furthest = MAX(furthest, cells);
    }
    if (best)
        note_word(writer, best);
    return best;
}

/* ---- Writing ---- */

static void add(struct writer *writer, const char *string)
{
    buffer_add_string(writer->out, string);
}

static void add_letter(struct writer *writer, uint32_t letter, bool in_class)
{
    /* Beyond ASCII there are other spaces, which \s would match too. */
    if (letter == ' ' && ARRAY_LAST(writer->style->palette) < 0x80)
        add(writer, "\\s");
    else
        write_letter(writer->out, letter, in_class);
}

static void add_word(struct writer *writer, const struct word *word, bool in_class)
{
    for (uint32_t i = 0; i < word->length; i++)
        add_letter(writer, word->letters[i], in_class);
}

static void add_set(struct writer *writer, uint64_t set)
{
    BITS_FOR_EACH (index, &set, 1)
        add_letter(writer, writer->style->palette.items[index], true);
}

static void open_group(struct writer *writer)
{
    add(writer, "(");
    writer->phrase.groups++;
}

static void add_any_number(struct writer *writer)
{
    add(writer, draw_chance(writer->generation, 50) ? "+" : "*");
}

/* Returns `cells`, which is how often the last item is needed. */
static uint32_t add_repetition(struct writer *writer, uint32_t cells)
{
    if (cells > 1 && cells <= 5 && draw_chance(writer->generation, 12))
        buffer_print(writer->out, "{%u}", cells);
    else if (cells > 1 || draw_chance(writer->generation, 10))
        add_any_number(writer);
    return cells;
}

struct alternatives {
    struct word items[MAX_OPTIONS];
    uint32_t count;
};

static void offer(struct alternatives *list, const struct word *word)
{
    for (uint32_t i = 0; i < list->count; i++)
        if (list->items[i].length == word->length &&
            memcmp(list->items[i].letters, word->letters, word->length * sizeof(uint32_t)) == 0)
            return;
    assert(list->count < MAX_OPTIONS);
    list->items[list->count++] = *word;
}

/* A word, or a near miss: a fragment that may share a letter with the first alternative. */
static void offer_decoy(struct writer *writer, struct alternatives *list, uint32_t word_chance)
{
    const struct word *model = &list->items[0], *word = draw_word(writer);
    if (word && draw_chance(writer->generation, word_chance)) {
        note_word(writer, word);
        offer(list, word);
        return;
    }
    struct word decoy = draw_fragment(writer, MIN(model->length, MAX_PIECE));
    uint32_t shared = draw(writer->generation, 0, 2 * decoy.length);
    if (shared < decoy.length && decoy.length > 1)
        decoy.letters[shared] = model->letters[shared];
    offer(list, &decoy);
}

static bool add_alternatives(struct writer *writer, const struct alternatives *list)
{
    uint32_t order[MAX_OPTIONS] = {0, 1, 2, 3}, longest = 0;
    draw_some(writer->generation, order, list->count, list->count);
    open_group(writer);
    for (uint32_t i = 0; i < list->count; i++) {
        add(writer, i ? "|" : "");
        add_word(writer, &list->items[order[i]], false);
        longest = MAX(longest, list->items[i].length);
    }
    add(writer, ")");
    return list->count > 1 && longest > 1;
}

/* ---- The kinds. Each returns the cells that it covers, or 0 if it does not suit them. ---- */

static uint32_t as_wildcard(struct writer *writer, struct slot *slots, uint32_t most)
{
    (void)slots;
    writer->phrase.stretches = most > 3 || draw_chance(writer->generation, 20 * most);
    if (writer->phrase.stretches)
        add(writer, draw_chance(writer->generation, 80) ? ".*" : ".+");
    else
        buffer_repeat(writer->out, '.', most);
    return most;
}

static uint32_t as_letters(struct writer *writer, struct slot *slots, uint32_t most)
{
    uint32_t length = draw(writer->generation, 1, MIN(most, MAX_PIECE));
    struct word piece = piece_of(writer, slots, length);
    add_word(writer, &piece, false);
    if (length == 1 && draw_chance(writer->generation, 10))
        add(writer, "?");
    return length;
}

static uint32_t as_word(struct writer *writer, struct slot *slots, uint32_t most)
{
    const struct word *word = spell_some_word(writer, slots, most);
    if (word)
        add_word(writer, word, false);
    return word ? word->length : 0;
}

static uint32_t as_run(struct writer *writer, struct slot *slots, uint32_t most)
{
    uint32_t letter = any_letter(writer, slots), cells = 1;
    for (; cells < MIN(most, 4) && can_hold(writer, slots[cells], letter); cells++)
        slots[cells].letter = letter;
    add_letter(writer, letter, false);
    add_any_number(writer);
    return cells;
}

static uint32_t as_choice(struct writer *writer, struct slot *slots, uint32_t most)
{
    struct alternatives list = {0};
    const struct word *word = spell_some_word(writer, slots, most);
    struct word truth =
        word
            ? *word
            : piece_of(writer, slots, draw(writer->generation, MIN(most, 2), MIN(most, MAX_PIECE)));
    offer(&list, &truth);
    for (uint32_t left = draw(writer->generation, 1, 2); left > 0; left--)
        offer_decoy(writer, &list, word ? 90 : 15);
    return add_alternatives(writer, &list) ? truth.length : 0;
}

static uint32_t as_punctuation(struct writer *writer, struct slot *slots, uint32_t most)
{
    uint32_t cells = 0;
    while (cells < most && !is_digit(slots[cells].letter) &&
           !is_ascii_letter(slots[cells].letter) && slots[cells].letter != '_')
        cells++;
    add(writer, "\\W");
    return add_repetition(writer, cells);
}

/* One to three letters that come again after a gap, in the same order or backwards. */
static uint32_t as_echo(struct writer *writer, struct slot *slots, uint32_t most)
{
    if (most < 2)
        return 0;
    uint32_t edge = draw(writer->generation, 1, MIN(most / 2, MAX_PIECE));
    uint32_t gap = draw(writer->generation, 0, most - 2 * edge), cells = 2 * edge + gap;
    bool is_mirror = edge > 1 && draw_chance(writer->generation, 60);
    for (uint32_t i = 0; i < edge; i++)
        if (!pair_up(writer, &slots[i], &slots[is_mirror ? cells - 1 - i : edge + gap + i]))
            return 0;
    for (uint32_t i = 0; i < (is_mirror ? edge : 1); i++) {
        open_group(writer);
        buffer_repeat(writer->out, '.', is_mirror ? 1 : edge);
        add(writer, ")");
    }
    if (gap && gap <= 2 && draw_chance(writer->generation, 70))
        for (uint32_t i = 0; i < gap; i++)
            add_letter(writer, any_letter(writer, &slots[edge + i]), false);
    else if (gap)
        as_wildcard(writer, slots, gap);
    writer->phrase.stretches = false;
    for (uint32_t group = writer->phrase.groups; group > 0; group--)
        buffer_print(writer->out, BACK "%u", group);
    return cells;
}

static uint32_t as_class(struct writer *writer, struct slot *slots, uint32_t most)
{
    const struct clue_style *style = writer->style;
    uint32_t size = draw(writer->generation, 2, MAX_CLASS), cells = 0;
    uint64_t set = 0;
    for (; cells < most && slots[cells].choices; cells++) {
        bool has_room = bits_count(&set, 1) < size;
        if ((!has_room || draw_chance(writer->generation, 70)) && fit(writer, &slots[cells], set))
            continue;
        if (!has_room)
            break;
        set |= letter_set(style, any_letter(writer, &slots[cells]));
    }
    for (uint32_t count = bits_count(&set, 1); count < size; count++)
        set |= letter_set(style, draw_letter(style));
    add(writer, "[");
    add_set(writer, set);
    add(writer, "]");
    size = bits_count(&set, 1);
    return size > 1 && size < style->palette.count ? add_repetition(writer, cells) : 0;
}

/* The class may have one space or sign besides the word. */
static uint32_t as_word_class(struct writer *writer, struct slot *slots, uint32_t most)
{
    const struct word *word = furthest_word(writer, slots, most, false);
    if (!word)
        return 0;
    uint32_t cells = reach(slots, most, word->set);
    uint64_t extra = 0;
    if (cells < most && !is_letter(slots[cells].letter))
        extra = letter_set(writer->style, slots[cells].letter);
    add(writer, "[");
    add_word(writer, word, true);
    add_set(writer, extra);
    add(writer, "]");
    return add_repetition(writer, fit_all(writer, slots, most, word->set | extra));
}

static uint32_t as_exclusion(struct writer *writer, struct slot *slots, uint32_t most)
{
    uint64_t set = 0;
    for (uint32_t left = draw(writer->generation, 1, 3); left > 0; left--)
        set |= letter_set(writer->style, draw_letter(writer->style));
    add(writer, "[^");
    add_set(writer, set);
    add(writer, "]");
    return add_repetition(writer, fit_all(writer, slots, most, ~set));
}

static uint32_t as_word_exclusion(struct writer *writer, struct slot *slots, uint32_t most)
{
    const struct word *word = furthest_word(writer, slots, most, true);
    if (!word)
        return 0;
    add(writer, "[^");
    add_word(writer, word, true);
    add(writer, "]");
    return add_repetition(writer, fit_all(writer, slots, most, ~word->set));
}

/* All that is in the range must be in the palette. */
static uint32_t as_range(struct writer *writer, struct slot *slots, uint32_t most)
{
    const struct clue_style *style = writer->style;
    uint32_t letter = any_letter(writer, slots), span = draw(writer->generation, 2, 9);
    uint32_t low = letter - MIN(letter, draw(writer->generation, 0, span)), high = low + span;
    uint64_t first = letter_set(style, low), last = letter_set(style, high);
    bool is_of_a_kind = is_digit(low) ? is_digit(high)
                                      : is_ascii_letter(low) && is_ascii_letter(high) &&
                                            (low >= 'a') == (high >= 'a');
    if (!is_of_a_kind || !first || first << span != last || !last ||
        span + 1 == style->palette.count)
        return 0;
    buffer_print(writer->out, "[%c-%c]", (char)low, (char)high);
    return add_repetition(writer, fit_all(writer, slots, most, (last - first) | last));
}

static uint32_t as_chain(struct writer *writer, struct slot *slots, uint32_t most)
{
    struct alternatives list = {0};
    uint32_t size = draw(writer->generation, 2, MAX_OPTIONS), cells = 0, pieces = 0;
    for (; cells < most; pieces++) {
        const struct word *used = NULL;
        uint32_t first = draw(writer->generation, 0, MAX_OPTIONS - 1), left = most - cells;
        bool has_room = list.count < size,
             reuses = !has_room || draw_chance(writer->generation, 80);
        for (uint32_t i = 0; reuses && !used && i < list.count; i++)
            if (spell(writer, slots + cells, left, &list.items[(first + i) % list.count]))
                used = &list.items[(first + i) % list.count];
        if (!used && !has_room)
            break;
        if (!used && draw_chance(writer->generation, 15))
            used = spell_some_word(writer, slots + cells, left);
        struct word piece = used ? *used
                                 : piece_of(writer, slots + cells,
                                            draw(writer->generation, 1, MIN(left, MAX_PIECE)));
        offer(&list, &piece);
        cells += piece.length;
    }
    if (list.count < size)
        offer_decoy(writer, &list, 20);
    bool is_chain = add_alternatives(writer, &list) && pieces > 1;
    add_any_number(writer);
    return is_chain ? cells : 0;
}

/* A letter that occurs only within one piece. */
static uint32_t as_guard(struct writer *writer, struct slot *slots, uint32_t most)
{
    if (most < 4)
        return 0;
    uint32_t length = draw(writer->generation, 2, MAX_PIECE), cells = 0, uses = 0;
    struct word piece =
        piece_of(writer, slots + draw(writer->generation, 0, most - length), length);
    uint32_t letter = piece.letters[draw_chance(writer->generation, 50) ? 0 : length - 1];
    uint64_t set = letter_set(writer->style, letter);
    while (cells < most) {
        bool is_piece = spell(writer, slots + cells, most - cells, &piece);
        if (!is_piece && !fit(writer, &slots[cells], ~set))
            break;
        cells += is_piece ? length : 1;
        uses += is_piece;
    }
    open_group(writer);
    add(writer, "[^");
    add_set(writer, set);
    add(writer, "]|");
    add_word(writer, &piece, false);
    add(writer, ")*");
    return set && uses && cells >= 4 ? cells : 0;
}

static uint32_t as_period(struct writer *writer, struct slot *slots, uint32_t most)
{
    uint32_t period = draw(writer->generation, 2, 4), cells = period;
    uint64_t common[4];
    if (most < 2 * period)
        return 0;
    for (uint32_t i = 0; i < period; i++)
        common[i] = slots[i].choices;
    for (bool repeats = true; repeats && cells + period <= MIN(most, 3 * period);
         cells += repeats ? period : 0) {
        for (uint32_t i = 0; i < period; i++)
            repeats &= (common[i] & slots[cells + i].choices) != 0;
        for (uint32_t i = 0; repeats && i < period; i++)
            common[i] &= slots[cells + i].choices;
    }
    if (cells == period)
        return 0;
    for (uint32_t i = 0; i < cells; i++)
        if (i < period)
            fit(writer, &slots[i], common[i]);
        else
            slots[i].letter = slots[i - period].letter;
    open_group(writer);
    buffer_repeat(writer->out, '.', period);
    add(writer, ")" BACK "1");
    add_any_number(writer);
    return cells;
}

static const struct kind {
    uint32_t (*write)(struct writer *writer, struct slot *slots, uint32_t most);
    uint8_t weight, whole_weight; /* how often it is tried for a part of a line, and for all */
    bool refers;
} KINDS[PHRASE_KIND_COUNT] = {
    [PHRASE_WILDCARD] = {as_wildcard, 14, 0},
    [PHRASE_LETTERS] = {as_letters, 12, 0},
    [PHRASE_WORD] = {as_word, 6, 0},
    [PHRASE_RUN] = {as_run, 5, 0},
    [PHRASE_CHOICE] = {as_choice, 7, 1},
    [PHRASE_PUNCTUATION] = {as_punctuation, 2, 0},
    [PHRASE_ECHO] = {as_echo, 8, 2, true},
    [PHRASE_CLASS] = {as_class, 9, 7},
    [PHRASE_WORD_CLASS] = {as_word_class, 12, 14},
    [PHRASE_EXCLUSION] = {as_exclusion, 3, 1},
    [PHRASE_WORD_EXCLUSION] = {as_word_exclusion, 2, 2},
    [PHRASE_RANGE] = {as_range, 2, 1},
    [PHRASE_CHAIN] = {as_chain, 12, 16},
    [PHRASE_GUARD] = {as_guard, 2, 4},
    [PHRASE_PERIOD] = {as_period, 2, 2, true},
};

static enum phrase_kind draw_kind(const struct clue_style *style, bool is_whole)
{
    if (style->vagueness && draw_chance(style->generation, style->vagueness))
        return PHRASE_WILDCARD;
    for (;;) {
        enum phrase_kind kind = draw(style->generation, 0, PHRASE_KIND_COUNT - 1);
        if ((style->refers || !KINDS[kind].refers) &&
            draw(style->generation, 1, 16) <=
                (is_whole ? KINDS[kind].whole_weight : KINDS[kind].weight))
            return kind;
    }
}

struct phrase draw_phrase(const struct clue_style *style, struct slot *slots, uint32_t most,
                          bool is_whole)
{
    assert(most > 0 && most <= UINT8_MAX);
    struct writer writer = {style, style->generation, style->scratch};
    writer.out->bytes.count = 0;
    writer.phrase.kind = (uint8_t)draw_kind(style, is_whole);
    uint32_t cells = KINDS[writer.phrase.kind].write(&writer, slots, most);
    assert(cells <= most);
    if (writer.out->bytes.count <= MAX_PHRASE_SIZE) {
        writer.phrase.cells = (uint8_t)cells;
        writer.phrase.size = (uint8_t)writer.out->bytes.count;
        memcpy(writer.phrase.text, buffer_string(writer.out), writer.phrase.size);
    }
    return writer.phrase;
}
