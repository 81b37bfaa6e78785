/* A crossword's canonical form. What differs between formats is evened out: a clue for every line
 * is written out for each, clues are escaped as in our text form, and the clues that stand in for a
 * missing one are dropped. */
#include "base/containers/sorted_set.h"
#include "framework/identity.h"
#include "puzzles/crossword/layout.h"
#include "puzzles/crossword/type.h"

static bool has_line_end(const index_array *alphabet)
{
    return sorted_has(alphabet, '\n') || sorted_has(alphabet, '\r') ||
           sorted_has(alphabet, 0x2028) || sorted_has(alphabet, 0x2029);
}

static bool is_filler(const struct crossword *puzzle, struct text clue)
{
    return text_equals(clue, text_of("[\\s\\S]*")) ||
           (text_equals(clue, text_of(".*")) && !has_line_end(&puzzle->alphabet));
}

void identify_crossword(struct identity *identity, const void *argument)
{
    const struct crossword *puzzle = argument;
    struct buffer text = {.scope = identity->scope};
    identity_number(identity, puzzle->hexagon);
    identity_number(identity, puzzle->height);
    identity_number(identity, puzzle->width);
    for (size_t i = 0; i < puzzle->alphabet.count; i++)
        buffer_add_character(&text, puzzle->alphabet.items[i]);
    identity_text(identity, buffer_text(&text));
    buffer_truncate(&text, 0);
    for (enum axis axis = 0; axis < axis_count(puzzle); axis++) {
        identity_number(identity, puzzle->families[axis].upward);
        uint32_t lines = MAX(axis == AXIS_ROW ? puzzle->height : puzzle->width, 1);
        for (uint32_t line = 0; line < lines; line++) {
            struct clue_list list = clues_of(puzzle, axis, line);
            for (uint32_t i = 0; i < list.count; i++) {
                struct text clue = puzzle->clues.items[clue_id(puzzle, list, i)].text;
                if (is_filler(puzzle, clue))
                    continue;
                write_clue(&text, clue, true);
                identity_add_member(identity, &text);
            }
            identity_end_set(identity);
        }
    }
}
