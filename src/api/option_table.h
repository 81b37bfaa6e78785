/* The commands and options: each is declared once, and parsing and help come from that. */
#ifndef API_OPTION_TABLE_H
#define API_OPTION_TABLE_H

#include "core/puzzle_type.h"

enum attachment_use { ATTACHMENT_NONE, ATTACHMENT_OPTIONAL, ATTACHMENT_REQUIRED };

struct command_entry {
    gadgetry_description description;
    enum attachment_use attachment; /* a command that takes one has a single puzzle file */
};

extern const struct command_entry COMMANDS[COMMAND_TOTAL];

/* COMMAND_TOTAL if there is none of that name. */
enum command command_named(const char *name);

/* These fail on wrong usage. */
void options_set(struct scope *scope, struct options *options, enum command command,
                 const char *name, const char *value);
void options_check(struct scope *scope, const struct options *options, enum command command);

#endif
