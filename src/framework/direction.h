/* The words for the two ways in which a car or a word may lie. */
#ifndef FRAMEWORK_DIRECTION_H
#define FRAMEWORK_DIRECTION_H

#include "io/text.h"

/* Returns whether the word is one of them. Only a crossword's solver would write A or D, which
 * for a car could as well mean diagonal. */
static inline bool read_direction(struct text word, bool in_crossword, bool *vertical)
{
    *vertical = text_is_among(word, "v vertical down") || (in_crossword && text_is_name(word, "d"));
    return *vertical || text_is_among(word, "h horizontal across") ||
           (in_crossword && text_is_name(word, "a"));
}

#endif
