/* Getting an input's bytes, from a file, a pipe or memory. */
#ifndef API_INPUT_FILE_H
#define API_INPUT_FILE_H

#include "core/source.h"

struct input {
    const char *name;
    const char *path; /* to read it from, or null if `bytes` has it */
    struct text bytes;
};

/* As they are. */
struct text input_bytes(struct scope *scope, const struct input *input);

/* Reads and decodes it, or fails. */
struct source input_read(struct scope *scope, const struct input *input);

#endif
