#include "puzzles/crossword/layout.h"

size_t grid_cell_count(const struct crossword *puzzle, uint32_t height, uint32_t width)
{
    size_t middle = puzzle->hexagon ? height / 2 : 0;
    return (size_t)height * width - middle * (middle + 1);
}

/* Fills in which lines pass through each cell, and so how long each line is. */
static void cross_lines(struct layout *layout)
{
    const struct crossword *puzzle = layout->puzzle;
    uint32_t middle = layout->height / 2, *next = layout->lines_through;
    for (uint32_t row = 0; row < layout->height; row++) {
        uint32_t below = puzzle->hexagon && row > middle ? row - middle : 0;
        uint32_t above = puzzle->hexagon && row < middle ? middle - row : 0;
        for (uint32_t place = 0; place < layout->width - below - above; place++) {
            uint32_t lines[AXIS_COUNT] = {row, layout->height + place + below,
                                          layout->height + layout->width + place + above};
            for (enum axis axis = 0; axis < axis_count(puzzle); axis++) {
                *next++ = lines[axis];
                layout->lines[lines[axis]].length++;
            }
        }
    }
}

const struct layout *layout_new(struct scope *scope, const struct crossword *puzzle,
                                uint32_t height, uint32_t width)
{
    struct layout *layout = NEW(scope, struct layout, 1);
    size_t cell_count = grid_cell_count(puzzle, height, width), axes = axis_count(puzzle);
    *layout = (struct layout){puzzle, height, width, (uint32_t)cell_count,
                              height + ((uint32_t)axes - 1) * width};
    layout->lines = NEW(scope, struct line, layout->line_count);
    layout->lines_through = NEW(scope, uint32_t, cell_count * axes);
    cross_lines(layout);

    uint32_t *cells = NEW(scope, uint32_t, cell_count * axes);
    for (uint32_t i = 0; i < layout->line_count; i++) {
        struct line *line = &layout->lines[i];
        line->axis = i < height ? AXIS_ROW : i < height + width ? AXIS_COLUMN : AXIS_DIAGONAL;
        line->index = i < height ? i : i - height - (line->axis == AXIS_DIAGONAL ? width : 0);
        line->clues = clues_of(puzzle, line->axis, line->index);
        line->cells = cells;
        cells += line->length;
    }
    uint32_t *filled = NEW(scope, uint32_t, layout->line_count);
    for (uint32_t cell = 0; cell < cell_count; cell++) {
        scope_tick(scope, 4);
        for (enum axis axis = 0; axis < axes; axis++) {
            uint32_t i = line_through(layout, cell, axis), at = filled[i]++;
            struct line *line = &layout->lines[i];
            line->cells[puzzle->families[axis].upward ? line->length - 1 - at : at] = cell;
        }
    }
    scope_free(scope, filled);
    return layout;
}

const struct layout *layout_with_clue(struct scope *scope, const struct layout *layout,
                                      uint32_t line, uint32_t clue, struct text text)
{
    struct layout *changed = scope_copy(scope, layout, 1, sizeof *layout);
    struct crossword *puzzle = scope_copy(scope, layout->puzzle, 1, sizeof *puzzle);
    struct clue_list old = layout->lines[line].clues;
    ARRAY_DETACH(scope, puzzle->clues);
    ARRAY_DETACH(scope, puzzle->clue_ids);
    changed->puzzle = puzzle;
    changed->lines = scope_copy(scope, layout->lines, layout->line_count, sizeof *layout->lines);
    changed->lines[line].clues =
        (struct clue_list){(uint32_t)puzzle->clue_ids.count, MAX(old.count, 1)};
    for (uint32_t i = 0; i < MAX(old.count, 1); i++)
        ARRAY_PUSH(scope, puzzle->clue_ids,
                   i == clue ? (uint32_t)puzzle->clues.count : clue_id(puzzle, old, i));
    ARRAY_PUSH(scope, puzzle->clues, (struct clue){text, regex_compile(scope, text)});
    return changed;
}

void describe_line(struct buffer *out, const struct crossword *puzzle, enum axis axis,
                   uint32_t index)
{
    buffer_print(out, "%s%s %u", axis_name(puzzle, axis),
                 puzzle->hexagon && axis != AXIS_ROW ? " line" : "", index + 1);
}

const char *line_name(struct scope *scope, const struct layout *layout, const struct line *line)
{
    struct buffer name = {.scope = scope};
    describe_line(&name, layout->puzzle, line->axis, line->index);
    return buffer_string(&name);
}

void describe_cell(struct buffer *out, const struct layout *layout, uint32_t cell)
{
    buffer_print(out, "row %u, %s %u", row_of(layout, cell) + 1,
                 layout->puzzle->hexagon ? "cell" : "column", place_in_row(layout, cell) + 1);
}

void write_letter(struct buffer *out, uint32_t letter, bool in_class)
{
    if (letter < 0x80 && strchr(in_class ? "\\[]^-" : "\\^$.|?*+()[]{}", (int)letter))
        buffer_add_string(out, "\\");
    buffer_add_character(out, letter);
}

void write_clue(struct buffer *out, struct text clue, bool escapes_slashes)
{
    bool escaped = false, in_class = false;
    for (uint32_t character; text_take_character(&clue, &character);) {
        if (is_control(character)) {
            buffer_print(out, "%sx%02X", escaped ? "" : "\\", character);
        } else {
            if (character == '/' && escapes_slashes && !escaped && !in_class)
                buffer_add_string(out, "\\");
            buffer_add_character(out, character);
        }
        if (!escaped && (character == '[' || character == ']'))
            in_class = character == '[';
        escaped = !escaped && character == '\\';
    }
}

void write_clue_literal(struct buffer *out, struct text clue)
{
    buffer_add_string(out, "/");
    write_clue(out, clue, true);
    buffer_add_string(out, "/");
}

const char *clue_for_message(struct scope *scope, struct text clue)
{
    struct buffer out = {.scope = scope};
    struct text start = {clue.start, clue.start + text_quotable_length(clue)};
    write_clue_literal(&out, start);
    if (start.end < clue.end) {
        out.bytes.count--;
        buffer_add_string(&out, ".../");
    }
    return buffer_string(&out);
}
