/* Joins random phrases into a clue. Each phrase matches its own cells, so together they match the
 * line. */
#include "puzzles/crossword/generate/clues.h"

#include <assert.h>
#include <string.h>

enum { RUN_LENGTH = 3, LONG_LINE = 16 };

/* ---- Keeping a message secret ---- */

struct run {
    uint32_t characters[RUN_LENGTH];
};

/* A character of 0 breaks the run. */
static struct run run_after(struct run run, uint32_t character)
{
    return (struct run){{run.characters[1], run.characters[2],
                         is_ascii_letter(character) ? character | 0x20 : character}};
}

void keep_secret(struct clue_style *style, index_array message)
{
    struct run run = {{0}};
    style->secret_runs = (struct interner){.scope = style->generation->scope};
    for (size_t i = 0; i < message.count; i++) {
        run = run_after(run, message.items[i]);
        if (i + 1 >= RUN_LENGTH)
            interner_add(&style->secret_runs, &run, sizeof run);
    }
}

/* A reader's eye passes over brackets and quantifiers, so this does too. */
static bool shows_a_run(const struct clue_style *style, const struct phrase *phrases,
                        uint32_t count)
{
    struct run run = {{0}};
    for (uint32_t i = 0; i < count && interner_count(&style->secret_runs); i++) {
        struct text rest = {phrases[i].text, phrases[i].text + phrases[i].size};
        for (uint32_t character; text_take_character(&rest, &character);) {
            if (character == '\\' && text_take_character(&rest, &character))
                character = character == 's' ? ' ' : character;
            else if (character < 0x80 && strchr(".|{}", (int)character))
                character = 0;
            else if (character < 0x80 && strchr("()[]^*+?", (int)character))
                continue;
            run = run_after(run, character);
            if (interner_find(&style->secret_runs, &run, sizeof run) != NO_ID)
                return true;
        }
    }
    return false;
}

/* ---- Wording ---- */

static bool reads_well_after(const struct phrase *before, const struct phrase *phrase)
{
    if (before->kind == PHRASE_WILDCARD && phrase->kind == PHRASE_WILDCARD)
        return false;
    /* What a class or an exclusion says of its length is lost beside .* */
    bool is_vague[] = {before->stretches, phrase->stretches};
    const struct phrase *other = is_vague[0] ? phrase : before;
    if ((is_vague[0] || is_vague[1]) && strchr("*?", other->text[other->size - 1]))
        return false;
    return phrase->size <= 1 || phrase->size != before->size ||
           memcmp(phrase->text, before->text, phrase->size - 1U) != 0;
}

static void add_phrases(const struct clue_style *style, struct slot *slots, uint32_t length,
                        bool tries_one_idea, struct wording *out)
{
    for (; length > 0; tries_one_idea = false) {
        uint32_t most = MIN(length, LONG_LINE);
        if (!tries_one_idea && draw_chance(style->generation, 55))
            most = draw(style->generation, 1, most);
        struct phrase *phrase = &out->phrases[out->count];
        *phrase = draw_phrase(style, slots, tries_one_idea ? length : most, tries_one_idea);
        scope_tick(style->generation->scope, 100);
        uint32_t before = MIN(out->count, RUN_LENGTH - 1);
        if (phrase->cells == 0 || (out->count && !reads_well_after(phrase - 1, phrase)) ||
            shows_a_run(style, phrase - before, before + 1))
            continue;
        slots += phrase->cells;
        length -= phrase->cells;
        out->count++;
    }
}

void word_line(const struct clue_style *style, struct slot *slots, uint32_t length,
               struct wording *out)
{
    out->count = 0;
    add_phrases(style, slots, length, draw_chance(style->generation, 60), out);
}

void reword_line(const struct clue_style *style, struct slot *slots, struct wording old,
                 uint32_t position, struct wording *out)
{
    uint32_t first = 0, start = 0;
    while (start + old.phrases[first].cells <= position)
        start += old.phrases[first++].cells;
    uint32_t next = first + 1, end = start + old.phrases[first].cells;
    while (first > 0 && draw_chance(style->generation, 35))
        start -= old.phrases[--first].cells;
    while (next < old.count && draw_chance(style->generation, 35))
        end += old.phrases[next++].cells;

    assert(start <= position && position < end);
    memcpy(out->phrases, old.phrases, first * sizeof *old.phrases);
    out->count = first;
    add_phrases(style, slots + start, end - start, false, out);
    while (next < old.count)
        out->phrases[out->count++] = old.phrases[next++];
}

bool wording_reads_well(const struct clue_style *style, struct wording wording)
{
    for (uint32_t i = 1; i < wording.count; i++)
        if (!reads_well_after(&wording.phrases[i - 1], &wording.phrases[i]))
            return false;
    return (wording.count > 1 || wording.phrases[0].kind != PHRASE_WILDCARD) &&
           !shows_a_run(style, wording.phrases, wording.count);
}

void write_wording(struct buffer *out, struct wording wording)
{
    uint32_t groups = 0;
    bool after_reference = false;
    /* A choice that is the whole clue needs no brackets. */
    int margin = wording.count == 1 && wording.phrases[0].kind == PHRASE_CHOICE;
    out->bytes.count = 0;
    for (const struct phrase *phrase = wording.phrases; phrase < wording.phrases + wording.count;
         groups += phrase++->groups) {
        for (const char *at = phrase->text + margin; at < phrase->text + phrase->size - margin;
             at++) {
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
