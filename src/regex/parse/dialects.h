/* Finds syntax of other regex dialects that JavaScript silently reads as plain characters, so that
 * the user can be warned. */
#ifndef REGEX_PARSE_DIALECTS_H
#define REGEX_PARSE_DIALECTS_H

#include "io/text.h"

/* Takes the pattern up to the end of its next such piece, such as \A or [:upper:]. False if there
 * is none. `in_class` starts false, and says whether that place is inside [ ]. */
bool take_foreign_syntax(struct text *pattern, bool *in_class, struct text *piece);

#endif
