/* Writing clues. A clue is a few *phrases*, each of which matches the next few cells of its line.
 * phrases.c has the kinds of phrase, and clue_writer.c joins them into a clue. */
#ifndef CROSSWORD_GENERATE_CLUES_H
#define CROSSWORD_GENERATE_CLUES_H

#include "base/containers/sorted_set.h"
#include "framework/generation.h"

enum { MAX_PHRASE_SIZE = 96, MAX_PALETTE = 64, MAX_WORD_LENGTH = 24, MAX_WORDS = 250 };

/* A word that clues may use. A set of letters has a bit for each one of the palette. */
struct word {
    uint32_t letters[MAX_WORD_LENGTH], length;
    uint64_t set;
};

struct clue_style {
    struct generation *generation;
    index_array palette; /* sorted: the letters that a class may have */
    uint64_t filler;     /* those of them that a free cell may hold */
    index_array bag;     /* the filler, with each as many times as it should be drawn */
    ARRAY(struct word) words;
    struct interner secret_runs; /* each three characters of a message, which no clue may show */
    bool refers;                 /* clues may have backreferences */
    uint32_t vagueness;     /* the percentage of phrases that are wildcards for their own sake */
    struct buffer *scratch; /* is overwritten */
};

/* The empty set if the character is not in the palette. */
static inline uint64_t letter_set(const struct clue_style *style, uint32_t letter)
{
    size_t at = sorted_search(style->palette.items, style->palette.count, letter);
    return at < style->palette.count && style->palette.items[at] == letter ? UINT64_C(1) << at : 0;
}

static inline uint32_t draw_letter(const struct clue_style *style)
{
    return style->bag.items[draw(style->generation, 0, (uint32_t)style->bag.count - 1)];
}

/* A cell of the line that is being worded. A phrase may change its letter to any of the choices, so
 * that the grid comes to fit the clue's idea. They include the letter, if the palette has it. */
struct slot {
    uint32_t letter;
    uint64_t choices;
};

enum phrase_kind {
    PHRASE_WILDCARD,    /* ..  .*      */
    PHRASE_LETTERS,     /* EK          */
    PHRASE_WORD,        /* WREN        */
    PHRASE_RUN,         /* E+          */
    PHRASE_CHOICE,      /* (EK|WREN)   */
    PHRASE_PUNCTUATION, /* \W          */
    PHRASE_ECHO,        /* (.).*\1     */
    PHRASE_CLASS,       /* [EKN]*      This kind and the rest can each fill a line with one idea. */
    PHRASE_WORD_CLASS,  /* [WREN]+     */
    PHRASE_EXCLUSION,   /* [^EK]*      */
    PHRASE_WORD_EXCLUSION, /* [^WREN]+    */
    PHRASE_RANGE,          /* [E-K]+      */
    PHRASE_CHAIN,          /* (EK|N|OWL)* */
    PHRASE_GUARD,          /* ([^E]|EK)*  */
    PHRASE_PERIOD,         /* (..)\1+     */
    PHRASE_KIND_COUNT,
};

/* In a phrase, this byte and a digit refer to the phrase's own group of that number. */
#define BACK "\x01"

struct phrase {
    uint8_t kind, cells, size, groups;
    uint8_t word;   /* one more than the index of a word that it has, or 0 */
    bool stretches; /* it matches any text, of any length */
    char text[MAX_PHRASE_SIZE];
};

/* A random phrase for one to `most` slots from the first. It has no cells if its kind did not suit
 * them. `is_whole` asks for a kind that could fill them all. */
struct phrase draw_phrase(const struct clue_style *style, struct slot *slots, uint32_t most,
                          bool is_whole);

/* A line's phrases. There is room for one a cell. */
struct wording {
    struct phrase *phrases;
    uint32_t count;
};

static inline struct wording wording_new(struct scope *scope, uint32_t length)
{
    return (struct wording){NEW(scope, struct phrase, length)};
}

/* Writes phrases for the whole line. */
void word_line(const struct clue_style *style, struct slot *slots, uint32_t length,
               struct wording *out);

/* The same as `old`, but for new phrases around one position. */
void reword_line(const struct clue_style *style, struct slot *slots, struct wording old,
                 uint32_t position, struct wording *out);

/* False if it is all wildcards, repeats itself, or shows a run of the message. */
bool wording_reads_well(const struct clue_style *style, struct wording wording);

/* Replaces the buffer's contents with the clue. */
void write_wording(struct buffer *out, struct wording wording);

/* Makes the text a message, whose runs clues must not show. */
void keep_secret(struct clue_style *style, index_array message);

/* ---- In vocabulary.c ---- */

/* Gives the style its words, from the theme or else from a list of our own, and fills its bag. The
 * palette and the filler must be set. If `is_given`, the setter chose it, and words outside it are
 * passed over. */
void choose_words(struct clue_style *style, bool is_given);

#endif
