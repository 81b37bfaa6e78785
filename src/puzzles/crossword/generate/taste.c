/* A clue costs more the longer it is and the more phrases it has. Beyond that, a puzzle has a
 * *quota* for each thing that a solver would notice: clues of one idea, clues with a word, each
 * kind of phrase, each word and each letter. It pays for falling short of a quota or for going past
 * it. The prices are our own, and were chosen by reading the results beside puzzles that people
 * set. */
#include "puzzles/crossword/generate/taste.h"

#include "base/containers/bits.h"

enum { CHARACTER_PRICE = 2, FREE_CHARACTERS = 7, PHRASE_PRICE = 2 };

/* In hundredths of the clues. */
static const uint32_t REFERRING[DIFFICULTY_COUNT] = {0, 8, 16};
static const uint32_t SHARES[PHRASE_KIND_COUNT][2] = {
    [PHRASE_WILDCARD] = {30, 75},     [PHRASE_LETTERS] = {0, 55}, [PHRASE_WORD] = {9, 15},
    [PHRASE_RUN] = {0, 15},           [PHRASE_CHOICE] = {11, 20}, [PHRASE_PUNCTUATION] = {0, 10},
    [PHRASE_ECHO] = {0, 20},          [PHRASE_CLASS] = {0, 18},   [PHRASE_WORD_CLASS] = {0, 30},
    [PHRASE_EXCLUSION] = {0, 8},      [PHRASE_RANGE] = {0, 5},    [PHRASE_CHAIN] = {20, 36},
    [PHRASE_WORD_EXCLUSION] = {0, 7}, [PHRASE_GUARD] = {6, 10},   [PHRASE_PERIOD] = {0, 4},
};

struct quota {
    int32_t least, most, price, count;
};

struct taste {
    const struct clue_style *style;
    struct quota one_idea, worded, referring;
    struct quota kinds[PHRASE_KIND_COUNT], words[MAX_WORDS + 1], letters[MAX_PALETTE];
};

static int32_t share(uint32_t count, uint32_t hundredths)
{
    return (int32_t)((count * hundredths + 99) / 100);
}

struct taste *taste_new(const struct clue_style *style, uint32_t clues, uint32_t cells)
{
    struct taste *taste = NEW(style->generation->scope, struct taste, 1);
    uint32_t words = (uint32_t)style->words.count;
    int32_t referring = share(clues, REFERRING[style->generation->difficulty]);
    *taste = (struct taste){
        style,
        .one_idea = {share(clues, 36), share(clues, 55), 12},
        .worded = {words ? share(clues, 35) : 0, share(clues, 55), 10},
        .referring = {referring, 2 * referring, 24},
    };
    for (int kind = 0; kind < PHRASE_KIND_COUNT; kind++)
        taste->kinds[kind] = (struct quota){(int32_t)(clues * SHARES[kind][0] / 100),
                                            share(clues, SHARES[kind][1]), 10};
    for (uint32_t word = 1; word <= words; word++)
        taste->words[word] = (struct quota){0, share(clues, 50) / (int32_t)words + 1, 14};
    for (size_t letter = 0; letter < style->palette.count; letter++)
        taste->letters[letter] =
            (struct quota){0, share(cells, MAX(13, 130 / (uint32_t)style->palette.count)) + 1, 4};
    return taste;
}

static int32_t miss(const struct quota *quota)
{
    return MAX(quota->least - quota->count, 0) + MAX(quota->count - quota->most, 0);
}

static int64_t count(struct quota *quota, int change)
{
    int32_t before = miss(quota);
    quota->count += change;
    return (int64_t)quota->price * (miss(quota) - before);
}

int64_t taste_count_clue(struct taste *taste, struct wording wording, int sign)
{
    int64_t change = 0, size = 0, cells = 0, phrases = 0;
    bool has_word = false, refers = false;
    for (const struct phrase *phrase = wording.phrases; phrase < wording.phrases + wording.count;
         phrase++) {
        size +=
            (int64_t)text_character_count((struct text){phrase->text, phrase->text + phrase->size});
        cells += phrase->cells;
        phrases += phrase->kind == PHRASE_WILDCARD ? 1 : 2;
        has_word |= phrase->word != 0;
        refers |= phrase->kind == PHRASE_ECHO || phrase->kind == PHRASE_PERIOD;
        change +=
            count(&taste->kinds[phrase->kind], sign) + count(&taste->words[phrase->word], sign);
    }
    bool is_one_idea = wording.count == 1 && (wording.phrases[0].kind >= PHRASE_CLASS ||
                                              wording.phrases[0].kind == PHRASE_CHOICE);
    int64_t cost = CHARACTER_PRICE * MAX(size - FREE_CHARACTERS - cells / 2, 0) +
                   PHRASE_PRICE * (MAX(phrases - 4, 0) + MAX(phrases - 7, 0));
    return change + sign * cost + count(&taste->one_idea, sign * is_one_idea) +
           count(&taste->worded, sign * has_word) + count(&taste->referring, sign * refers);
}

int64_t taste_count_letter(struct taste *taste, uint32_t letter, int sign)
{
    uint64_t set = letter_set(taste->style, letter);
    return set ? count(&taste->letters[bits_next(&set, 1, 0)], sign) : 0;
}
