/* Tables with a heading, as spreadsheets save them: separated by commas, semicolons or tabs, with
 * columns in any order and any case. A quoted field may hold separators. */
#ifndef IO_CSV_H
#define IO_CSV_H

#include "io/source.h"

enum { MAX_CSV_COLUMNS = 8 };

struct csv {
    struct text heading, rest;
    char separator;
    size_t column_count;
    size_t places[MAX_CSV_COLUMNS]; /* of each wanted column in a row, or SIZE_MAX */
};

/* The next field of a line, trimmed and without its quotes. After the last, rest->start is null. */
bool csv_take_field(struct text *rest, char separator, struct text *field);

/* The next line, and as many more as a quoted field in it spans. */
bool csv_take_record(struct text *rest, char separator, struct text *record);

/* Looks near the top for the line with the most of the headings, and returns how many it has.
 * `headings` ends with null; "a|b" is a column with two names. */
size_t csv_open(struct csv *table, struct text text, const char *const *headings);

void csv_require_columns(struct scope *scope, const struct source *source, const struct csv *table,
                         const char *const *headings);

/* The next row that is not blank, as one trimmed field for each heading; a missing one is empty. */
bool csv_take_row(struct csv *table, struct text *fields);

/* A spreadsheet would run a field that starts with = + - or @ as a formula, so such a field gets an
 * apostrophe before it, which the second function takes off. The text has no separator or quote. */
void csv_write_field(struct buffer *out, struct text text);
struct text csv_unguarded(struct text field);

#endif
