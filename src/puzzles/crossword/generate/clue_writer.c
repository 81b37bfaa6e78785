/* Writes random clues that match a given text. The text is cut into short pieces, and each piece
 * gets a *phrase* of a random kind, such as a class, a choice or a run. Each phrase matches its own
 * piece, so the phrases together match the text. *Decoys* are letters and alternatives that the
 * text does not use. They make a clue match other texts too, so that it does not give its line
 * away. */
#include "puzzles/crossword/generate/clues.h"

#include <assert.h>
#include <string.h>

#include "base/containers/sorted_set.h"

enum { MAX_CELLS = 9, MAX_CLASS = 4, MAX_OPTIONS = 4, MAX_OPTION_CELLS = 3 };

/* In a phrase, this byte and a digit refer to the phrase's own group of that number. */
#define BACK "\x01"

struct writer {
    const struct clue_style *style;
    struct generation *generation;
    struct buffer *out;
    struct phrase phrase;
};

static void add(struct writer *writer, const char *string)
{
    buffer_add_string(writer->out, string);
}

static void add_one_of(struct writer *writer, const char *first, const char *second)
{
    add(writer, draw_chance(writer->generation, 50) ? first : second);
}

static void open_group(struct writer *writer)
{
    add(writer, "(");
    writer->phrase.groups++;
}

static void add_letter(struct writer *writer, uint32_t letter, bool in_class)
{
    /* Beyond ASCII there are other spaces, which \s would match too. */
    if (letter == ' ' && ARRAY_LAST(writer->style->letters) < 0x80) {
        add(writer, "\\s");
        return;
    }
    if (letter < 0x80 && strchr(in_class ? "\\[]^-" : "\\^$.|?*+()[]{}", (int)letter))
        add(writer, "\\");
    buffer_add_character(writer->out, letter);
}

static void add_word(struct writer *writer, const uint32_t *text, uint32_t length)
{
    for (uint32_t i = 0; i < length; i++)
        add_letter(writer, text[i], false);
}

/* The text's letters with up to `decoys` others or, if `negated`, only the others. */
static bool add_class(struct writer *writer, const uint32_t *text, uint32_t length, uint32_t decoys,
                      bool negated)
{
    assert(length <= MAX_CELLS && decoys <= MAX_CLASS);
    uint32_t own_items[MAX_CELLS], items[MAX_CELLS + MAX_CLASS];
    memcpy(own_items, text, length * sizeof *text);
    index_array own = {own_items, length}, members = {items};
    sorted_make(&own);
    for (size_t i = 0; !negated && i < own.count; i++)
        items[members.count++] = own_items[i];
    for (uint32_t i = 0; i < decoys; i++) {
        items[members.count] = draw_letter(writer->style);
        members.count += !sorted_has(&own, items[members.count]);
    }
    sorted_make(&members);
    if (members.count < (negated ? 1 : 2) || members.count > MAX_CLASS ||
        members.count == writer->style->letters.count)
        return false;
    add(writer, negated ? "[^" : "[");
    for (size_t i = 0; i < members.count; i++)
        add_letter(writer, items[i], true);
    add(writer, "]");
    return true;
}

static void add_repetition(struct writer *writer, uint32_t length)
{
    if (length > 1 && length <= 4 && draw_chance(writer->generation, 15))
        buffer_print(writer->out, "{%u}", length);
    else if (length > 1 || draw_chance(writer->generation, 15))
        add_one_of(writer, "+", "*");
}

struct option {
    uint32_t letters[MAX_OPTION_CELLS], length;
};

struct option_list {
    struct option items[MAX_CELLS + 2];
    uint32_t count;
};

static void list_option(struct option_list *list, const uint32_t *text, uint32_t length)
{
    assert(length <= MAX_OPTION_CELLS && list->count < COUNT_OF(list->items));
    struct option option = {.length = length};
    memcpy(option.letters, text, length * sizeof *text);
    for (uint32_t i = 0; i < list->count; i++)
        if (memcmp(&list->items[i], &option, sizeof option) == 0)
            return;
    list->items[list->count++] = option;
}

/* A near miss makes the better decoy, so some letters come from the text. */
static void list_decoy(struct writer *writer, struct option_list *list, const uint32_t *text,
                       uint32_t length, uint32_t decoy_length)
{
    uint32_t decoy[MAX_OPTION_CELLS];
    for (uint32_t i = 0; i < decoy_length; i++)
        decoy[i] = draw_chance(writer->generation, 30)
                       ? text[draw(writer->generation, 0, length - 1)]
                       : draw_letter(writer->style);
    list_option(list, decoy, decoy_length);
}

static bool add_options(struct writer *writer, const struct option_list *list)
{
    uint32_t order[MAX_OPTIONS] = {0, 1, 2, 3};
    if (list->count < 2 || list->count > MAX_OPTIONS)
        return false;
    draw_some(writer->generation, order, list->count, list->count);
    open_group(writer);
    for (uint32_t i = 0; i < list->count; i++) {
        add(writer, i ? "|" : "");
        add_word(writer, list->items[order[i]].letters, list->items[order[i]].length);
    }
    add(writer, ")");
    return true;
}

/* ---- The kinds of phrase. Each returns false if it does not suit the text. ---- */

static bool as_literal(struct writer *writer, const uint32_t *text, uint32_t length)
{
    if (draw_chance(writer->generation, 15)) {
        add_letter(writer, draw_letter(writer->style), false);
        add(writer, "?");
    }
    add_word(writer, text, length);
    if (draw_chance(writer->generation, 12))
        add_one_of(writer, "+", "?");
    return true;
}

static bool as_wildcard(struct writer *writer, const uint32_t *text, uint32_t length)
{
    (void)text;
    writer->phrase.stretches = length > 2 || draw_chance(writer->generation, 20 * length);
    if (writer->phrase.stretches)
        add(writer, draw_chance(writer->generation, 75) ? ".*" : ".+");
    else
        buffer_repeat(writer->out, '.', length);
    return true;
}

static bool as_class(struct writer *writer, const uint32_t *text, uint32_t length)
{
    if (!add_class(writer, text, length, draw(writer->generation, length == 1, 2), false))
        return false;
    add_repetition(writer, length);
    return true;
}

static bool as_exclusion(struct writer *writer, const uint32_t *text, uint32_t length)
{
    if (!add_class(writer, text, length, draw(writer->generation, 1, 3), true))
        return false;
    add_repetition(writer, length);
    return true;
}

static bool as_range(struct writer *writer, const uint32_t *text, uint32_t length)
{
    uint32_t low = text[0], high = text[0];
    for (uint32_t i = 1; i < length; i++) {
        low = MIN(low, text[i]);
        high = MAX(high, text[i]);
    }
    uint32_t first = low >= 'a' ? 'a' : low >= 'A' ? 'A' : '0';
    uint32_t last = first + (first == '0' ? 9 : 25);
    if (low < first || high > last || high - low > 12)
        return false;
    const index_array *letters = &writer->style->letters;
    low -= draw(writer->generation, 0, MIN(low - MAX(first, letters->items[0]), 4));
    high += draw(writer->generation, 0, MIN(MIN(last, ARRAY_LAST(*letters)) - high, 4));
    if (high - low < 2 || (low == letters->items[0] && high == ARRAY_LAST(*letters)))
        return false;
    if (first == '0' && high - low > 5)
        add(writer, "\\d");
    else
        buffer_print(writer->out, "[%c-%c]", (char)low, (char)high);
    add_repetition(writer, length);
    return true;
}

static bool as_punctuation(struct writer *writer, const uint32_t *text, uint32_t length)
{
    for (uint32_t i = 0; i < length; i++)
        if (is_digit(text[i]) || is_ascii_letter(text[i]) || text[i] == '_')
            return false;
    add(writer, "\\W");
    add_repetition(writer, length);
    return true;
}

static bool is_run(const uint32_t *text, uint32_t length)
{
    return memcmp(text, text + 1, (length - 1) * sizeof *text) == 0;
}

static bool as_run(struct writer *writer, const uint32_t *text, uint32_t length)
{
    if (!is_run(text, length))
        return false;
    add_letter(writer, text[0], false);
    add_repetition(writer, length);
    return true;
}

static bool as_choice(struct writer *writer, const uint32_t *text, uint32_t length)
{
    struct option_list list = {0};
    list_option(&list, text, length);
    for (uint32_t left = draw(writer->generation, 1, 2); left > 0; left--)
        list_decoy(writer, &list, text, length,
                   draw_chance(writer->generation, 70)
                       ? length
                       : draw(writer->generation, 1, MAX_OPTION_CELLS));
    return add_options(writer, &list);
}

static bool as_chain(struct writer *writer, const uint32_t *text, uint32_t length)
{
    struct option_list list = {0};
    for (uint32_t at = 0, step; at < length; at += step) {
        step = draw(writer->generation, at == 0 ? 2 : 1, MAX_OPTION_CELLS);
        step = MIN(step, length - at);
        list_option(&list, text + at, step);
    }
    if (list.count < 3 && draw_chance(writer->generation, 70))
        list_decoy(writer, &list, text, length, draw(writer->generation, 1, 2));
    if (!add_options(writer, &list))
        return false;
    add_one_of(writer, "+", "*");
    return true;
}

static const struct kind {
    bool (*write)(struct writer *writer, const uint32_t *text, uint32_t length);
    uint8_t shortest, longest, weight;
} KINDS[] = {
    {as_literal, 1, 3, 12},       {as_wildcard, 1, MAX_CELLS, 7},
    {as_class, 1, MAX_CELLS, 14}, {as_exclusion, 1, MAX_CELLS, 5},
    {as_range, 1, MAX_CELLS, 4},  {as_punctuation, 1, MAX_CELLS, 3},
    {as_run, 2, MAX_CELLS, 16},   {as_choice, 2, MAX_OPTION_CELLS, 9},
    {as_chain, 3, MAX_CELLS, 10},
};

static void add_plain_phrase(struct writer *writer, const uint32_t *text, uint32_t length)
{
    if (draw_chance(writer->generation, writer->style->vagueness)) {
        as_wildcard(writer, text, length);
        return;
    }
    for (size_t size = writer->out->bytes.count;; writer->out->bytes.count = size) {
        const struct kind *kind = &KINDS[draw(writer->generation, 0, COUNT_OF(KINDS) - 1)];
        if (kind->shortest <= length && length <= kind->longest &&
            draw(writer->generation, 1, 16) <= kind->weight && kind->write(writer, text, length))
            return;
    }
}

/* A phrase with a backreference, for a text whose last letter is the same as its first. */
static void add_referring_phrase(struct writer *writer, const uint32_t *text, uint32_t length)
{
    assert(length > 1 && text[0] == text[length - 1]);
    bool has_pair = length >= 4 && text[1] == text[length - 2];
    writer->phrase.refers = true;
    open_group(writer);
    if (draw_chance(writer->generation, 70) || !add_class(writer, text, 1, 2, false))
        add(writer, ".");
    add(writer, ")");
    if (length > 2 && is_run(text, length)) {
        add(writer, BACK "1+");
        return;
    }
    if (has_pair) {
        open_group(writer);
        add(writer, ".)");
    }
    uint32_t edge = has_pair ? 2 : 1;
    if (length > 2 * edge)
        add_plain_phrase(writer, text + edge, length - 2 * edge);
    add(writer, has_pair ? BACK "2" BACK "1" : BACK "1");
    writer->phrase.stretches = false;
}

/* How many cells to take for a backreference, or 0. */
static uint32_t referring_length(const struct clue_style *style, const uint32_t *text,
                                 uint32_t most)
{
    for (uint32_t length = most; length > 1; length--)
        if (text[length - 1] == text[0] && draw_chance(style->generation, style->referring))
            return length;
    return 0;
}

/* Longer lines get longer phrases, so that no clue has many. */
static void add_phrases(const struct clue_style *style, const uint32_t *text, uint32_t length,
                        uint32_t line_length, struct wording *out)
{
    while (length > 0) {
        struct writer writer = {style, style->generation, style->scratch};
        uint32_t cells = referring_length(style, text, MIN(length, MAX_CELLS));
        writer.out->bytes.count = 0;
        if (cells) {
            add_referring_phrase(&writer, text, cells);
        } else {
            cells = draw(writer.generation, 1, MIN(3 + line_length / 3, MAX_CELLS));
            cells = draw_chance(writer.generation, 20) ? 1 : MIN(cells, length);
            add_plain_phrase(&writer, text, cells);
        }
        if (writer.out->bytes.count > MAX_PHRASE_SIZE)
            continue;
        assert(cells > 0 && cells <= length && out->count < line_length);
        writer.phrase.cells = (uint8_t)cells;
        writer.phrase.size = (uint8_t)writer.out->bytes.count;
        memcpy(writer.phrase.text, buffer_string(writer.out), writer.phrase.size);
        out->phrases[out->count++] = writer.phrase;
        text += cells;
        length -= cells;
    }
}

void word_line(const struct clue_style *style, const uint32_t *text, uint32_t length,
               struct wording *out)
{
    out->count = 0;
    add_phrases(style, text, length, length, out);
}

void reword_line(const struct clue_style *style, const uint32_t *text, uint32_t length,
                 struct wording old, uint32_t position, struct wording *out)
{
    uint32_t first = 0, start = 0;
    while (start + old.phrases[first].cells <= position)
        start += old.phrases[first++].cells;
    uint32_t next = first + 1, end = start + old.phrases[first].cells;
    while (first > 0 && draw_chance(style->generation, 25))
        start -= old.phrases[--first].cells;
    while (next < old.count && draw_chance(style->generation, 25))
        end += old.phrases[next++].cells;

    assert(start <= position && position < end && end <= length);
    memcpy(out->phrases, old.phrases, first * sizeof *old.phrases);
    out->count = first;
    add_phrases(style, text + start, end - start, length, out);
    while (next < old.count)
        out->phrases[out->count++] = old.phrases[next++];
}

bool wording_refers(struct wording wording)
{
    for (uint32_t i = 0; i < wording.count; i++)
        if (wording.phrases[i].refers)
            return true;
    return false;
}

bool wording_reads_well(struct wording wording)
{
    bool says_something = false;
    for (const struct phrase *phrase = wording.phrases; phrase < wording.phrases + wording.count;
         phrase++) {
        bool is_wildcard = phrase->text[0] == '.';
        says_something |= !is_wildcard;
        if (phrase == wording.phrases)
            continue;
        if (is_wildcard && phrase[-1].text[0] == '.' && (phrase->stretches || phrase[-1].stretches))
            return false;
        if (phrase->size > 2 && phrase->size == phrase[-1].size &&
            memcmp(phrase->text, phrase[-1].text, phrase->size - 1U) == 0)
            return false;
    }
    return says_something;
}

void write_wording(struct buffer *out, struct wording wording)
{
    uint32_t groups = 0;
    bool after_reference = false;
    out->bytes.count = 0;
    for (const struct phrase *phrase = wording.phrases; phrase < wording.phrases + wording.count;
         groups += phrase++->groups) {
        for (const char *at = phrase->text; at < phrase->text + phrase->size; at++) {
            bool is_reference = *at == *BACK;
            if (is_reference)
                buffer_print(out, "\\%u", groups + (uint32_t)(*++at - '0'));
            else if (after_reference && is_digit((uint32_t)*at)) /* or it would join the number */
                buffer_print(out, "[%c]", *at);
            else
                buffer_add(out, (struct text){at, at + 1});
            after_reference = is_reference;
        }
    }
}
