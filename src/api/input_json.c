#include "api/input_json.h"

#include <string.h>

static bool is_whole_value(struct text text)
{
    struct text value;
    return json_take_value(&text, &value);
}

/* In a file with one value a line, a broken line must not swallow the ones after it. Once one has
 * been found, the file is known to be of that kind, and is not searched to its end again. */
static bool take_broken_line(bool *has_lines, struct text *rest, struct text *value)
{
    struct text after = *rest, next;
    if (!text_take_line(&after, value))
        return false;
    *value = text_trim(*value);
    struct text following = after;
    if (!text_take_content_line(&following, &next) || *next.start != '{' ||
        next.start[-1] != '\n' || !is_whole_value(next) || is_whole_value(*value))
        return false;
    if (!*has_lines && strchr("[,:", value->end[-1]) && is_whole_value(*rest))
        return false;
    *rest = after;
    return *has_lines = true;
}

/* A pack, as regexcrossword.com has them, stands for the array in its member "puzzles". */
static void add_value(struct scope *scope, struct text value, text_array *values)
{
    struct text puzzles;
    scope_tick(scope, text_size(value));
    if (json_find_member(value, "puzzles", &puzzles) && *puzzles.start == '[') {
        struct text rest = {puzzles.start + 1, puzzles.end - 1}, puzzle;
        while (json_take_value(&rest, &puzzle))
            ARRAY_PUSH(scope, *values, puzzle);
    } else {
        ARRAY_PUSH(scope, *values, value);
    }
}

static void split_array(struct scope *scope, const struct source *source, struct text array,
                        text_array *values)
{
    struct text rest = {array.start + 1, array.end - 1}, value;
    if (array.end[-1] != ']')
        SOURCE_FAIL(scope, source, array.end - 1, "broken JSON: the array must end with ]");
    while (json_take_value(&rest, &value))
        add_value(scope, value, values);
}

void input_split_json(struct scope *scope, const struct source *source, struct text text,
                      text_array *values)
{
    bool has_lines = false;
    while (text = text_trim(text), !text_is_empty(text)) {
        struct text value = text, line;
        bool starts_line = text.start == source->text.start || text.start[-1] == '\n';
        if (text_starts_comment(text)) {
            text_take_line(&text, &line);
        } else if (text_take_prefix(&text, ",")) {
            continue;
        } else if (*text.start != '{' && *text.start != '[') {
            text_take_line(&text, &line);
            ARRAY_PUSH(scope, *values, line);
        } else if (*text.start == '{' && starts_line &&
                   take_broken_line(&has_lines, &text, &value)) {
            ARRAY_PUSH(scope, *values, value);
        } else if (!json_take_value(&text, &value)) {
            ARRAY_PUSH(scope, *values, text); /* parsing it will say where it breaks */
            return;
        } else if (*value.start == '[') {
            split_array(scope, source, value, values);
        } else {
            add_value(scope, value, values);
        }
    }
}
