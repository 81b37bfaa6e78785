/* The help texts, written from the library's descriptions of its commands and options. */
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include <stdio.h>

#include "gadgetry.h"

/* Null if there is none of that name. */
const gadgetry_description *find_command(const char *name);

/* For one command, or for all of them if it is null. */
void print_help(FILE *stream, const gadgetry_description *command);

#endif
