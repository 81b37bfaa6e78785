/* The format of Antoine Trux's solver: "key = value" lines, then one quoted clue a line. A hexagon
 * lists its rows, its up-left lines, and then its down-left lines from last to first. */
#include "puzzles/crossword/formats/formats.h"
#include "puzzles/crossword/layout.h"

enum key { ROWS, COLUMNS, PER_ROW, PER_COLUMN, PER_LINE, KEY_COUNT };

static const char *const KEYS[KEY_COUNT] = {"num_rows", "num_cols", "num_regexes_per_row",
                                            "num_regexes_per_col", "num_regexes_per_line"};

struct trux {
    uint64_t values[KEY_COUNT]; /* 0 if absent */
    bool has_shape, hexagonal;
    text_array clues;
};

static enum key key_named(struct text name)
{
    enum key key = 0;
    while (key < KEY_COUNT && !text_is_name(name, KEYS[key]))
        key++;
    return key;
}

static bool claims_trux(const struct reading *file)
{
    struct text text = file->text;
    struct text line, key, value;
    for (int i = 0; i < 12 && text_take_content_line(&text, &line); i++)
        if (text_split_setting(line, &key, &value) &&
            (text_is_name(key, "shape") || key_named(key) < KEY_COUNT))
            return true;
    return false;
}

static void read_setting(struct reading *reading, struct trux *trux, struct text name,
                         struct text value)
{
    if (text_is_name(name, "shape")) {
        trux->has_shape = true;
        trux->hexagonal = text_is_name(value, "hexagonal");
        if (!trux->hexagonal && !text_is_name(value, "rectangular"))
            READING_FAIL(reading, value.start, "the shape must be rectangular or hexagonal");
        return;
    }
    enum key key = key_named(name);
    if (!text_to_number(value, &trux->values[key]) || trux->values[key] == 0 ||
        trux->values[key] > MAX_CROSSWORD_SIDE)
        READING_FAIL(reading, value.start, "%s must be a whole number from 1 to %d", KEYS[key],
                     MAX_CROSSWORD_SIDE);
}

static struct trux read_lines(struct reading *reading)
{
    struct trux trux = {0};
    bool in_title = true;
    for (struct text rest = reading->text, line, name, value;
         text_take_content_line(&rest, &line);) {
        if (*line.start == '\'' && !in_title) {
            if (text_size(line) < 2 || line.end[-1] != '\'')
                READING_FAIL(reading, line.end, "the clue has no closing ' at the end of its line");
            ARRAY_PUSH(reading->scope, trux.clues, (struct text){line.start + 1, line.end - 1});
        } else if (text_split_setting(line, &name, &value) &&
                   (text_is_name(name, "shape") || key_named(name) < KEY_COUNT)) {
            read_setting(reading, &trux, name, value);
            in_title = false;
        } else if (!in_title) {
            READING_FAIL(reading, line.start,
                         "expected a clue in single quotes, or a setting such as num_rows = 3");
        }
    }
    if (!trux.has_shape)
        PUZZLE_FAIL(reading, "\"shape = rectangular\" or \"shape = hexagonal\" is missing");
    return trux;
}

static size_t required(struct reading *reading, const struct trux *trux, enum key key)
{
    if (!trux->values[key])
        PUZZLE_FAIL(reading, "the setting %s is missing", KEYS[key]);
    return (size_t)trux->values[key];
}

/* Adds a family whose clues start at `clues`, and returns where they end. */
static const struct text *add_family(struct reading *reading, struct crossword *puzzle,
                                     enum axis axis, const struct text *clues, size_t lines,
                                     size_t per_line)
{
    bool backward = puzzle->hexagon && axis == AXIS_COLUMN;
    for (size_t i = 0; i < lines; i++) {
        crossword_add_line(reading, puzzle, axis);
        for (size_t j = 0; j < per_line; j++)
            crossword_add_clue(reading, puzzle, axis,
                               clues[(backward ? lines - 1 - i : i) * per_line + j], NULL);
    }
    return clues + lines * per_line;
}

static void *read_trux(struct reading *reading)
{
    struct trux trux = read_lines(reading);
    struct crossword *puzzle = crossword_new(reading);
    const struct text *clues = trux.clues.items;
    size_t count = trux.clues.count;
    const char *last = count ? ARRAY_LAST(trux.clues).start - 1 : reading->start;
    if (trux.hexagonal) {
        size_t per_line = required(reading, &trux, PER_LINE), lines = count / per_line / 3;
        if (count != 3 * lines * per_line || lines % 2 == 0)
            READING_FAIL(reading, last,
                         "%zu clues, at %zu a line, do not make a hexagon: it has the same odd "
                         "number of lines in each of three directions",
                         count, per_line);
        puzzle->hexagon = puzzle->families[AXIS_DIAGONAL].upward = true;
        clues = add_family(reading, puzzle, AXIS_ROW, clues, lines, per_line);
        clues = add_family(reading, puzzle, AXIS_DIAGONAL, clues, lines, per_line);
        add_family(reading, puzzle, AXIS_COLUMN, clues, lines, per_line);
    } else {
        size_t rows = required(reading, &trux, ROWS), per_row = required(reading, &trux, PER_ROW);
        size_t columns = required(reading, &trux, COLUMNS);
        size_t per_column = required(reading, &trux, PER_COLUMN);
        if (count != rows * per_row + columns * per_column)
            READING_FAIL(reading, last, "the settings call for %zu clues, but there are %zu",
                         rows * per_row + columns * per_column, count);
        clues = add_family(reading, puzzle, AXIS_ROW, clues, rows, per_row);
        add_family(reading, puzzle, AXIS_COLUMN, clues, columns, per_column);
    }
    return crossword_finish(reading, puzzle, 0, 0);
}

static uint32_t most_clues(const struct crossword *puzzle, enum axis axis)
{
    uint32_t most = 1;
    for (size_t i = 0; i < puzzle->families[axis].lists.count; i++)
        most = MAX(most, puzzle->families[axis].lists.items[i].count);
    return most;
}

/* The format has no empty clue, so a line with too few is padded with one that says nothing. */
static void write_family(const struct writing *writing, enum axis axis, uint32_t per_line)
{
    const struct crossword *puzzle = writing->puzzle;
    uint32_t lines = axis == AXIS_ROW ? puzzle->height : puzzle->width;
    bool backward = puzzle->hexagon && axis == AXIS_COLUMN, dot_is_all = true;
    for (size_t i = 0; i < puzzle->alphabet.count; i++)
        dot_is_all &= !unit_set_has(LINE_END_UNITS, puzzle->alphabet.items[i]);
    buffer_add_string(writing->out, "\n");
    for (uint32_t i = 0; i < lines; i++) {
        struct clue_list list = clues_of(puzzle, axis, backward ? lines - 1 - i : i);
        for (uint32_t j = 0; j < per_line; j++) {
            struct text clue = j < list.count ? puzzle->clues.items[clue_id(puzzle, list, j)].text
                                              : text_of(dot_is_all ? ".*" : "[\\s\\S]*");
            buffer_add_string(writing->out, "'");
            write_clue(writing->out, clue, false);
            buffer_add_string(writing->out, "'\n");
        }
    }
}

static void write_trux(const struct writing *writing)
{
    const struct crossword *puzzle = writing->puzzle;
    crossword_check_fits(writing, "trux", false, true);
    uint32_t per_row = most_clues(puzzle, AXIS_ROW), per_column = most_clues(puzzle, AXIS_COLUMN);
    if (puzzle->hexagon) {
        if (puzzle->height != puzzle->width)
            PUZZLE_FAIL(writing->reading, "the trux format holds no hexagon but a regular one");
        uint32_t per_diagonal = most_clues(puzzle, AXIS_DIAGONAL);
        per_row = per_column = MAX(MAX(per_row, per_column), per_diagonal);
        buffer_print(writing->out, "shape = hexagonal\n%s = %u\n", KEYS[PER_LINE], per_row);
    } else {
        const uint32_t values[] = {puzzle->height, puzzle->width, per_row, per_column};
        buffer_add_string(writing->out, "shape = rectangular\n");
        for (enum key key = 0; key < COUNT_OF(values); key++)
            buffer_print(writing->out, "%s = %u\n", KEYS[key], values[key]);
    }
    write_family(writing, AXIS_ROW, per_row);
    if (puzzle->hexagon)
        write_family(writing, AXIS_DIAGONAL, per_row);
    write_family(writing, AXIS_COLUMN, per_column);
}

const struct format CROSSWORD_TRUX = {.name = "trux",
                                      .holds_one = true,
                                      .claims_text = claims_trux,
                                      .read = read_trux,
                                      .write = write_trux};
