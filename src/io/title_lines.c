#include "io/title_lines.h"

enum { SHORTEST_RULE = 3 };

static bool is_upper(uint32_t byte)
{
    return byte >= 'A' && byte <= 'Z';
}

static bool is_lower(uint32_t byte)
{
    return byte >= 'a' && byte <= 'z';
}

static bool has_run(struct text text, bool (*fits)(uint32_t), size_t length)
{
    size_t run = 0;
    for (const char *at = text.start; at < text.end && run < length; at++)
        run = fits((unsigned char)*at) ? run + 1 : 0;
    return run == length;
}

bool has_lower_case(struct text text)
{
    return has_run(text, is_lower, 1);
}

bool is_capitalised(struct text word)
{
    return text_size(word) > 2 && is_upper((unsigned char)*word.start) &&
           has_run((struct text){word.start + 1, word.end}, is_lower, text_size(word) - 1);
}

bool is_prose(struct text line)
{
    return text_contains(text_trim(line), ' ') && has_run(line, is_upper, 1) &&
           has_run(line, is_lower, 2);
}

bool looks_like_setting(struct text line)
{
    struct text key, value;
    return text_split_setting(line, &key, &value) && !text_is_empty(key) && !text_is_empty(value) &&
           !text_contains(key, ' ');
}

static bool is_rule(struct text line, const char *stroke)
{
    struct text other;
    return text_size(line) >= SHORTEST_RULE && !text_take_token(&line, stroke, &other);
}

/* Dashes may also be a grid's blank row, under one in capitals. */
static bool is_underlined(struct text title, struct text rule)
{
    return (is_rule(rule, "=") || (is_rule(rule, "-") && has_lower_case(title))) &&
           is_upper((unsigned char)*title.start) && has_run(title, is_ascii_letter, 3) &&
           !looks_like_setting(title);
}

struct text past_title(struct text text)
{
    struct text rest = text, line, rule;
    if (!text_take_content_line(&rest, &line))
        return text;
    if (text_size(line) <= sizeof "sep=" && text_take_prefix(&line, "sep="))
        return rest;
    if (is_rule(line, "=") && !text_take_content_line(&rest, &line))
        return text;
    return text_take_line(&rest, &rule) && is_underlined(line, text_trim(rule)) ? rest : text;
}

text_array take_titles(struct scope *scope, struct text *text, data_test *cannot_be_data)
{
    text_array titles = {0};
    for (struct text rest = *text, line;
         titles.count < MAX_TITLE_LINES && text_take_content_line(&rest, &line) &&
         !text_is_empty(text_trim(rest)) && cannot_be_data(scope, line, rest);
         *text = rest)
        ARRAY_PUSH(scope, titles, line);
    return titles;
}
