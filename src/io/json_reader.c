/* JSON text to jansson's values. jansson's own parser is not used, for measured reasons (2.14):
 *
 * - It is wrong when memory runs out, which a batch under a memory limit must survive. Failing each
 *   allocation in turn, while it read {"rows":["ABC..."]} with 1 to 70 letters, made 737 trials. In
 *   104 it returned a wrong value, having dropped a letter; in 140 it blamed the text; in 3 it
 *   crashed.
 * - It took 3 times as long on an 18 MB formula, and 12 times on an 8 MB Rush Hour circuit. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "io/json.h"

enum { MAX_NESTING = 2048, MAX_QUOTED_BYTES = 20, WORK_PER_VALUE = 20 };

/* What jansson and the allocator take for each, besides the text of a string or a name. */
enum { NUMBER_BYTES = 32, STRING_BYTES = 72, ARRAY_BYTES = 128, OBJECT_BYTES = 224 };
enum { ITEM_BYTES = 8, MEMBER_BYTES = 96 };

static const double SECONDS_TO_FREE_A_BYTE = 0.8e-9;

/* Each value joins its parent as soon as it is made, so the root owns all that there is. */
struct reader {
    struct scope *scope;
    const struct source *source;
    struct text rest;
    struct buffer name, scratch;
    json_t *root;
    long long charged;
};

static void release(void *argument)
{
    struct reader *reader = argument;
    json_decref(reader->root);
    task_charge_foreign(reader->scope->task, -reader->charged, SECONDS_TO_FREE_A_BYTE);
}

static void charge(struct reader *reader, size_t bytes)
{
    if (!task_charge_foreign(reader->scope->task, (long long)bytes, SECONDS_TO_FREE_A_BYTE))
        scope_stop(reader->scope, FAILURE_MEMORY);
    reader->charged += (long long)bytes;
}

/* The next byte, or 0 at the end. */
static char next(const struct reader *reader)
{
    if (text_is_empty(reader->rest))
        return '\0';
    return *reader->rest.start;
}

static bool take(struct reader *reader, char wanted)
{
    bool found = next(reader) == wanted;
    reader->rest.start += found;
    return found;
}

static void skip_space(struct reader *reader)
{
    for (char at; (at = next(reader)) == ' ' || at == '\n' || at == '\t' || at == '\r';)
        reader->rest.start++;
}

static _Noreturn void fail_at(struct reader *reader, const char *at, const char *what,
                              const char *advice)
{
    struct text rest = {at, reader->rest.end};
    if (text_is_empty(rest))
        SOURCE_FAIL(reader->scope, reader->source, at, "broken JSON: %s near the end", what);
    if (*at == '\'' || text_take_prefix(&rest, "“") || text_take_prefix(&rest, "”"))
        advice = " (JSON needs straight double quotes)";
    uint32_t character;
    do
        text_take_character(&rest, &character);
    while (!text_is_empty(rest) && rest.start - at < MAX_QUOTED_BYTES &&
           !strchr(" \t\n,:]}", *rest.start));
    SOURCE_FAIL(reader->scope, reader->source, at, "broken JSON: %s near '%.*s'%s", what,
                (int)(rest.start - at), at, advice);
}

static _Noreturn void fail(struct reader *reader, const char *what)
{
    fail_at(reader, reader->rest.start, what, "");
}

/* The four digits of an escape \uXXXX, or UINT32_MAX. */
static uint32_t take_unit(struct reader *reader)
{
    char digits[5] = {0};
    if (text_size(reader->rest) >= 4)
        memcpy(digits, reader->rest.start, 4);
    if (strspn(digits, "0123456789abcdefABCDEF") < 4)
        return UINT32_MAX;
    reader->rest.start += 4;
    return (uint32_t)strtoul(digits, NULL, 16);
}

static uint32_t take_escape(struct reader *reader)
{
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    const char *start = reader->rest.start++;
    for (size_t i = 0; letters[i]; i++)
        if (take(reader, letters[i]))
            return (uint32_t)meanings[i];
    uint32_t unit = take(reader, 'u') ? take_unit(reader) : UINT32_MAX;
    if (unit == UINT32_MAX)
        fail_at(reader, start, "invalid escape", " (in JSON, write each backslash twice)");
    if (unit < 0xD800 || unit > 0xDFFF)
        return unit;
    uint32_t low = unit < 0xDC00 && text_take_prefix(&reader->rest, "\\u") ? take_unit(reader) : 0;
    if (low < 0xDC00 || low > 0xDFFF)
        fail_at(reader, start, "half of a surrogate pair", "");
    return 0x10000 + ((unit - 0xD800) << 10) + (low - 0xDC00);
}

/* After the opening quote. The result is part of the source unless it needed the buffer. */
static struct text take_string(struct reader *reader, struct buffer *buffer)
{
    const char *opening = reader->rest.start - 1;
    buffer->bytes.count = 0;
    for (;;) {
        struct text plain = {reader->rest.start, reader->rest.start};
        while (plain.end < reader->rest.end && (unsigned char)*plain.end >= ' ' &&
               *plain.end != '"' && *plain.end != '\\')
            plain.end++;
        reader->rest.start = plain.end;
        scope_tick(reader->scope, 1 + text_size(plain) / 2);
        bool ends = take(reader, '"');
        if (ends && buffer->bytes.count == 0)
            return plain;
        buffer_add(buffer, plain);
        if (ends)
            return buffer_text(buffer);
        if (next(reader) == '\\')
            buffer_add_character(buffer, take_escape(reader));
        else if (next(reader) == '\n' || text_is_empty(reader->rest))
            fail_at(reader, opening, "a string does not end on its line", "");
        else
            fail(reader, "a control character in a string");
    }
}

static struct text take_digits(struct reader *reader, const char *number)
{
    const char *start = reader->rest.start;
    while (next(reader) >= '0' && next(reader) <= '9')
        reader->rest.start++;
    if (reader->rest.start == start)
        fail_at(reader, number, "a value expected", "");
    return (struct text){start, reader->rest.start};
}

static double take_real(struct reader *reader, const char *start)
{
    if (take(reader, '.'))
        take_digits(reader, start);
    if (take(reader, 'e') || take(reader, 'E')) {
        if (!take(reader, '+'))
            take(reader, '-');
        take_digits(reader, start);
    }
    reader->scratch.bytes.count = 0;
    buffer_add(&reader->scratch, (struct text){start, reader->rest.start});
    double real = read_real(buffer_string(&reader->scratch), NULL);
    if (isinf(real))
        fail_at(reader, start, "too big a number", "");
    return real;
}

static json_t *take_number(struct reader *reader)
{
    const char *start = reader->rest.start;
    bool is_negative = take(reader, '-');
    struct text digits = take_digits(reader, start);
    if (*digits.start == '0' && text_size(digits) > 1)
        fail_at(reader, start, "a number starts with 0", "");
    if (next(reader) == '.' || next(reader) == 'e' || next(reader) == 'E')
        return json_real(take_real(reader, start));
    json_int_t number = 0;
    for (const char *at = digits.start; at < digits.end; at++)
        if (__builtin_mul_overflow(number, 10, &number) ||
            __builtin_add_overflow(number, is_negative ? '0' - *at : *at - '0', &number))
            fail_at(reader, start, "too big an integer", "");
    return json_integer(number);
}

/* An array or an object comes back empty. Null if memory ran out. */
static json_t *begin_value(struct reader *reader)
{
    scope_tick(reader->scope, WORK_PER_VALUE);
    skip_space(reader);
    if (take(reader, '"')) {
        struct text string = take_string(reader, &reader->scratch);
        charge(reader, STRING_BYTES + text_size(string));
        return json_stringn_nocheck(string.start, text_size(string));
    }
    char first = next(reader);
    charge(reader, first == '[' ? ARRAY_BYTES : first == '{' ? OBJECT_BYTES : NUMBER_BYTES);
    if (take(reader, '['))
        return json_array();
    if (take(reader, '{'))
        return json_object();
    if (first == 't' && text_take_prefix(&reader->rest, "true"))
        return json_true();
    if (first == 'f' && text_take_prefix(&reader->rest, "false"))
        return json_false();
    if (first == 'n' && text_take_prefix(&reader->rest, "null"))
        return json_null();
    return take_number(reader);
}

static struct text take_name(struct reader *reader, const json_t *object)
{
    skip_space(reader);
    const char *start = reader->rest.start;
    if (!take(reader, '"'))
        fail(reader, "a member's name in quotes expected");
    struct text name = take_string(reader, &reader->name);
    if (memchr(name.start, 0, text_size(name)))
        fail_at(reader, start, "a null character in a member's name", "");
    if (json_object_getn(object, name.start, text_size(name)))
        fail_at(reader, start, "duplicate object key", "");
    skip_space(reader);
    if (!take(reader, ':'))
        fail(reader, "':' expected");
    return name;
}

static void fill(struct reader *reader, json_t *parent, int depth)
{
    bool is_object = json_is_object(parent);
    if (!is_object && !json_is_array(parent))
        return;
    if (depth > MAX_NESTING)
        SOURCE_FAIL(reader->scope, reader->source, reader->rest.start - 1,
                    "broken JSON: it is nested deeper than the limit of %d", MAX_NESTING);
    char closing = is_object ? '}' : ']';
    skip_space(reader);
    if (take(reader, closing))
        return;
    do {
        struct text name = is_object ? take_name(reader, parent) : (struct text){0};
        charge(reader, is_object ? MEMBER_BYTES + text_size(name) : ITEM_BYTES);
        json_t *value = begin_value(reader);
        if (is_object ? json_object_setn_new_nocheck(parent, name.start, text_size(name), value)
                      : json_array_append_new(parent, value))
            scope_stop(reader->scope, FAILURE_MEMORY);
        fill(reader, value, depth + 1);
        skip_space(reader);
    } while (take(reader, ','));
    if (!take(reader, closing))
        fail(reader, is_object ? "',' or '}' expected" : "',' or ']' expected");
}

struct document document_parse(struct scope *scope, const struct source *source, struct text text)
{
    struct reader *reader = NEW(scope, struct reader, 1);
    *reader = (struct reader){scope, source, text, {scope}, {scope}};
    scope_defer(scope, release, reader);
    reader->root = begin_value(reader);
    if (!reader->root)
        scope_stop(scope, FAILURE_MEMORY);
    fill(reader, reader->root, 1);
    skip_space(reader);
    if (!text_is_empty(reader->rest))
        fail(reader, "the end expected");
    scope_free(scope, reader->name.bytes.items);
    scope_free(scope, reader->scratch.bytes.items);
    return (struct document){source, text, reader->root};
}
