#include "reduce/reduction.h"

void link_check_size(const struct link *link, double size, double limit, const char *unit)
{
    if (size > limit)
        LINK_FAIL(link, "as %s this would have about %.*g %s, past the limit of %.0f",
                  link->reduction->to->description.name, size < 10 * limit ? 12 : 3, size, unit,
                  limit);
}

void explain(struct explanation *explanation, const char *format, ...)
{
    struct buffer text = {.scope = explanation->scope};
    va_list arguments;
    va_start(arguments, format);
    buffer_print_list(&text, format, arguments);
    va_end(arguments);
    ARRAY_PUSH(explanation->scope, explanation->paragraphs, buffer_text(&text));
}

void explain_region(struct explanation *explanation, struct region region, const char *format, ...)
{
    struct buffer text = {.scope = explanation->scope};
    va_list arguments;
    va_start(arguments, format);
    buffer_print_list(&text, format, arguments);
    va_end(arguments);
    region.label = buffer_string(&text);
    scope_tick(explanation->scope, 100);
    ARRAY_PUSH(explanation->scope, explanation->regions, region);
}
