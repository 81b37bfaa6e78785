/* Finding places in JSON text by its brackets and quotes, without parsing it. jansson can do
 * neither job: its values keep no positions, for errors; and it can cut a file into puzzles only by
 * building them all, and not at all past a broken one. Scanning an 18 MB file took a twentieth of
 * the time that jansson 2.14 took to parse it, and no memory. */
#include <string.h>

#include "io/json.h"

bool json_is_likely(struct text text)
{
    text = text_trim(text);
    if (text_take_prefix(&text, "{"))
        return true;
    if (!text_take_prefix(&text, "["))
        return false;
    text = text_trim(text);
    return text_is_empty(text) || strchr("{[\"],", *text.start);
}

/* The end of the string that opens at `at`. A string cannot span lines. */
static const char *skip_string(const char *at, const char *end)
{
    for (at++; at < end && *at != '"' && *at != '\n'; at++)
        if (*at == '\\' && at + 1 < end)
            at++;
    return at < end ? at + 1 : end;
}

static const char *skip_word(const char *at, const char *end)
{
    do
        at++;
    while (at < end && !strchr(" \t\n,:[]{}\"", *at));
    return at;
}

static const char *skip_any(const char *at, const char *end, const char *characters)
{
    while (at < end && strchr(characters, *at))
        at++;
    return at;
}

bool json_take_value(struct text *rest, struct text *value)
{
    const char *at = value->start = skip_any(rest->start, rest->end, " \t\n,:");
    size_t depth = 0;
    do {
        if (at == rest->end)
            return false;
        if (*at == '"')
            at = skip_string(at, rest->end);
        else if (*at == '{' || *at == '[')
            depth++, at++;
        else if (depth == 0)
            at = skip_word(at, rest->end);
        else if (*at++ == '}' || at[-1] == ']')
            depth--;
    } while (depth > 0);
    rest->start = value->end = at;
    return true;
}

bool json_find_member(struct text object, const char *name, struct text *value)
{
    struct text key;
    if (!text_take_prefix(&object, "{"))
        return false;
    while (json_take_value(&object, &key) && json_take_value(&object, value))
        if (text_take_prefix(&key, "\"") && text_take_prefix(&key, name) && text_size(key) == 1)
            return true;
    return false;
}

bool json_has_any_member(struct text object, const char *names)
{
    struct text key, value;
    if (text_take_prefix(&object, "{"))
        while (json_take_value(&object, &key) && json_take_value(&object, &value))
            if (text_size(key) > 2 &&
                text_is_among((struct text){key.start + 1, key.end - 1}, names))
                return true;
    return false;
}

/* Moves `at` over the text of `value` and returns false, or stops at `wanted` if it is inside. */
static bool walk(const char **at, const char *end, json_t *value, const json_t *wanted)
{
    static const char between[] = " \t\n,:]}";
    *at = skip_any(*at, end, between);
    if (value == wanted)
        return true;
    if (json_is_array(value)) {
        ++*at;
        for (size_t i = 0; i < json_array_size(value); i++)
            if (walk(at, end, json_array_get(value, i), wanted))
                return true;
    } else if (json_is_object(value)) {
        ++*at;
        for (void *it = json_object_iter(value); it; it = json_object_iter_next(value, it)) {
            *at = skip_string(skip_any(*at, end, between), end);
            if (walk(at, end, json_object_iter_value(it), wanted))
                return true;
        }
    } else {
        *at = json_is_string(value) ? skip_string(*at, end) : skip_word(*at, end);
    }
    return false;
}

const char *document_find(const struct document *document, const json_t *value)
{
    const char *at = document->text.start;
    return walk(&at, document->text.end, document->root, value) ? at : document->text.start;
}

const char *document_find_in_string(const struct document *document, const json_t *string,
                                    size_t units)
{
    struct text rest = {document_find(document, string) + 1, document->text.end};
    uint32_t character;
    for (size_t passed = 0; passed < units && text_take_character(&rest, &character); passed++) {
        if (character == '\\')
            rest.start += *rest.start == 'u' ? 5 : 1;
        passed += character > 0xFFFF;
    }
    return rest.start;
}
