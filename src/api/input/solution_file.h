/* The SOLUTION or PARTIAL operand of a command, and which part of it belongs to which puzzle. */
#ifndef API_INPUT_SOLUTION_FILE_H
#define API_INPUT_SOLUTION_FILE_H

#include "api/input/input.h"

/* One JSON value of the operand, and the puzzle that it is for. */
struct attached_value {
    struct text text;
    uint64_t index;
    size_t order;
};

struct loaded_attachment {
    struct source source;
    struct text text; /* past any underlined title */
    struct failure failure;
    ARRAY(struct attached_value) values; /* by index; none if the operand is plain text */
};

/* Never fails on bad input, but records the failure. */
void attachment_load(struct scope *scope, const struct input *input,
                     struct loaded_attachment *loaded);

/* The part for puzzle `index`. `only` says that no other puzzle is looked at,
 * so that a solution need not say which it is for. */
struct attachment attachment_for(struct scope *scope, const struct loaded_attachment *loaded,
                                 size_t index, bool only);

#endif
