/* The command line, taken apart. Only the library knows what the options mean. */
#ifndef CLI_ARGUMENTS_H
#define CLI_ARGUMENTS_H

#include <stdbool.h>
#include <stddef.h>

/* An option, or an operand if it has no name. */
struct argument {
    char *name;
    const char *value; /* null if none was given */
};

struct arguments {
    const char *command; /* the first operand, or null */
    struct argument *items;
    size_t count;
    const char *unknown_letter; /* the first word such as -x */
    bool wants_help, wants_version;
};

/* `words` is as main gets it, and must outlast the result. False if memory ran out. */
bool arguments_parse(struct arguments *arguments, int count, char **words);
void arguments_free(struct arguments *arguments);

/* The last value that an option was given, or null. */
const char *arguments_value(const struct arguments *arguments, const char *name);

/* For an option that takes no value. */
bool arguments_has(const struct arguments *arguments, const char *name);

#endif
