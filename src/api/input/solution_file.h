/* The SOLUTION or PARTIAL operand of a command, and which part of it belongs to which puzzle. */
#ifndef API_INPUT_SOLUTION_FILE_H
#define API_INPUT_SOLUTION_FILE_H

#include "api/input/input.h"

/* One JSON value of the operand, and the puzzle that it is for. */
struct attached_value {
    struct text text;
    uint64_t index;
    size_t order;
    bool states_index; /* otherwise its index is its order */
};

struct loaded_attachment {
    const char *name;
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

/* ---- For `verify`, which judges each answer by itself ---- */

/* Takes a file that has a bare JSON array on each line as that many values. */
void attachment_split_arrays(struct scope *scope, struct loaded_attachment *loaded);

struct attached_answer {
    const struct loaded_attachment *file;
    const struct attached_value *value; /* null for all that attachment_for gives, or its error */
};

typedef ARRAY(struct attached_answer) attached_answer_array;

/* Adds the file's answers to puzzle `index`, in their order. `only` is as above, and `is_alone`
 * says that the puzzle's file has no other, so that every value without an index is for it. */
void attachment_list_answers(struct scope *scope, const struct loaded_attachment *loaded,
                             size_t index, bool only, bool is_alone,
                             attached_answer_array *answers);

struct attachment attachment_of_value(struct scope *scope, const struct loaded_attachment *loaded,
                                      const struct attached_value *value);

#endif
