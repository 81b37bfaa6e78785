/* The parts of the man page and of the shells' completion that come from the library's tables. */
#ifndef PACKAGING_DESCRIBE_H
#define PACKAGING_DESCRIBE_H

#include <stdio.h>

#include "gadgetry.h"

void write_man_title(FILE *out);
void write_man_commands(FILE *out);
void write_man_options(FILE *out);
void write_man_types(FILE *out);
void write_man_examples(FILE *out);

void write_bash_tables(FILE *out);
void write_zsh_tables(FILE *out);

#endif
