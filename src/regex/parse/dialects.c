#include "regex/parse/syntax.h"

#include <string.h>

/* The length of `open`, a run of the characters `inside`, and `close` at the front; or 0. */
static size_t enclosed(struct text text, const char *open, const char *inside, const char *close)
{
    struct text rest = text;
    if (!text_take_prefix(&rest, open))
        return 0;
    const char *start = rest.start;
    text_skip(&rest, inside);
    return rest.start > start && text_take_prefix(&rest, close) ? (size_t)(rest.start - text.start)
                                                                : 0;
}

static size_t foreign_length(struct text text, bool in_class)
{
    static const char NAME[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_=^";
    if (*text.start == '[')
        return enclosed(text, "[:", NAME, ":]");
    if (*text.start == '{')
        return in_class ? 0 : enclosed(text, "{,", "0123456789", "}");
    if (*text.start != '\\' || text_size(text) < 2 ||
        !is_ascii_letter((unsigned char)text.start[1]))
        return 0;
    size_t braces = enclosed((struct text){text.start + 2, text.end}, "{", NAME, "}");
    if (braces && strchr("pPNxugk", text.start[1]))
        return 2 + braces;
    return strchr("bBcdDfknrsStuvwWx", text.start[1]) ? 0 : 2;
}

bool take_foreign_syntax(struct text *pattern, bool *in_class, struct text *piece)
{
    while (!text_is_empty(*pattern)) {
        char first = *pattern->start;
        size_t length =
            first == '[' || first == '{' || first == '\\' ? foreign_length(*pattern, *in_class) : 0;
        *piece = (struct text){pattern->start, pattern->start + length};
        pattern->start += length ? length : first == '\\' && text_size(*pattern) > 1 ? 2 : 1;
        if (first == '[' || first == ']')
            *in_class = first == '[' && !length;
        if (length)
            return true;
    }
    return false;
}
