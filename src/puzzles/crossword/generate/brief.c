#include "puzzles/crossword/generate/brief.h"

#include "puzzles/crossword/formats/formats.h"
#include "puzzles/crossword/solve.h"
#include "regex/parse/utf16_sets.h"

/* A hidden text takes about one cell in so many, unless a size is given. */
enum { CELLS_PER_HIDDEN = 3 };

static const uint32_t SIDES[DIFFICULTY_COUNT] = {4, 5, 6};
static const uint32_t HEXAGON_SIDES[DIFFICULTY_COUNT] = {3, 4, 5};

static index_array characters_of(struct scope *scope, const char *option, const char *value)
{
    index_array characters = {0};
    struct text rest = text_of(value ? value : "");
    for (uint32_t character; text_take_character(&rest, &character);) {
        if (character < ' ' || is_astral(character))
            scope_fail(scope, NOWHERE,
                       "--%s cannot have U+%04X: clues are not written for control characters, "
                       "or for emoji and others that a regex sees as two",
                       option, character);
        ARRAY_PUSH(scope, characters, character);
    }
    return characters;
}

index_array given_letters(struct scope *scope, const char *alphabet)
{
    index_array letters = characters_of(scope, "alphabet", alphabet);
    sorted_make(&letters);
    if (letters.count < 2)
        scope_fail(scope, NOWHERE, "--alphabet needs two different characters or more");
    return letters;
}

/* ---- The frame ---- */

static size_t cells_in(bool hexagon, struct size_option size)
{
    return grid_cell_count(&(struct crossword){hexagon}, (uint32_t)size.height,
                           (uint32_t)size.width);
}

/* The smallest size that has so many cells. A rectangle is roughly square, with the fewest to
 * spare. */
static struct size_option size_with(bool hexagon, size_t cells)
{
    struct size_option best = {1, 1};
    cells = MIN(cells, (size_t)MAX_GENERATED_SIDE * MAX_GENERATED_SIDE);
    while (cells_in(hexagon, best) < cells)
        best.height = best.width += hexagon ? 2 : 1;
    for (uint64_t height = best.height; !hexagon && 2 * height * height >= cells; height--) {
        uint64_t width = (cells + height - 1) / height;
        if (width >= height && height * width < best.height * best.width)
            best = (struct size_option){height, width};
    }
    return best;
}

static struct size_option choose_size(struct generation *generation, size_t message, size_t hidden)
{
    bool hexagon = CROSSWORD_OPTION(generation->options, hexagon);
    uint32_t side = (hexagon ? HEXAGON_SIDES : SIDES)[generation->difficulty];
    struct size_option size = generated_size(generation, side, side, MAX_GENERATED_SIDE);
    if (hexagon && size.height != size.width)
        scope_fail(generation->scope, NOWHERE,
                   "with --hexagon, --size is one number: the cells along a side");
    if (hexagon)
        size.height = size.width = 2 * size.height - 1;
    if (!generation->options->size.height &&
        (message || CELLS_PER_HIDDEN * hidden > cells_in(hexagon, size)))
        return size_with(hexagon, message + CELLS_PER_HIDDEN * hidden);
    return size;
}

static const struct layout *layout_from_json(const struct generation *generation, json_t *object)
{
    const struct crossword *puzzle =
        problem_from_json(generation->scope, generation->type, "generate", object).puzzle;
    return layout_new(generation->scope, puzzle, puzzle->height, puzzle->width);
}

static const struct layout *blank_frame(struct generation *generation, struct size_option size)
{
    struct scope *scope = generation->scope;
    const char *alphabet = CROSSWORD_OPTION(generation->options, alphabet);
    struct crossword shape = {CROSSWORD_OPTION(generation->options, hexagon),
                              .families[AXIS_DIAGONAL].upward = true};
    json_t *blank = json_owned(
        scope, json_pack("{s:i,s:i}", "height", (int)size.height, "width", (int)size.width));
    for (enum axis axis = 0; axis < axis_count(&shape); axis++)
        json_put(scope, blank, direction_of(&shape, axis)->member, json_string(""));
    if (alphabet)
        json_put(scope, blank, "alphabet", json_string(alphabet));
    return layout_from_json(generation, blank);
}

static const struct layout *kept_frame(const struct generation *generation)
{
    const struct problem *kept = generation->dictionary;
    const struct crossword *puzzle = kept->puzzle;
    if (MAX(puzzle->height, puzzle->width) >= 2 * MAX_GENERATED_SIDE)
        PUZZLE_FAIL(kept->reading, "generate takes a grid of up to %d cells a side",
                    2 * MAX_GENERATED_SIDE - 1);
    return sized_layout(&(struct request){generation->scope, generation->options, kept->type,
                                          puzzle, kept->reading});
}

void brief_write(const struct brief *brief, const struct text *clues, json_t *object)
{
    struct generation *generation = brief->style.generation;
    struct scope *scope = generation->scope;
    const struct layout *frame = brief->frame;
    struct crossword puzzle = *frame->puzzle;
    puzzle.marked = brief->marked;
    ARRAY_DETACH(scope, puzzle.clues);
    ARRAY_DETACH(scope, puzzle.clue_ids);
    for (const struct line *line = frame->lines; line < frame->lines + frame->line_count; line++) {
        struct family *family = &puzzle.families[line->axis];
        struct clue_list list = line->clues;
        if (list.count && family->shared)
            continue;
        if (line->index == 0)
            *family = (struct family){.upward = family->upward};
        if (list.count == 0) {
            list = (struct clue_list){(uint32_t)puzzle.clue_ids.count, 1};
            ARRAY_PUSH(scope, puzzle.clue_ids, (uint32_t)puzzle.clues.count);
            ARRAY_PUSH(scope, puzzle.clues, (struct clue){clues[line - frame->lines]});
        }
        ARRAY_PUSH(scope, family->lists, list);
    }
    CROSSWORD_JSON.write(&(struct writing){scope, &puzzle, .object = object});
}

/* ---- Letters ---- */

/* The alphabet, if there is one. Otherwise the text's characters, and A to Z in the case that it
 * and the kept clues mostly have. */
static index_array choose_letters(const struct brief *brief, index_array text, const char *option)
{
    struct scope *scope = brief->style.generation->scope;
    const struct crossword *puzzle = brief->frame->puzzle;
    index_array letters = {0};
    if (!text_is_empty(puzzle->given_alphabet)) {
        letters = given_letters(scope, text_copy(scope, puzzle->given_alphabet).start);
        for (size_t i = 0; i < text.count; i++)
            if (!sorted_has(&letters, text.items[i]))
                scope_fail(scope, NOWHERE, "--alphabet must have every character of the %s",
                           option);
        return letters;
    }
    int64_t lead = 0; /* of small letters over capitals */
    for (size_t i = 0; i < text.count + puzzle->named.count; i++) {
        uint32_t character = i < text.count ? text.items[i] : puzzle->named.items[i - text.count];
        lead += (character - 'a' < 26) - (character - 'A' < 26);
        if (i < text.count)
            ARRAY_PUSH(scope, letters, character);
    }
    for (uint32_t i = 0; i < 26; i++)
        ARRAY_PUSH(scope, letters, (lead > 0 ? 'a' : 'A') + i);
    sorted_make(&letters);
    return letters;
}

/* Where there are too many for a palette, those from A on are the likeliest to be letters. */
static index_array palette_of(index_array letters)
{
    size_t count = MIN(letters.count, MAX_PALETTE);
    size_t first = MIN(sorted_search(letters.items, letters.count, 'A'), letters.count - count);
    return (index_array){letters.items + first, count};
}

static const struct layout *layout_with_placeholders(const struct brief *brief, index_array letters)
{
    struct scope *scope = brief->style.generation->scope;
    struct buffer placeholder = {.scope = scope};
    buffer_add_string(&placeholder, "[^]*|\\s|\\W");
    for (size_t i = 0; i < letters.count; i++) {
        buffer_add_string(&placeholder, "|");
        write_letter(&placeholder, letters.items[i], false);
    }
    struct text *clues = NEW(scope, struct text, brief->frame->line_count);
    for (uint32_t i = 0; i < brief->frame->line_count; i++)
        clues[i] = buffer_text(&placeholder);
    json_t *object = json_owned(scope, json_object());
    brief_write(brief, clues, object);
    return layout_from_json(brief->style.generation, object);
}

/* ---- The message ---- */

void spread_marks(struct brief *brief, size_t count)
{
    struct generation *generation = brief->style.generation;
    size_t cells = brief->frame->cell_count;
    brief->marked = (index_array){0};
    for (size_t i = 0; i < count; i++)
        ARRAY_PUSH(generation->scope, brief->marked,
                   draw(generation, (uint32_t)(i * cells / count),
                        (uint32_t)((i + 1) * cells / count) - 1));
}

static void check_room(const struct brief *brief, size_t message, size_t hidden)
{
    struct scope *scope = brief->style.generation->scope;
    size_t cells = brief->frame->cell_count, marks = brief->marked.count;
    if (message > cells)
        scope_fail(scope, NOWHERE,
                   "the message has %zu characters, and the grid has only %zu cells", message,
                   cells);
    if (hidden >= cells)
        scope_fail(scope, NOWHERE,
                   "the text is too long to hide: it has %zu characters, and the grid has only %zu "
                   "cell%s for it and the filler",
                   hidden, cells, plural(cells));
    if (hidden && marks && hidden != marks)
        scope_fail(scope, NOWHERE, "the text has %zu characters, and the puzzle marks %zu cell%s",
                   hidden, marks, plural(marks));
}

/* With two characters, to rule one out is to fill the cell, so nothing takes propagation. */
static void check_level(const struct brief *brief)
{
    struct generation *generation = brief->style.generation;
    if (brief->frame->cell_count > 1 && brief->frame->puzzle->alphabet.count > 2)
        return;
    if (generation->options->difficulty && generation->difficulty != EASY)
        scope_fail(generation->scope, NOWHERE,
                   "with one cell, or two characters, a puzzle can only be easy");
    generation->grade = generation->difficulty = EASY;
}

struct brief brief_make(struct generation *generation, struct buffer *scratch)
{
    struct scope *scope = generation->scope;
    const struct options *options = generation->options;
    index_array message = characters_of(scope, "message", CROSSWORD_OPTION(options, message)),
                hidden = characters_of(scope, "hide", CROSSWORD_OPTION(options, hide));
    struct brief brief = {
        .style = {generation, .scratch = scratch},
        .frame =
            generation->dictionary
                ? kept_frame(generation)
                : blank_frame(generation, choose_size(generation, message.count, hidden.count)),
        .takes_any_level = generation->dictionary && !options->difficulty,
    };
    const struct layout *frame = brief.frame;
    for (uint32_t line = 0; line < frame->line_count; line++)
        if (frame->lines[line].clues.count == 0)
            ARRAY_PUSH(scope, brief.open_lines, line);
    brief.marked = frame->puzzle->marked;
    check_room(&brief, message.count, hidden.count);
    keep_secret(&brief.style, message.count ? message : hidden);
    while (message.count && message.count < frame->cell_count)
        ARRAY_PUSH(scope, message, ' ');
    index_array letters =
        message.count
            ? choose_letters(&brief, message, "message, and a space if that does not fill the grid")
            : choose_letters(&brief, hidden, "hidden text");
    check_level(&brief);
    brief.style.palette = palette_of(letters);
    brief.style.refers = generation->difficulty != EASY;
    bool has_alphabet = !text_is_empty(frame->puzzle->given_alphabet);
    for (size_t i = 0; i < brief.style.palette.count; i++)
        if (has_alphabet || message.count || is_letter(brief.style.palette.items[i]))
            brief.style.filler |= UINT64_C(1) << i;
    choose_words(&brief.style, has_alphabet);

    brief.cells = NEW(scope, uint32_t, frame->cell_count);
    brief.is_secret = NEW(scope, bool, frame->cell_count);
    for (uint32_t cell = 0; cell < frame->cell_count; cell++) {
        brief.is_secret[cell] = message.count > 0;
        brief.cells[cell] = message.count ? message.items[cell] : draw_letter(&brief.style);
    }
    brief.layout = layout_with_placeholders(&brief, letters);
    if (brief.open_lines.count < frame->line_count) {
        fit_kept_clues(&brief, hidden);
        ARRAY_DETACH(scope, letters);
        for (uint32_t cell = 0; cell < frame->cell_count; cell++)
            ARRAY_PUSH(scope, letters, brief.cells[cell]);
        sorted_make(&letters);
        brief.layout = layout_with_placeholders(&brief, letters);
    } else if (brief.marked.count == 0) {
        spread_marks(&brief, hidden.count);
    }
    for (size_t i = 0; i < hidden.count; i++) {
        brief.cells[brief.marked.items[i]] = hidden.items[i];
        brief.is_secret[brief.marked.items[i]] = true;
    }
    return brief;
}
