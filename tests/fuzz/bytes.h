/* Views of a fuzzer's input, which may hold any bytes, and the way that a target fails. */
#ifndef FUZZ_BYTES_H
#define FUZZ_BYTES_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct bytes {
    const char *start;
    size_t size;
};

/* Both libFuzzer and the replay take an abort as a finding. */
static inline void require(bool holds, const char *promise, const char *evidence)
{
    if (holds)
        return;
    fprintf(stderr, "Broken promise: %s\n%s\n", promise, evidence);
    abort();
}

static inline void *allocated(void *memory)
{
    require(memory, "the harness has the memory that it needs", "");
    return memory;
}

static inline struct bytes bytes_of(const char *string)
{
    return (struct bytes){string, strlen(string)};
}

/* Up to the first null byte, for the caller to free. */
static inline char *string_of(struct bytes bytes)
{
    return allocated(strndup(bytes.start, bytes.size));
}

static inline bool bytes_contain(struct bytes bytes, const char *string)
{
    return memmem(bytes.start, bytes.size, string, strlen(string)) != NULL;
}

/* Takes what is before the first separator, or all that is left. */
static inline struct bytes take_until(struct bytes *rest, const char *separator)
{
    const char *found = memmem(rest->start, rest->size, separator, strlen(separator));
    struct bytes taken = {rest->start, found ? (size_t)(found - rest->start) : rest->size};
    size_t used = taken.size + (found ? strlen(separator) : 0);
    *rest = (struct bytes){rest->start + used, rest->size - used};
    return taken;
}

/* An input that stands for several files has a line of four equals signs between them. */
static inline struct bytes take_part(struct bytes *rest)
{
    return take_until(rest, "\n====\n");
}

#endif
