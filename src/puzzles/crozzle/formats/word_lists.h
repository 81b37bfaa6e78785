/* Finding the words in a list as people keep one: alone, with scores, or in a table with clues. */
#ifndef CROZZLE_FORMATS_WORD_LISTS_H
#define CROZZLE_FORMATS_WORD_LISTS_H

#include "puzzles/crozzle/formats/words.h"

/* A table under a header such as "word,hint". */
struct word_table {
    char separator;
    size_t column; /* that has the words */
    struct text rows;
};

/* False, with the table untouched, unless `line` is such a header, with at most a title `above` it.
 * `rest` is what follows it. */
bool word_table_open(struct word_table *table, text_array above, struct text line,
                     struct text rest);
entry_array word_table_entries(struct scope *scope, struct word_table table);

/* Whether the line is a word and a number, such as "WORD;50", perhaps with more after them. */
bool has_score(struct text line);

/* The entries of a list with no header. If its lines have scores, those are dropped, unless
 * `digits_are_letters`. It warns if they seem to have clues. */
entry_array listed_entries(struct reading *reading, text_array lines, bool digits_are_letters);

/* With `any_length`, a long phrase counts as a word too. */
bool are_mostly_words(struct scope *scope, text_array lines, bool digits_are_letters,
                      bool any_length);

#endif
