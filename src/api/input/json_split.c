/* Cutting a JSON file into its puzzles or results, without parsing them. */
#include "api/input/input.h"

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

struct splitter {
    struct scope *scope;
    const struct source *source;
    json_item_test *is_item;
    const struct options *options;
    text_array *values;
};

static void add_value(const struct splitter *splitter, struct text value, bool may_be_pack);

/* The items are parsed later, one by one, so only what stands between them is checked here. */
static void split_array(const struct splitter *splitter, struct text array, bool may_hold_packs)
{
    struct text rest = text_trim((struct text){array.start + 1, array.end}), value;
    const char *expected = NULL;
    for (bool has_more = *rest.start != ']'; has_more && !expected; rest = text_trim(rest)) {
        if (strchr(",:]}", *rest.start) || !json_take_value(&rest, &value)) {
            expected = "a value";
        } else {
            add_value(splitter, value, may_hold_packs);
            rest = text_trim(rest);
            has_more = text_take_prefix(&rest, ",");
        }
    }
    if (expected || *rest.start != ']')
        SOURCE_FAIL(splitter->scope, splitter->source, rest.start,
                    "broken JSON: %s expected near '%.1s'", expected ? expected : "',' or ']'",
                    rest.start);
}

/* A pack, as regexcrossword.com has them, stands for the array in its member "puzzles". */
static void add_value(const struct splitter *splitter, struct text value, bool may_be_pack)
{
    struct text puzzles;
    scope_tick(splitter->scope, text_size(value));
    if (!may_be_pack || !json_find_member(value, "puzzles", &puzzles) || *puzzles.start != '[' ||
        splitter->is_item(splitter->options, value)) {
        ARRAY_PUSH(splitter->scope, *splitter->values, value);
        return;
    }
    struct scope *scratch = scope_open(splitter->scope);
    document_parse(scratch, splitter->source, value);
    scope_close(scratch);
    split_array(splitter, puzzles, false);
}

void input_split_json(struct scope *scope, const struct source *source, struct text text,
                      json_item_test *is_item, const struct options *options, text_array *values)
{
    const struct splitter splitter = {scope, source, is_item, options, values};
    bool has_lines = false, after_comma = false;
    while (text = text_trim(text), !text_is_empty(text)) {
        struct text value = text, line;
        bool starts_line = text.start == source->text.start || text.start[-1] == '\n';
        if (after_comma && *text.start == ',')
            SOURCE_FAIL(scope, source, text.start, "broken JSON: a value expected near ','");
        after_comma = *text.start == ',';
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
            split_array(&splitter, value, true);
        } else {
            add_value(&splitter, value, true);
        }
    }
}
