#include "puzzles/crossword/model.h"

#include <inttypes.h>
#include <string.h>

#include "base/containers/bits.h"
#include "puzzles/crossword/layout.h"
#include "regex/fixed_length/symbols.h"
#include "regex/parse/syntax.h"

const char *axis_name(const struct crossword *puzzle, enum axis axis)
{
    bool upward = puzzle->families[axis].upward;
    if (axis == AXIS_ROW)
        return "row";
    if (axis == AXIS_DIAGONAL)
        return upward ? "up-left" : "down-right";
    if (puzzle->hexagon)
        return upward ? "up-right" : "down-left";
    return "column";
}

struct symbols crossword_symbols(struct scope *scope, const struct crossword *puzzle,
                                 const uint32_t *given, size_t given_count, enum merging merging)
{
    const struct regex **regexes = NEW(scope, const struct regex *, puzzle->clues.count);
    for (size_t i = 0; i < puzzle->clues.count; i++)
        regexes[i] = puzzle->clues.items[i].regex;
    return symbols_make(scope,
                        (struct symbol_sources){puzzle->alphabet.items, puzzle->alphabet.count,
                                                regexes, puzzle->clues.count, given, given_count},
                        merging);
}

struct crossword *crossword_new(struct reading *reading)
{
    struct crossword *puzzle = NEW(reading->scope, struct crossword, 1);
    puzzle->clue_texts.scope = reading->scope;
    return puzzle;
}

void crossword_add_line(struct reading *reading, struct crossword *puzzle, enum axis axis)
{
    struct family *family = &puzzle->families[axis];
    if (family->lists.count == MAX_CROSSWORD_SIDE)
        PUZZLE_FAIL(reading, "the grid has more than the limit of %d lines a side",
                    MAX_CROSSWORD_SIDE);
    ARRAY_PUSH(reading->scope, family->lists,
               (struct clue_list){(uint32_t)puzzle->clue_ids.count, 0});
}

static void compile_clue(struct scope *scope, void *argument)
{
    struct clue *clue = argument;
    clue->regex = regex_compile(scope, clue->text);
}

/* Gives the parser's complaint its line of the grid and its place in the file. */
static _Noreturn void fail_in_clue(struct reading *reading, const struct crossword *puzzle,
                                   enum axis axis, struct text text, const json_t *string)
{
    struct failure failure = reading->scope->task->failure;
    if (failure.kind != FAILURE_INPUT)
        scope_rethrow(reading->scope);
    struct text rest = text;
    size_t units = 0, characters = 0;
    for (uint32_t character; units < failure.column && text_take_character(&rest, &character);
         characters++)
        units += is_astral(character) ? 2 : 1;

    struct buffer line = {.scope = reading->scope};
    const struct family *family = &puzzle->families[axis];
    if (family->shared)
        buffer_print(&line, "every %s", axis_name(puzzle, axis));
    else
        describe_line(&line, puzzle, axis, (uint32_t)family->lists.count - 1);
    READING_FAIL(reading,
                 string ? document_find_in_string(&reading->document, string, units) : rest.start,
                 "%s, at character %zu of the clue %s: %s", buffer_string(&line), characters + 1,
                 clue_for_message(reading->scope, text), failure.message);
}

/* Such a clue is legal, but is unlikely to mean what its author meant. */
static void warn_of_dialect(struct reading *reading, struct crossword *puzzle, struct text clue,
                            const json_t *string)
{
    enum { MAX_WARNINGS = 10, MAX_PIECES = 5 };
    if (reading->options->quiet || puzzle->warning_count == MAX_WARNINGS)
        return;
    struct buffer found = {.scope = reading->scope};
    struct text rest = clue, piece, flags = {memrchr(clue.start, '/', text_size(clue)), clue.end};
    bool in_class = false;
    for (int i = 0; i < MAX_PIECES && take_foreign_syntax(&rest, &in_class, &piece); i++)
        buffer_print(&found, "%s%.*s", i ? " and " : "", TEXT_ARGUMENTS(piece));
    if (string && *clue.start == '/' && flags.start > clue.start + 1 &&
        (text_skip(&flags, "/gimsuy"), text_is_empty(flags)))
        buffer_print(&found, "%sthe slashes around it", found.bytes.count ? " and " : "");
    if (found.bytes.count == 0)
        return;
    puzzle->warning_count++;
    reading_warn(reading, string ? document_find(&reading->document, string) : clue.start,
                 "in the clue \"%.*s\", JavaScript reads %s as plain characters",
                 TEXT_ARGUMENTS(clue), buffer_string(&found));
}

void crossword_add_clue(struct reading *reading, struct crossword *puzzle, enum axis axis,
                        struct text text, const json_t *string)
{
    if (text_is_empty(text))
        return;
    uint32_t id = interner_add(&puzzle->clue_texts, text.start, text_size(text));
    if (id == puzzle->clues.count) {
        struct clue clue = {text};
        if (!scope_try(reading->scope, compile_clue, &clue))
            fail_in_clue(reading, puzzle, axis, text, string);
        ARRAY_PUSH(reading->scope, puzzle->clues, clue);
        warn_of_dialect(reading, puzzle, text, string);
    }
    ARRAY_PUSH(reading->scope, puzzle->clue_ids, id);
    ARRAY_LAST(puzzle->families[axis].lists).count++;
}

static void settle_alphabet(struct reading *reading, struct crossword *puzzle)
{
    struct scope *scope = reading->scope;
    if (CROSSWORD_OPTION(reading->options, alphabet))
        puzzle->given_alphabet = text_of(CROSSWORD_OPTION(reading->options, alphabet));
    uint64_t ascii[2] = {0}; /* clues repeat these often, and sorting them all would show */
    for (size_t i = 0; i < puzzle->clues.count; i++) {
        const struct regex *regex = puzzle->clues.items[i].regex;
        for (size_t j = 0; j < regex->written_count; j++) {
            if (regex->written[j] < 128)
                bits_add(ascii, regex->written[j]);
            else
                ARRAY_PUSH(scope, puzzle->named, regex->written[j]);
        }
    }
    BITS_FOR_EACH (character, ascii, COUNT_OF(ascii))
        ARRAY_PUSH(scope, puzzle->named, character);

    struct text given = puzzle->given_alphabet;
    if (text_is_empty(given)) {
        for (uint32_t character = ' '; character <= '~'; character++)
            ARRAY_PUSH(scope, puzzle->alphabet, character);
        for (size_t i = 0; i < puzzle->named.count; i++)
            ARRAY_PUSH(scope, puzzle->alphabet, puzzle->named.items[i]);
    }
    for (uint32_t character; text_take_character(&given, &character);) {
        ARRAY_PUSH(scope, puzzle->alphabet, character);
        ARRAY_PUSH(scope, puzzle->named, character);
    }
    sorted_make(&puzzle->alphabet);
    sorted_make(&puzzle->named);
}

void crossword_check_size(struct reading *reading, const struct crossword *puzzle, uint64_t height,
                          uint64_t width)
{
    if (MAX(height, width) > MAX_CROSSWORD_SIDE || height * width > MAX_CROSSWORD_CELLS)
        PUZZLE_FAIL(reading,
                    "a grid of %" PRIu64 "x%" PRIu64
                    " is past the limits of %d cells a side and %d in all",
                    height, width, MAX_CROSSWORD_SIDE, MAX_CROSSWORD_CELLS);
    if (!puzzle->hexagon)
        return;
    if (!height || !width)
        PUZZLE_FAIL(reading, "a hexagon needs a height and a width");
    if (height % 2 == 0)
        PUZZLE_FAIL(reading, "a hexagon needs an odd number of rows, not %" PRIu64, height);
    if (width <= height / 2)
        PUZZLE_FAIL(reading,
                    "a hexagon of %" PRIu64 " rows needs at least %" PRIu64
                    " lines in each slanting direction, not %" PRIu64,
                    height, height / 2 + 1, width);
}

/* The number of lines in a family, from its clues, the file's word or --size. */
static uint64_t settle_side(struct reading *reading, const struct crossword *puzzle, enum axis axis,
                            uint64_t stated, uint64_t option)
{
    const struct family *family = &puzzle->families[axis];
    const char *side = axis == AXIS_ROW ? "height" : "width", *name = axis_name(puzzle, axis);
    size_t count = family->lists.count;
    if (count == 0)
        PUZZLE_FAIL(reading, "there are no %s clues; a line without one needs an empty clue", name);
    if (family->shared)
        return option ? option : stated;
    if (stated && stated != count)
        PUZZLE_FAIL(reading, "the %s is %" PRIu64 ", but there are clues for %zu %s line%s", side,
                    stated, count, name, plural(count));
    if (option && option != count)
        PUZZLE_FAIL(reading, "--size gives a %s of %" PRIu64 ", but the puzzle's is %zu", side,
                    option, count);
    return count;
}

static void check_solution_map(struct reading *reading, const struct crossword *puzzle)
{
    size_t count = puzzle->solution_map.count;
    bool fits = count == grid_cell_count(puzzle, puzzle->height, puzzle->width);
    uint64_t *seen = NEW(reading->scope, uint64_t, bits_words(count));
    for (size_t i = 0; fits && i < count; i++) {
        uint32_t place = puzzle->solution_map.items[i];
        fits = place < count && !bits_has(seen, place);
        bits_add(seen, fits ? place : 0);
    }
    if (!fits)
        PUZZLE_FAIL(reading, "the solution map must give each cell its own place, counting from 0");
}

static void check_marks(struct reading *reading, const struct crossword *puzzle)
{
    size_t cells = grid_cell_count(puzzle, puzzle->height, puzzle->width);
    index_array sorted = puzzle->marked;
    ARRAY_DETACH(reading->scope, sorted);
    sorted_make(&sorted);
    if (puzzle->solution_map.count)
        PUZZLE_FAIL(reading, "a puzzle has marked cells or a solution map, not both");
    if (sorted.count < puzzle->marked.count)
        PUZZLE_FAIL(reading, "a cell is marked twice");
    if (ARRAY_LAST(sorted) >= cells)
        PUZZLE_FAIL(reading, "cell %u is marked, and the grid has only %zu, counting from 0",
                    ARRAY_LAST(sorted), cells);
}

struct crossword *crossword_finish(struct reading *reading, struct crossword *puzzle,
                                   uint64_t height, uint64_t width)
{
    struct size_option size = reading->options->size;
    height = settle_side(reading, puzzle, AXIS_ROW, height, size.height);
    width = settle_side(reading, puzzle, AXIS_COLUMN, width, size.width);
    if (puzzle->hexagon)
        width = settle_side(reading, puzzle, AXIS_DIAGONAL, width, size.width);
    crossword_check_size(reading, puzzle, height, width);
    if (reading->is_game && puzzle->hexagon)
        PUZZLE_FAIL(reading, "the game is played on a rectangle, not a hexagon");
    if (reading->is_game && (!height || !width))
        PUZZLE_FAIL(reading,
                    "the game has no size; give it a height and a width, or use --size HxW");
    puzzle->height = (uint32_t)height;
    puzzle->width = (uint32_t)width;
    if (puzzle->solution_map.count)
        check_solution_map(reading, puzzle);
    if (puzzle->marked.count)
        check_marks(reading, puzzle);
    settle_alphabet(reading, puzzle);
    return puzzle;
}
