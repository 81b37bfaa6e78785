/* jansson writes the strings. It is not given whole values, for two measured reasons: at our limit
 * of nesting its writer overflows a stack of 512 KB, and its spelling of reals depends on its
 * version (0.1 is 0.10000000000000001 up to 2.14), which a digest must not. */
#include <float.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "io/json.h"

enum { WORK_PER_VALUE = 10 };

struct writer {
    struct buffer *out;
    bool sorts_names;
    int least_digits;
};

/* As "%g" spells it with the fewest digits, from `digits` on, that give the same number back; but
 * with a point or an exponent, which has no plus sign or leading zero. */
__attribute__((noinline)) static void write_real(struct buffer *out, double real, int digits)
{
    char text[32];
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL), before = uselocale(plain);
    do
        snprintf(text, sizeof text, "%.*g", digits, real);
    while (strtod(text, NULL) != real && digits++ < DBL_DECIMAL_DIG);
    uselocale(before);
    freelocale(plain);
    const char *exponent = strchr(text, 'e');
    if (exponent)
        buffer_print(out, "%.*se%ld", (int)(exponent - text), text, strtol(exponent + 1, NULL, 10));
    else
        buffer_print(out, "%s%s", text, strchr(text, '.') ? "" : ".0");
}

void buffer_add_quoted(struct buffer *buffer, struct text text)
{
    const char *at = text.start;
    while (at < text.end && (unsigned char)*at >= ' ' && *at != '"' && *at != '\\')
        at++;
    scope_tick(buffer->scope, text_size(text));
    if (at == text.end) {
        buffer_add_string(buffer, "\"");
        buffer_add(buffer, text);
        buffer_add_string(buffer, "\"");
        return;
    }
    struct scope *scope = scope_open(buffer->scope);
    size_t room = sizeof "\\u0000" * (text_size(text) + 1);
    char *quoted = scope_resize(scope, NULL, room, 1);
    size_t size = json_dumpb(json_owned(scope, json_of_text(text)), quoted, room, JSON_ENCODE_ANY);
    if (size == 0)
        scope_stop(scope, FAILURE_MEMORY);
    buffer_add(buffer, (struct text){quoted, quoted + size});
    scope_close(scope);
}

static int compare_names(const void *first, const void *second)
{
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

static void write_value(const struct writer *writer, const json_t *value);

static void write_object(const struct writer *writer, json_t *object)
{
    size_t count = 0;
    const char **names = NEW(writer->out->scope, const char *, json_object_size(object));
    for (void *it = json_object_iter(object); it; it = json_object_iter_next(object, it))
        names[count++] = json_object_iter_key(it);
    if (writer->sorts_names)
        qsort(names, count, sizeof *names, compare_names);
    buffer_add_string(writer->out, "{");
    for (size_t i = 0; i < count; i++) {
        buffer_add_string(writer->out, i ? "," : "");
        buffer_add_quoted(writer->out, text_of(names[i]));
        buffer_add_string(writer->out, ":");
        write_value(writer, json_object_iter_value(json_object_key_to_iter(names[i])));
    }
    buffer_add_string(writer->out, "}");
    scope_free(writer->out->scope, names);
}

static void write_value(const struct writer *writer, const json_t *value)
{
    struct buffer *out = writer->out;
    scope_tick(out->scope, WORK_PER_VALUE);
    switch (json_typeof(value)) {
    case JSON_OBJECT: write_object(writer, (json_t *)value); break;
    case JSON_STRING: buffer_add_quoted(out, json_text(value)); break;
    case JSON_INTEGER: buffer_add_number(out, json_integer_value(value)); break;
    case JSON_REAL: write_real(out, json_real_value(value), writer->least_digits); break;
    case JSON_TRUE: buffer_add_string(out, "true"); break;
    case JSON_FALSE: buffer_add_string(out, "false"); break;
    case JSON_NULL: buffer_add_string(out, "null"); break;
    case JSON_ARRAY:
        buffer_add_string(out, "[");
        for (size_t i = 0; i < json_array_size(value); i++) {
            buffer_add_string(out, i ? "," : "");
            write_value(writer, json_array_get(value, i));
        }
        buffer_add_string(out, "]");
    }
}

void json_write(struct buffer *buffer, const json_t *value)
{
    write_value(&(struct writer){.out = buffer, .least_digits = DBL_DIG}, value);
}

void json_write_sorted(struct buffer *buffer, const json_t *value, int least_digits)
{
    write_value(&(struct writer){.out = buffer, .sorts_names = true, .least_digits = least_digits},
                value);
}
