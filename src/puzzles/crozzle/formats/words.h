/* The steps that both of Crozzle's readers take: rules, then the options' say, then the words. */
#ifndef CROZZLE_FORMATS_WORDS_H
#define CROZZLE_FORMATS_WORDS_H

#include "puzzles/crozzle/model.h"

/* An entry of the list as it was written: in the source, or as a JSON string. */
struct entry {
    struct text text;
    const json_t *string;
};

typedef ARRAY(struct entry) entry_array;

/* Reads "A-F=2, Z=64" into the puzzle. Returns what is wrong with it, or null. */
const char *crozzle_read_values(struct crozzle *puzzle, struct text text);

/* Applies the options, and adds the entries as words, with warnings of what had to change. */
struct crozzle *crozzle_finish(struct reading *reading, struct crozzle *puzzle,
                               entry_array entries);

/* The letters that a character stands for, without accents, in `letters`. Returns how many: 0 for a
 * space, hyphen or apostrophe, and -1 if it has no value. */
enum { MAX_SPELLING = 18 };
int spell_character(const struct crozzle *puzzle, uint32_t character,
                    uint8_t letters[MAX_SPELLING]);

/* The text with letters and their accents joined, as files from macOS do not have them. */
struct text text_composed(struct scope *scope, struct text text);

#endif
