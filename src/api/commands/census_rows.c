/* The finished list of a census. */
#include "api/commands/census.h"

#include <stdlib.h>
#include <string.h>

int compare_rows(const char *a, const char *b)
{
    while (*a == *b && *a != '\n' && *a)
        a++, b++;
    size_t a_digits = strspn(a, "0123456789"), b_digits = strspn(b, "0123456789");
    return a_digits != b_digits ? (a_digits < b_digits ? -1 : 1) : (*a > *b) - (*a < *b);
}

static int compare_lines(const void *first, const void *second)
{
    return compare_rows(((const struct text *)first)->start, ((const struct text *)second)->start);
}

void deliver_sorted(struct scope *scope, struct text text, struct outlet outlet)
{
    text_array lines = {0};
    for (struct text line; text_take_line(&text, &line);)
        ARRAY_PUSH(scope, lines, line);
    if (lines.items)
        qsort(lines.items, lines.count, sizeof *lines.items, compare_lines);
    struct buffer part = {.scope = scope};
    for (size_t i = 0; i < lines.count; i++) {
        buffer_add(&part, lines.items[i]);
        buffer_add_string(&part, "\n");
        if (part.bytes.count < DELIVERY_BYTES && i + 1 < lines.count)
            continue;
        if (!deliver(outlet, (gadgetry_result){GADGETRY_OK, buffer_string(&part), ""}))
            return;
        part.bytes.count = 0;
    }
}

struct text rows_as_json(struct scope *scope, struct text rows, size_t width)
{
    struct buffer out = {.scope = scope};
    for (struct text line, moves, board, states, distances; text_take_line(&rows, &line);) {
        text_take_word(&line, &moves);
        text_take_word(&line, &board);
        text_take_word(&line, &states);
        text_take_word(&line, &distances);
        text_take_prefix(&moves, "0");
        buffer_print(&out,
                     "{\"type\":\"rush-hour\",\"meta\":{\"moves\":%.*s,\"states\":%.*s,"
                     "\"distances\":[%.*s]},\"board\":",
                     (int)text_size(moves), moves.start, (int)text_size(states), states.start,
                     (int)text_size(distances), distances.start);
        for (const char *row = board.start; row + width <= board.end; row += width)
            buffer_print(&out, "%c\"%.*s\"", row == board.start ? '[' : ',', (int)width, row);
        buffer_add_string(&out, "]}\n");
    }
    return buffer_text(&out);
}
