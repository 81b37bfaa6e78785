/* The commands and options: each is declared once, and parsing, the help, the man page and the
 * shells' completion come from that. */
#ifndef API_OPTION_TABLE_H
#define API_OPTION_TABLE_H

#include "framework/puzzle_type.h"

struct command_entry {
    gadgetry_description description;
    size_t fewest, most; /* operands; if at most 2, the second is not a puzzle to answer */
};

extern const struct command_entry COMMANDS[COMMAND_TOTAL];

/* COMMAND_TOTAL if there is none of that name. */
enum command command_named(const char *name);

enum { MAX_OPTIONS = 128 };

/* Lists the common options and the types' own, with a null after the last. They are in the order of
 * the help, which a shard's digest depends on too. */
const struct option_entry **options_list(const struct option_entry *list[MAX_OPTIONS]);

#define FOR_EACH_OPTION(option)                                                                    \
    for (const struct option_entry *room[MAX_OPTIONS], **next = options_list(room), *(option);     \
         ((option) = *next++) != NULL;)

/* The type's table that it is a row of, or null if it is common. */
const struct option_entry *option_owner(const struct option_entry *option);

/* ---- Values, in option_values.c ---- */

/* These fail on wrong usage. */
void options_set(struct scope *scope, struct options *options, enum command command,
                 const char *name, const char *value);
void options_check(struct scope *scope, const struct options *options, enum command command);
/* For `generate`, whose options are each for some types only. */
void options_check_for_type(struct scope *scope, const struct options *options,
                            const struct puzzle_type *type);

bool type_uses_option(const struct puzzle_type *type, enum command command, const char *name);

/* Writes a warning for each option that was given and does nothing. `is_used` is asked about those
 * that are for some types only. */
typedef bool option_test(const char *name, const void *user);
void options_warn_of_idle(struct buffer *out, const struct options *options, enum command command,
                          option_test *is_used, const void *user);

/* The options that results depend on, in one spelling. */
const char *options_summary(struct scope *scope, const struct options *options);

#endif
