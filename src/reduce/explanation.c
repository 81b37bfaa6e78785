/* `reduce --explain`, as comments or as JSON. */
#include <inttypes.h>
#include <string.h>

#include "io/word_wrap.h"
#include "reduce/commands.h"

enum { MAX_LISTED_REGIONS = 400 };

struct explanation link_explain(struct scope *scope, const struct link *link)
{
    struct explanation explanation = {scope, .units = {"row", "column"}};
    link->reduction->explain(link, &explanation);
    return explanation;
}

void regions_to_json(struct scope *scope, region_array regions, json_t *list)
{
    for (size_t i = 0; i < regions.count; i++) {
        const struct region *region = &regions.items[i];
        struct area area = region->area;
        json_t *object = json_push(
            scope, list,
            json_pack("{s:s,s:s,s:I,s:I,s:I,s:I}", "kind", region->kind, "label", region->label,
                      "row", (json_int_t)area.top, "column", (json_int_t)area.left, "height",
                      (json_int_t)area.height, "width", (json_int_t)area.width));
        if (region->variable)
            json_put(scope, object, "variable", json_integer(region->variable));
        if (region->clause)
            json_put(scope, object, "clause", json_integer((json_int_t)region->clause - 1));
    }
}

json_t *explanation_json(struct scope *scope, chain links)
{
    json_t *steps = json_owned(scope, json_array());
    for (size_t i = 0; i < links.count; i++) {
        struct explanation explanation = link_explain(scope, links.items[i]);
        json_t *step = json_push(scope, steps,
                                 json_pack("{s:s}", "reduction", links.items[i]->reduction->name));
        json_t *text = json_put(scope, step, "text", json_array());
        json_t *regions = json_put(scope, step, "regions", json_array());
        for (size_t j = 0; j < explanation.paragraphs.count; j++)
            json_push(scope, text, json_of_text(explanation.paragraphs.items[j]));
        regions_to_json(scope, explanation.regions, regions);
    }
    return steps;
}

static void write_span(struct buffer *out, const char *unit, int64_t first, int64_t count)
{
    if (!unit)
        return;
    buffer_print(out, "%s%s%s %" PRId64, ARRAY_LAST(out->bytes) == ' ' ? "" : ", ", unit,
                 plural((uint64_t)count), first + 1);
    if (count > 1)
        buffer_print(out, "-%" PRId64, first + count);
}

static void write_step(struct buffer *out, const struct link *link)
{
    struct explanation explanation = link_explain(out->scope, link);
    buffer_print(out, "From %s to %s\n", link->reduction->from->description.name,
                 link->reduction->to->description.name);
    for (size_t i = 0; i < explanation.paragraphs.count; i++) {
        struct word_wrap word_wrap = {out};
        buffer_add_string(out, "\n");
        for (struct text rest = explanation.paragraphs.items[i], word;
             text_take_word(&rest, &word);)
            word_wrap_add(&word_wrap, word);
        word_wrap_end(&word_wrap);
    }
    size_t listed = 0;
    for (size_t i = 0; i < explanation.regions.count; i++) {
        const struct region *region = &explanation.regions.items[i];
        if (strcmp(region->kind, "tile") == 0 || listed++ >= MAX_LISTED_REGIONS)
            continue;
        buffer_add_string(out, listed == 1 ? "\n  " : "  ");
        write_span(out, explanation.units[0], region->area.top, region->area.height);
        write_span(out, explanation.units[1], region->area.left, region->area.width);
        buffer_print(out, ": %s\n", region->label);
    }
    if (listed > MAX_LISTED_REGIONS)
        buffer_print(out, "  and %zu more, which --json lists\n", listed - MAX_LISTED_REGIONS);
    if (explanation.picture)
        buffer_print(out, "\n%s", explanation.picture);
    buffer_add_string(out, "\n");
}

void write_explanation(struct buffer *out, chain links, const char *prefix)
{
    struct buffer text = {.scope = scope_open(out->scope)};
    for (size_t i = 0; i < links.count; i++)
        write_step(&text, links.items[i]);
    /* A lone # could be taken for a wall. */
    for (struct text rest = buffer_text(&text), line; text_take_line(&rest, &line);) {
        if (!text_is_empty(line) || *prefix != '#')
            buffer_print(out, "%s%s%.*s", prefix, text_is_empty(line) ? "" : " ",
                         (int)text_size(line), line.start);
        buffer_add_string(out, "\n");
    }
    scope_close(text.scope);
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
