#include "reduce/constructions/clue_text.h"

#include "puzzles/crossword/model.h"

void add_any_bits(struct buffer *clue, size_t count)
{
    scope_tick(clue->scope, 5 * count);
    while (count-- > 0)
        buffer_add_string(clue, "(0|1)");
}

void check_crossword_size(const struct link *link, double height, double width, double characters)
{
    link_check_size(link, MAX(height, width), MAX_CROSSWORD_SIDE, "cells a side");
    link_check_size(link, height * width, MAX_CROSSWORD_CELLS, "cells");
    link_check_size(link, characters, MAX_REGEX_BYTES, "characters of clues");
}

json_t *take_clue(struct buffer *clue)
{
    const char *text = buffer_string(clue);
    size_t groups = 0;
    for (const char *at = text; *at; at++)
        groups += *at == '(' && at[1] != '?';
    struct buffer plain = {.scope = clue->scope};
    for (const char *at = text; groups > MAX_REGEX_GROUPS && *at; at++)
        buffer_add(&plain, *at == '(' && at[1] != '?' ? text_of("(?:") : (struct text){at, at + 1});
    json_t *string = json_of_text(buffer_text(groups > MAX_REGEX_GROUPS ? &plain : clue));
    scope_free(plain.scope, plain.bytes.items);
    clue->bytes.count = 0;
    return string;
}
