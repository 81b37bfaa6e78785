/* Our own text form: settings, and sections with one line of /clues/ for each line of the grid. */
#include "puzzles/crossword/formats/formats.h"
#include "puzzles/crossword/layout.h"

struct text_reader {
    struct reading *reading;
    struct crossword *puzzle;
    const struct direction *section;
    uint64_t height, width;
};

/* As in JavaScript, a slash ends the clue unless it is escaped or inside a class. */
static struct text take_literal(struct reading *reading, struct text *rest)
{
    const char *open = rest->start, *last_slash = NULL;
    bool in_class = false;
    for (const char *at = open + 1; at < rest->end; at++) {
        if (*at == '/' && !in_class) {
            rest->start = at + 1;
            return (struct text){open + 1, at};
        }
        if (*at == '[' || *at == ']')
            in_class = *at == '[';
        at += *at == '\\' && at + 1 < rest->end;
        last_slash = *at == '/' ? at : last_slash;
    }
    if (!last_slash)
        READING_FAIL(reading, open, "this clue has no closing /");
    /* An open class or a backslash hid the end; the regex parser says which. */
    rest->start = last_slash + 1;
    return (struct text){open + 1, last_slash};
}

static void read_clues(struct text_reader *reader, enum axis axis, struct text rest)
{
    struct reading *reading = reader->reading;
    const char *start = rest.start;
    crossword_add_line(reading, reader->puzzle, axis);
    do {
        if (text_is_empty(rest) || *rest.start != '/')
            READING_FAIL(reading, rest.start,
                         rest.start == start
                             ? "write a clue between slashes, such as /A+B/, or // for none"
                             : "only clues may follow a clue; it has no flags, and a / inside it "
                               "is written \\/");
        crossword_add_clue(reading, reader->puzzle, axis, take_literal(reading, &rest), NULL);
        rest = text_trim(rest);
        if (text_take_prefix(&rest, ","))
            rest = text_trim(rest);
    } while (!text_is_empty(rest) && *rest.start != '#');
}

static bool read_direction(struct text_reader *reader, struct text key, struct text value)
{
    for (const struct direction *direction = DIRECTIONS; direction < DIRECTIONS + DIRECTION_COUNT;
         direction++) {
        bool shared = text_is_name(key, direction->every);
        if (!shared && !text_is_name(key, direction->member))
            continue;
        crossword_use_direction(reader->reading, reader->puzzle, direction, key.start);
        struct family *family = &reader->puzzle->families[direction->axis];
        family->shared = shared;
        reader->section = shared ? NULL : direction;
        if (shared) {
            read_clues(reader, direction->axis, value);
            if (family->lists.items[0].count > 1)
                READING_FAIL(reader->reading, value.start, "\"%s\" takes one clue",
                             direction->every);
        } else if (!text_is_empty(value) && *value.start != '#') {
            READING_FAIL(reader->reading, value.start,
                         "clues go on the lines below, or after \"%s:\" if one is for all",
                         direction->every);
        }
        return true;
    }
    return false;
}

static uint64_t read_number(struct reading *reading, struct text text, uint64_t least)
{
    uint64_t number;
    if (!text_to_number(text, &number) || number < least || number > MAX_CROSSWORD_CELLS)
        READING_FAIL(reading, text.start, "expected a whole number from %d to %d", (int)least,
                     MAX_CROSSWORD_CELLS);
    return number;
}

static bool read_setting(struct text_reader *reader, struct text key, struct text value)
{
    struct reading *reading = reader->reading;
    if (text_is_name(key, "alphabet")) {
        reader->puzzle->given_alphabet = reading_setting_text(reading, value);
        if (text_is_empty(reader->puzzle->given_alphabet))
            READING_FAIL(reading, key.start, "the alphabet is empty");
    } else if (text_is_name(key, "size")) {
        if (!text_to_size(value, &reader->height, &reader->width) || !reader->height ||
            !reader->width)
            READING_FAIL(reading, value.start,
                         "the size must be a height and a width, such as 4x5");
    } else if (text_is_name(key, "height")) {
        reader->height = read_number(reading, value, 1);
    } else if (text_is_name(key, "width")) {
        reader->width = read_number(reading, value, 1);
    } else if (text_is_name(key, "solution-map") || text_is_name(key, "marked")) {
        index_array *cells =
            text_is_name(key, "marked") ? &reader->puzzle->marked : &reader->puzzle->solution_map;
        for (struct text word; text_take_token(&value, " \t,", &word);)
            ARRAY_PUSH(reading->scope, *cells, (uint32_t)read_number(reading, word, 0));
    } else {
        return reading_take_label(reading, key, value) || read_direction(reader, key, value);
    }
    return true;
}

static void *read_text(struct reading *reading)
{
    struct text_reader reader = {reading, crossword_new(reading)};
    for (struct text rest = reading->text, line; text_take_content_line(&rest, &line);) {
        struct text key = line, value = {line.end, line.end};
        if (*line.start != '/') {
            text_split_setting(line, &key, &value);
            if (read_setting(&reader, key, value))
                continue;
        }
        if (!reader.section)
            READING_FAIL(
                reading, line.start,
                *line.start == '/'
                    ? "a clue must come under a heading such as \"rows:\""
                    : "expected name, alphabet, size, \"rows:\", \"columns:\" or another heading");
        read_clues(&reader, reader.section->axis, line);
    }
    return crossword_finish(reading, reader.puzzle, reader.height, reader.width);
}

static void write_clues(struct buffer *out, const struct crossword *puzzle, struct clue_list list)
{
    if (list.count == 0)
        buffer_add_string(out, " //");
    for (uint32_t i = 0; i < list.count; i++) {
        buffer_add_string(out, " ");
        write_clue_literal(out, puzzle->clues.items[clue_id(puzzle, list, i)].text);
    }
    buffer_add_string(out, "\n");
}

static void write_family(struct buffer *out, const struct crossword *puzzle, enum axis axis)
{
    const struct family *family = &puzzle->families[axis];
    const struct direction *direction = direction_of(puzzle, axis);
    if (family->shared)
        buffer_print(out, "%s:", direction->every);
    else
        buffer_print(out, "%s:\n",
                     direction->hexagon ? axis_name(puzzle, axis) : direction->member);
    for (size_t i = 0; i < family->lists.count; i++) {
        buffer_add_string(out, family->shared ? "" : " ");
        write_clues(out, puzzle, family->lists.items[i]);
    }
}

static void write_numbers(struct buffer *out, const char *key, index_array numbers)
{
    for (size_t i = 0; i < numbers.count; i++)
        buffer_print(out, "%s %u%s", i ? "" : key, numbers.items[i],
                     i + 1 < numbers.count ? "" : "\n");
}

static void write_text(const struct writing *writing)
{
    const struct crossword *puzzle = writing->puzzle;
    struct buffer *out = writing->out;
    if (!text_is_empty(puzzle->given_alphabet))
        write_setting(out, "alphabet", puzzle->given_alphabet);
    if (puzzle->families[AXIS_ROW].shared && puzzle->height)
        buffer_print(out, "height: %u\n", puzzle->height);
    if (puzzle->families[AXIS_COLUMN].shared && puzzle->width)
        buffer_print(out, "width: %u\n", puzzle->width);
    write_numbers(out, "solution-map:", puzzle->solution_map);
    write_numbers(out, "marked:", puzzle->marked);
    for (enum axis axis = 0; axis < axis_count(puzzle); axis++)
        write_family(out, puzzle, axis);
}

const struct format CROSSWORD_TEXT = {.name = "text", .read = read_text, .write = write_text};
