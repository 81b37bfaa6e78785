/* Reading and writing JSON through jansson, with errors that have a line and a column. */
#ifndef IO_JSON_H
#define IO_JSON_H

#include <jansson.h>

#include "io/source.h"

/* A parsed value with the text it came from. jansson keeps no positions, so they are found
 * again, only when an error needs one, by walking the value and its text side by side. */
struct document {
    const struct source *source;
    struct text text;
    json_t *root;
};

/* Whether the text starts like a JSON object, or an array of objects, arrays or strings. */
bool json_is_likely(struct text text);

/* The text of the value at the front of `rest`, found by matching brackets only, or false if it
 * does not end. Leading white space, commas and colons are skipped. */
bool json_take_value(struct text *rest, struct text *value);

/* The text of an object's member, found the same way. */
bool json_find_member(struct text object, const char *name, struct text *value);
/* `names` has spaces between. */
bool json_has_any_member(struct text object, const char *names);

/* Parses `text`, which must be one value. The scope owns the result. */
struct document document_parse(struct scope *scope, const struct source *source, struct text text);

/* A value of our own, as if it had been read from a file of that name. */
struct document document_of(struct scope *scope, const char *name, const json_t *value);

/* Where a value starts in the source. */
const char *document_find(const struct document *document, const json_t *value);

/* Where a string's character stands, given the number of UTF-16 units before it. */
const char *document_find_in_string(const struct document *document, const json_t *string,
                                    size_t units);

#define DOCUMENT_FAIL(scope, document, value, ...)                                                 \
    SOURCE_FAIL(scope, (document)->source, document_find(document, value), __VA_ARGS__)

/* Members of the root. A null member counts as absent. */
json_t *document_member(const struct document *document, const char *name);
json_t *document_require(struct scope *scope, const struct document *document, const char *name);
_Noreturn void document_fail_missing(struct scope *scope, const struct document *document,
                                     const char *name);

/* The value as a string or a whole number, or an error that calls it `what`. */
struct text document_string(struct scope *scope, const struct document *document,
                            const json_t *value, const char *what);
int64_t document_integer(struct scope *scope, const struct document *document, const json_t *value,
                         const char *what, int64_t least, int64_t most);

/* Building. Each of these takes over `value`, and unwinds if jansson ran out of memory. */
json_t *json_owned(struct scope *scope, json_t *value);
json_t *json_put(struct scope *scope, json_t *object, const char *name, json_t *value);
json_t *json_push(struct scope *scope, json_t *array, json_t *value);

json_t *json_of_text(struct text text);

/* A string's contents. */
static inline struct text json_text(const json_t *string)
{
    const char *start = json_string_value(string);
    return (struct text){start, start + json_string_length(string)};
}

/* Writes the value on one line. The second, for digests, puts members in the order of their names,
 * and tries no fewer than so many digits for a real. */
void json_write(struct buffer *buffer, const json_t *value);
void json_write_sorted(struct buffer *buffer, const json_t *value, int least_digits);

/* Writes the text as a JSON string. */
void buffer_add_quoted(struct buffer *buffer, struct text text);

#endif
