/* What to say of a file in no known format: what it resembles, and how to write that for us. */
#ifndef API_INPUT_UNKNOWN_FORMAT_H
#define API_INPUT_UNKNOWN_FORMAT_H

#include "framework/puzzle_type.h"

/* Each gives words that follow "it looks like". The first may give null: with `surely`, unless
 * the likeness is strong enough to overrule a format that takes the file for a broken one of its
 * own. `meant` is the type whose members a JSON value has, or null. */
const char *resemblance_of_text(const struct reading *file, bool surely);
const char *resemblance_of_json(struct scope *scope, struct text value,
                                const struct puzzle_type *meant);

/* The type whose name the line nearly is, or null. */
const struct puzzle_type *type_misspelled(struct text line);

_Noreturn void fail_as_unknown(const struct reading *file, const char *resemblance);

#endif
