/* The table of puzzle types. */
#ifndef API_REGISTRY_H
#define API_REGISTRY_H

#include "framework/puzzle_type.h"

/* Ends with null. Where two types claim a file, the earlier has it. */
extern const struct puzzle_type *const PUZZLE_TYPES[];

/* Null if there is none of that name. */
const struct puzzle_type *type_named(struct text name);

/* The names of all types, for messages. */
const char *type_names(struct scope *scope);

#endif
