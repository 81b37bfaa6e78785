/* The three JSON formats: our own, regexcrossword.com's, and that of Jimbly's boards. */
#include "puzzles/crossword/formats/formats.h"

static void read_clue(struct reading *reading, struct crossword *puzzle, enum axis axis,
                      const json_t *clue)
{
    if (!json_is_null(clue))
        crossword_add_clue(reading, puzzle, axis,
                           document_string(reading->scope, &reading->document, clue, "a clue"),
                           clue);
}

static void read_line(struct reading *reading, struct crossword *puzzle, enum axis axis,
                      const json_t *line)
{
    crossword_add_line(reading, puzzle, axis);
    if (!json_is_array(line))
        read_clue(reading, puzzle, axis, line);
    for (size_t i = 0; i < json_array_size(line); i++)
        read_clue(reading, puzzle, axis, json_array_get(line, i));
}

static void read_family(struct reading *reading, struct crossword *puzzle, enum axis axis,
                        const char *member)
{
    json_t *lines = document_require(reading->scope, &reading->document, member);
    puzzle->families[axis].shared = json_is_string(lines);
    if (json_is_string(lines))
        read_line(reading, puzzle, axis, lines);
    else if (json_array_size(lines) == 0)
        READING_FAIL_JSON(reading, lines,
                          "\"%s\" must list each line's clues, or be one clue for them all",
                          member);
    for (size_t i = 0; i < json_array_size(lines); i++)
        read_line(reading, puzzle, axis, json_array_get(lines, i));
}

/* 0 if the member is absent. */
static uint64_t read_side(struct reading *reading, const char *member)
{
    json_t *side = document_member(&reading->document, member);
    return side ? (uint64_t)document_integer(reading->scope, &reading->document, side, member, 1,
                                             MAX_CROSSWORD_SIDE)
                : 0;
}

static void read_places(struct reading *reading, index_array *places, const char *member)
{
    json_t *map = document_member(&reading->document, member);
    if (map && !json_is_array(map))
        READING_FAIL_JSON(reading, map, "\"%s\" must be an array", member);
    for (size_t i = 0; i < json_array_size(map); i++)
        ARRAY_PUSH(reading->scope, *places,
                   (uint32_t)document_integer(reading->scope, &reading->document,
                                              json_array_get(map, i), "a place", 0,
                                              MAX_CROSSWORD_CELLS));
}

static void *read_own(struct reading *reading)
{
    static const char *const members[] = {"rows",     "columns",      "height",   "width",
                                          "alphabet", "down_left",    "up_right", "down_right",
                                          "up_left",  "solution_map", "marked",   NULL};
    const struct document *document = &reading->document;
    reading_take_json_labels(reading, members);
    struct crossword *puzzle = crossword_new(reading);
    read_family(reading, puzzle, AXIS_ROW, "rows");
    for (const struct direction *direction = DIRECTIONS + 1;
         direction < DIRECTIONS + DIRECTION_COUNT; direction++) {
        if (document_member(document, direction->member)) {
            crossword_use_direction(reading, puzzle, direction, reading->start);
            read_family(reading, puzzle, direction->axis, direction->member);
        }
    }
    if (!puzzle->hexagon)
        document_require(reading->scope, document, "columns");

    json_t *alphabet = document_member(document, "alphabet");
    if (alphabet) {
        puzzle->given_alphabet =
            document_string(reading->scope, document, alphabet, "\"alphabet\"");
        if (text_is_empty(puzzle->given_alphabet))
            READING_FAIL_JSON(reading, alphabet, "the alphabet is empty");
    }
    read_places(reading, &puzzle->solution_map, "solution_map");
    read_places(reading, &puzzle->marked, "marked");
    uint64_t height = read_side(reading, "height");
    return crossword_finish(reading, puzzle, height, read_side(reading, "width"));
}

static struct crossword *begin_outside(struct reading *reading, bool hexagon, enum axis upward)
{
    json_t *name = document_member(&reading->document, "name");
    if (json_is_string(name))
        reading->labels.name =
            document_string(reading->scope, &reading->document, name, "\"name\"");
    struct crossword *puzzle = crossword_new(reading);
    puzzle->hexagon = hexagon;
    puzzle->families[upward].upward = hexagon;
    return puzzle;
}

static bool claims_site(const json_t *object)
{
    return json_object_get(object, "patternsX") || json_object_get(object, "patternsY");
}

static void *read_site(struct reading *reading)
{
    json_t *hexagonal = document_member(&reading->document, "hexagonal");
    if (hexagonal && !json_is_boolean(hexagonal))
        READING_FAIL_JSON(reading, hexagonal, "\"hexagonal\" must be true or false");
    bool hexagon = hexagonal
                       ? json_is_true(hexagonal)
                       : json_array_size(document_member(&reading->document, "patternsZ")) > 0;
    struct crossword *puzzle = begin_outside(reading, hexagon, AXIS_DIAGONAL);
    read_family(reading, puzzle, AXIS_ROW, "patternsY");
    read_family(reading, puzzle, AXIS_COLUMN, "patternsX");
    if (hexagon)
        read_family(reading, puzzle, AXIS_DIAGONAL, "patternsZ");
    read_places(reading, &puzzle->solution_map, "solutionMap");
    return crossword_finish(reading, puzzle, 0, 0);
}

static bool claims_jimbly(const json_t *object)
{
    return json_is_array(json_object_get(object, "x")) +
                   json_is_array(json_object_get(object, "y")) +
                   json_is_array(json_object_get(object, "z")) >=
               2 &&
           !json_is_array(json_object_get(object, "rows")) &&
           !json_is_string(json_object_get(object, "columns"));
}

/* Without "z" it is a rectangle, whose columns are read downward. */
static void *read_jimbly(struct reading *reading)
{
    const json_t *diagonals = document_member(&reading->document, "z");
    bool hexagon = diagonals && (!json_is_array(diagonals) || json_array_size(diagonals));
    struct crossword *puzzle = begin_outside(reading, hexagon, AXIS_COLUMN);
    read_family(reading, puzzle, AXIS_ROW, "y");
    read_family(reading, puzzle, AXIS_COLUMN, "x");
    if (hexagon)
        read_family(reading, puzzle, AXIS_DIAGONAL, "z");
    uint64_t height = hexagon ? 0 : read_side(reading, "rows");
    return crossword_finish(reading, puzzle, height, hexagon ? 0 : read_side(reading, "cols"));
}

/* ---- Writing ---- */

static json_t *clue_json(const struct crossword *puzzle, struct clue_list list, uint32_t index)
{
    if (list.count == 0)
        return json_string("");
    return json_of_text(puzzle->clues.items[clue_id(puzzle, list, index)].text);
}

/* One entry a line: its clue, or a list if it has several or `always_lists` is set. */
static void write_lines(const struct writing *writing, enum axis axis, const char *member,
                        bool always_lists)
{
    const struct crossword *puzzle = writing->puzzle;
    json_t *lines = json_put(writing->scope, writing->object, member, json_array());
    for (uint32_t i = 0; i < (axis == AXIS_ROW ? puzzle->height : puzzle->width); i++) {
        struct clue_list list = clues_of(puzzle, axis, i);
        json_t *into =
            list.count > 1 || always_lists ? json_push(writing->scope, lines, json_array()) : lines;
        for (uint32_t j = 0; j < MAX(list.count, 1); j++)
            json_push(writing->scope, into, clue_json(puzzle, list, j));
    }
}

static void write_places(const struct writing *writing, index_array places, const char *member)
{
    json_t *list =
        places.count ? json_put(writing->scope, writing->object, member, json_array()) : NULL;
    for (size_t i = 0; i < places.count; i++)
        json_push(writing->scope, list, json_integer(places.items[i]));
}

static void write_own(const struct writing *writing)
{
    const struct crossword *puzzle = writing->puzzle;
    struct scope *scope = writing->scope;
    if (puzzle->families[AXIS_ROW].shared && puzzle->height)
        json_put(scope, writing->object, "height", json_integer(puzzle->height));
    if (puzzle->families[AXIS_COLUMN].shared && puzzle->width)
        json_put(scope, writing->object, "width", json_integer(puzzle->width));
    for (enum axis axis = 0; axis < axis_count(puzzle); axis++) {
        const char *member = direction_of(puzzle, axis)->member;
        if (puzzle->families[axis].shared)
            json_put(scope, writing->object, member,
                     clue_json(puzzle, clues_of(puzzle, axis, 0), 0));
        else
            write_lines(writing, axis, member, false);
    }
    if (!text_is_empty(puzzle->given_alphabet))
        json_put(scope, writing->object, "alphabet", json_of_text(puzzle->given_alphabet));
    write_places(writing, puzzle->solution_map, "solution_map");
    write_places(writing, puzzle->marked, "marked");
}

static void write_site(const struct writing *writing)
{
    const struct crossword *puzzle = writing->puzzle;
    crossword_check_fits(writing, "site", false, true);
    if (puzzle->hexagon)
        json_put(writing->scope, writing->object, "hexagonal", json_true());
    write_lines(writing, AXIS_COLUMN, "patternsX", true);
    write_lines(writing, AXIS_ROW, "patternsY", true);
    if (puzzle->hexagon)
        write_lines(writing, AXIS_DIAGONAL, "patternsZ", true);
    write_places(writing, puzzle->solution_map, "solutionMap");
}

static void write_jimbly(const struct writing *writing)
{
    const struct crossword *puzzle = writing->puzzle;
    if (!puzzle->hexagon || puzzle->height != puzzle->width)
        PUZZLE_FAIL(writing->reading, "the jimbly format holds only regular hexagons");
    crossword_check_fits(writing, "jimbly", true, false);
    for (enum axis axis = 0; axis < AXIS_COUNT; axis++)
        for (uint32_t i = 0; i < puzzle->width; i++)
            if (clues_of(puzzle, axis, i).count > 1)
                PUZZLE_FAIL(writing->reading, "the jimbly format holds only one clue a line");
    json_put(writing->scope, writing->object, "size", json_integer(puzzle->width));
    write_lines(writing, AXIS_COLUMN, "x", false);
    write_lines(writing, AXIS_ROW, "y", false);
    write_lines(writing, AXIS_DIAGONAL, "z", false);
}

const struct format CROSSWORD_JSON = {
    .name = "json", .is_json = true, .members = "rows", .read = read_own, .write = write_own};
const struct format CROSSWORD_SITE = {.name = "site",
                                      .is_json = true,
                                      .members = "patternsX patternsY",
                                      .claims_json = claims_site,
                                      .read = read_site,
                                      .write = write_site};
const struct format CROSSWORD_JIMBLY = {.name = "jimbly",
                                        .is_json = true,
                                        .members = "x y",
                                        .claims_json = claims_jimbly,
                                        .read = read_jimbly,
                                        .write = write_jimbly};
