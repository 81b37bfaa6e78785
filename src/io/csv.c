#include "io/csv.h"

#include <stdio.h>
#include <string.h>

enum { MAX_HEADING_LINE = 8, MAX_HEADING_BYTES = 4096 };

/* Inside the quotes, a quotation mark is written twice. */
static const char *past_quotes(struct text text)
{
    const char *at = text.start;
    while (at < text.end && *at == ' ')
        at++;
    for (const char *close; at < text.end && *at == '"' &&
                            (close = memchr(at + 1, '"', (size_t)(text.end - at - 1))) != NULL;)
        at = close + 1;
    return at > text.start && at[-1] == '"' ? at : text.start;
}

bool csv_take_field(struct text *rest, char separator, struct text *field)
{
    if (!rest->start)
        return false;
    const char *from = past_quotes(*rest),
               *end = memchr(from, separator, (size_t)(rest->end - from));
    *field = text_trim((struct text){rest->start, end ? end : rest->end});
    rest->start = end ? end + 1 : NULL;
    if (text_size(*field) >= 2 && *field->start == '"' && field->end[-1] == '"')
        *field = text_trim((struct text){field->start + 1, field->end - 1});
    return true;
}

bool csv_take_record(struct text *rest, char separator, struct text *record)
{
    const char *at = rest->start;
    if (text_is_empty(*rest))
        return false;
    for (;; at++) {
        const char *closed = past_quotes((struct text){at, rest->end});
        at = closed == rest->end || *closed == separator || *closed == '\n' ? closed : at;
        while (at < rest->end && *at != separator && *at != '\n')
            at++;
        if (at == rest->end || *at == '\n')
            break;
    }
    *record = (struct text){rest->start, at};
    rest->start = at + (at < rest->end);
    return true;
}

static bool has_name(struct text field, const char *names)
{
    for (struct text rest = text_of(names), name; text_take_token(&rest, "|", &name);) {
        char wanted[32];
        snprintf(wanted, sizeof wanted, "%.*s", TEXT_ARGUMENTS(name));
        if (text_is_name(field, wanted))
            return true;
    }
    return false;
}

static size_t match_headings(struct csv *table, const char *const *headings)
{
    size_t found = 0;
    for (; headings[table->column_count]; table->column_count++) {
        size_t *place = &table->places[table->column_count], at = 0;
        struct text rest = table->heading, field;
        for (*place = SIZE_MAX;
             *place == SIZE_MAX && csv_take_field(&rest, table->separator, &field); at++)
            if (has_name(field, headings[table->column_count]))
                *place = at;
        found += *place != SIZE_MAX;
    }
    return found;
}

size_t csv_open(struct csv *table, struct text text, const char *const *headings)
{
    *table = (struct csv){{text.start, text.start}, text, ','};
    size_t best = match_headings(table, headings);
    struct text line;
    for (int i = 0;
         i < MAX_HEADING_LINE && best < table->column_count && text_take_line(&text, &line);
         i += !text_is_empty(text_trim(line))) {
        for (const char *separator = ",;\t| "; *separator && text_size(line) < MAX_HEADING_BYTES;
             separator++) {
            struct csv candidate = {line, text, *separator};
            size_t found =
                text_contains(line, *separator) ? match_headings(&candidate, headings) : 0;
            if (found > best) {
                best = found;
                *table = candidate;
            }
        }
    }
    return best;
}

void csv_require_columns(struct scope *scope, const struct source *source, const struct csv *table,
                         const char *const *headings)
{
    for (size_t i = 0; i < table->column_count; i++)
        if (table->places[i] == SIZE_MAX)
            SOURCE_FAIL(scope, source, table->heading.start, "the table has no column \"%.*s\"",
                        (int)strcspn(headings[i], "|"), headings[i]);
}

bool csv_take_row(struct csv *table, struct text *fields)
{
    for (struct text line, field; text_take_line(&table->rest, &line);) {
        bool blank = true;
        if (text_starts_comment(text_trim(line)))
            continue;
        for (size_t i = 0; i < table->column_count; i++)
            fields[i] = (struct text){line.end, line.end};
        for (size_t at = 0; csv_take_field(&line, table->separator, &field); at++) {
            blank &= text_is_empty(field);
            for (size_t i = 0; i < table->column_count; i++)
                if (table->places[i] == at)
                    fields[i] = field;
        }
        if (!blank)
            return true;
    }
    return false;
}

static bool starts_formula(struct text text)
{
    return !text_is_empty(text) && strchr("=+-@", *text.start);
}

void csv_write_field(struct buffer *out, struct text text)
{
    buffer_add_string(out, starts_formula(text) ? "'" : "");
    buffer_add(out, text);
}

struct text csv_unguarded(struct text field)
{
    struct text rest = field;
    return text_take_prefix(&rest, "'") && starts_formula(rest) ? rest : field;
}
