/* Getting an input's bytes, from a file, a pipe or memory. */
#ifndef API_INPUT_FILE_H
#define API_INPUT_FILE_H

#include "gadgetry.h"
#include "io/source.h"

struct unpacker {
    gadgetry_unpacker *unpack; /* may be null */
    void *user;
};

struct input {
    const char *name;
    const char *path; /* to read it from, or null if `bytes` has it */
    struct text bytes;
    const struct unpacker *unpacker;
};

/* As they are. */
struct text input_bytes(struct scope *scope, const struct input *input);

/* Its name without a last .gz or the like. */
struct text input_unpacked_name(const char *name);

/* Reads, unpacks and decodes it, or fails. */
struct source input_read(struct scope *scope, const struct input *input);

#endif
