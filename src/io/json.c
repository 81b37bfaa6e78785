#include "io/json.h"

#include <inttypes.h>
#include <string.h>

enum { WORK_PER_ITEM = 10 };

static void release_value(void *value)
{
    json_decref(value);
}

json_t *json_owned(struct scope *scope, json_t *value)
{
    if (!value)
        scope_stop(scope, FAILURE_MEMORY);
    scope_defer(scope, release_value, value);
    return value;
}

struct document document_of(struct scope *scope, const char *name, const json_t *value)
{
    struct buffer text = {.scope = scope};
    json_write(&text, value);
    struct source source = {name, buffer_text(&text)};
    return document_parse(scope, scope_copy(scope, &source, 1, sizeof source), source.text);
}

json_t *document_member(const struct document *document, const char *name)
{
    json_t *member = json_object_get(document->root, name);
    return json_is_null(member) ? NULL : member;
}

void document_fail_missing(struct scope *scope, const struct document *document, const char *name)
{
    json_t *root = document->root;
    for (void *it = json_object_iter(root); it; it = json_object_iter_next(root, it))
        if (strcmp(json_object_iter_key(it), name) != 0 &&
            text_is_name(text_trim(text_of(json_object_iter_key(it))), name))
            DOCUMENT_FAIL(scope, document, json_object_iter_value(it),
                          "the member \"%s\" must be spelled \"%s\"", json_object_iter_key(it),
                          name);
    DOCUMENT_FAIL(scope, document, root, "the member \"%s\" is missing", name);
}

json_t *document_require(struct scope *scope, const struct document *document, const char *name)
{
    json_t *member = document_member(document, name);
    if (!member)
        document_fail_missing(scope, document, name);
    return member;
}

struct text document_string(struct scope *scope, const struct document *document,
                            const json_t *value, const char *what)
{
    if (!json_is_string(value))
        DOCUMENT_FAIL(scope, document, value, "%s must be a string", what);
    return json_text(value);
}

int64_t document_integer(struct scope *scope, const struct document *document, const json_t *value,
                         const char *what, int64_t least, int64_t most)
{
    double real = json_number_value(value);
    bool whole_real =
        json_is_real(value) && real > -9e15 && real < 9e15 && real == (double)(int64_t)real;
    int64_t number = whole_real ? (int64_t)real : json_integer_value(value);
    if (!(whole_real || json_is_integer(value)) || number < least || number > most)
        DOCUMENT_FAIL(scope, document, value,
                      "%s must be a whole number from %" PRId64 " to %" PRId64, what, least, most);
    return number;
}

json_t *json_put(struct scope *scope, json_t *object, const char *name, json_t *value)
{
    if (json_object_set_new(object, name, value) != 0)
        scope_stop(scope, FAILURE_MEMORY);
    return value;
}

json_t *json_push(struct scope *scope, json_t *array, json_t *value)
{
    if (json_array_append_new(array, value) != 0)
        scope_stop(scope, FAILURE_MEMORY);
    scope_tick(scope, WORK_PER_ITEM);
    return value;
}

json_t *json_of_text(struct text text)
{
    return json_stringn_nocheck(text.start, text_size(text));
}
