/* Generates regex crosswords and regex games. For a crossword it chooses a size and a few letters,
 * fills the grid at random or with a message, and has clue_search.c find the clues. If that gives
 * up, it starts again and allows longer clues. For a game it samples random clues until the wanted
 * player wins. */
#include "puzzles/crossword/formats/formats.h"
#include "puzzles/crossword/generate/clues.h"
#include "puzzles/crossword/type.h"
#include "regex/parse/utf16_sets.h"

enum { MAX_SIDE = 100, MAX_GAME_SIDE = 30 };
enum { FEWEST_LETTERS = 7, MOST_LETTERS = 14, REPEATED_PERCENT = 25 };

static const uint32_t SIDES[DIFFICULTY_COUNT] = {4, 5, 6};
static const uint32_t HEXAGON_SIDES[DIFFICULTY_COUNT] = {3, 4, 5};
static const uint32_t GAME_SIDES[DIFFICULTY_COUNT] = {3, 4, 5};
static const uint32_t REFERRING[DIFFICULTY_COUNT] = {0, 15, 35};

static index_array characters_of(struct scope *scope, const char *option, const char *value)
{
    index_array characters = {0};
    struct text rest = text_of(value);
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

static index_array given_letters(struct scope *scope, const char *alphabet)
{
    index_array letters = characters_of(scope, "alphabet", alphabet);
    sorted_make(&letters);
    if (letters.count < 2)
        scope_fail(scope, NOWHERE, "--alphabet needs two different characters or more");
    return letters;
}

/* ---- The shape ---- */

static size_t cells_in(bool hexagon, struct size_option size)
{
    return grid_cell_count(&(struct crossword){hexagon}, (uint32_t)size.height,
                           (uint32_t)size.width);
}

/* The smallest size that holds the message. A rectangle is roughly square, with the fewest spare
 * cells. */
static struct size_option size_for_message(bool hexagon, size_t length)
{
    struct size_option best = {1, 1};
    while (cells_in(hexagon, best) < length)
        best.height = best.width += hexagon ? 2 : 1;
    for (uint64_t height = best.height; !hexagon && 2 * height * height >= length; height--) {
        uint64_t width = (length + height - 1) / height;
        if (width >= height && height * width < best.height * best.width)
            best = (struct size_option){height, width};
    }
    return best;
}

static struct size_option choose_size(struct generation *generation, size_t message_length)
{
    bool hexagon = CROSSWORD_OPTION(generation->options, hexagon);
    uint32_t side = (hexagon ? HEXAGON_SIDES : SIDES)[generation->difficulty];
    struct size_option size = generated_size(generation, side, side, MAX_SIDE);
    if (hexagon && size.height != size.width)
        scope_fail(generation->scope, NOWHERE,
                   "with --hexagon, --size is one number: the cells along a side");
    if (hexagon)
        size.height = size.width = 2 * size.height - 1;
    if (message_length && !generation->options->size.height)
        size = size_for_message(hexagon, MIN(message_length, MAX_SIDE * MAX_SIDE));
    if (message_length > cells_in(hexagon, size))
        scope_fail(generation->scope, NOWHERE,
                   "the message has %zu characters, and the grid has only %zu cells",
                   message_length, cells_in(hexagon, size));
    return size;
}

static const char *member_for(bool hexagon, enum axis axis)
{
    struct crossword shape = {hexagon, .families[AXIS_DIAGONAL].upward = true};
    return direction_of(&shape, axis)->member;
}

/* The layout of a puzzle that has the clue .* on every line. */
static const struct layout *blank_layout(struct generation *generation, struct size_option size,
                                         index_array letters)
{
    struct scope *scope = generation->scope;
    bool hexagon = CROSSWORD_OPTION(generation->options, hexagon);
    struct buffer alphabet = {.scope = scope};
    if (!CROSSWORD_OPTION(generation->options, alphabet))
        for (uint32_t character = ' '; character <= '~'; character++)
            buffer_add_character(&alphabet, character);
    for (size_t i = 0; i < letters.count; i++)
        buffer_add_character(&alphabet, letters.items[i]);
    json_t *blank =
        json_owned(scope, json_pack("{s:i,s:i,s:s}", "height", (int)size.height, "width",
                                    (int)size.width, "alphabet", buffer_string(&alphabet)));
    for (enum axis axis = 0; axis < (hexagon ? AXIS_COUNT : AXIS_DIAGONAL); axis++)
        json_put(scope, blank, member_for(hexagon, axis), json_string(".*"));
    const struct crossword *puzzle =
        problem_from_json(scope, generation->type, "generate", blank).puzzle;
    return layout_new(scope, puzzle, puzzle->height, puzzle->width);
}

/* ---- The grid ---- */

/* Chooses few enough letters that they recur, which is what makes short clues possible. */
static index_array choose_letters(struct generation *generation, index_array message, size_t cells)
{
    struct scope *scope = generation->scope;
    index_array letters = {0};
    if (CROSSWORD_OPTION(generation->options, alphabet)) {
        letters = given_letters(scope, CROSSWORD_OPTION(generation->options, alphabet));
        for (size_t i = 0; i < message.count; i++)
            if (!sorted_has(&letters, message.items[i]))
                scope_fail(scope, NOWHERE,
                           "--alphabet must have every character of the message, "
                           "and a space if that does not fill the grid");
        return letters;
    }
    size_t lower_case = 0;
    for (size_t i = 0; i < message.count; i++) {
        ARRAY_PUSH(scope, letters, message.items[i]);
        lower_case += message.items[i] - 'a' < 26;
    }
    uint32_t first = 2 * lower_case > message.count ? 'a' : 'A';
    for (sorted_make(&letters); letters.count < MIN(FEWEST_LETTERS + cells / 6, MOST_LETTERS);
         sorted_make(&letters))
        ARRAY_PUSH(scope, letters, first + draw(generation, 0, 25));
    return letters;
}

/* Some cells copy a nearby cell of a line, which gives runs and backreferences something to
 * describe. */
static uint32_t *fill_grid(const struct clue_style *style, const struct layout *layout)
{
    struct generation *generation = style->generation;
    uint32_t *cells = NEW(generation->scope, uint32_t, layout->cell_count);
    for (uint32_t cell = 0; cell < layout->cell_count; cell++)
        cells[cell] = draw_letter(style);
    for (uint32_t left = (layout->cell_count * REPEATED_PERCENT + 99) / 100; left > 0; left--) {
        const struct line *line = &layout->lines[draw(generation, 0, layout->line_count - 1)];
        uint32_t from = draw(generation, 0, line->length - 1), to = from + draw(generation, 1, 3);
        cells[line->cells[MIN(to, line->length - 1)]] = cells[line->cells[from]];
    }
    return cells;
}

static void put_clue(struct generation *generation, const char *member, struct wording wording,
                     struct buffer *text)
{
    json_t *lines = json_object_get(generation->puzzle, member);
    if (!lines)
        lines = json_put(generation->scope, generation->puzzle, member, json_array());
    write_wording(text, wording);
    json_push(generation->scope, lines, json_of_text(buffer_text(text)));
}

static bool try_crossword(struct generation *generation, struct size_option size,
                          index_array message, uint32_t slack)
{
    struct scope *scope = generation->scope;
    bool hexagon = CROSSWORD_OPTION(generation->options, hexagon);
    const char *alphabet = CROSSWORD_OPTION(generation->options, alphabet);
    struct buffer text = {.scope = scope};
    struct clue_style style = {generation,
                               choose_letters(generation, message, cells_in(hexagon, size)),
                               REFERRING[generation->difficulty], .scratch = &text};
    const struct layout *layout = blank_layout(generation, size, style.letters);
    const uint32_t *cells = message.count ? message.items : fill_grid(&style, layout);
    const struct wording *wordings = find_clues(&style, layout, cells, slack);
    if (!wordings)
        return false;
    for (uint32_t i = 0; i < layout->line_count; i++)
        put_clue(generation, member_for(hexagon, layout->lines[i].axis), wordings[i], &text);
    if (alphabet)
        json_put(scope, generation->puzzle, "alphabet", json_string(alphabet));
    confirm_uniqueness(generation);
    return true;
}

void generate_crossword(struct generation *generation)
{
    struct scope *outer = generation->scope;
    const struct options *options = generation->options;
    const char *alphabet = CROSSWORD_OPTION(options, alphabet);
    index_array message = {0};
    if (CROSSWORD_OPTION(options, message) && generation->wanted != WANT_YES)
        scope_fail(outer, NOWHERE, "a puzzle with a --message must have the answer yes");
    if (CROSSWORD_OPTION(options, message))
        message = characters_of(outer, "message", CROSSWORD_OPTION(options, message));
    struct size_option size = choose_size(generation, message.count);
    size_t cell_count = cells_in(CROSSWORD_OPTION(options, hexagon), size);
    while (message.count && message.count < cell_count)
        ARRAY_PUSH(outer, message, ' ');
    /* With two characters, to rule one out is to fill the cell, so nothing takes propagation. */
    if (cell_count == 1 || (alphabet && given_letters(outer, alphabet).count == 2)) {
        if (options->difficulty && generation->difficulty != EASY)
            scope_fail(outer, NOWHERE,
                       "with one cell, or two characters, a puzzle can only be easy");
        generation->grade = generation->difficulty = EASY;
    }
    settle_answer(generation);
    generation->scope = scope_open(outer);
    for (uint32_t slack = 0; !try_crossword(generation, size, message, slack); slack++)
        scope_clear(generation->scope);
    scope_close(generation->scope);
    generation->scope = outer;
}

/* ---- The game. Each clue is for a text of its own, and a vaguer clue leaves more moves. ---- */

static void sample_game(struct generation *generation, uint32_t generosity)
{
    struct scope *scope = generation->scope;
    const char *alphabet = CROSSWORD_OPTION(generation->options, alphabet)
                               ? CROSSWORD_OPTION(generation->options, alphabet)
                               : "ABC";
    uint32_t side = GAME_SIDES[generation->difficulty];
    struct size_option size = generated_size(generation, side, side, MAX_GAME_SIDE);
    grade_by(generation, MIN(size.height, size.width), GAME_SIDES[MEDIUM], GAME_SIDES[HARD]);
    struct buffer clue = {.scope = scope};
    struct clue_style style = {generation, given_letters(scope, alphabet),
                               REFERRING[generation->difficulty] / 2, .scratch = &clue};
    for (enum axis axis = AXIS_ROW; axis <= AXIS_COLUMN; axis++) {
        uint32_t count = (uint32_t)(axis == AXIS_ROW ? size.height : size.width);
        uint32_t length = (uint32_t)(axis == AXIS_ROW ? size.width : size.height);
        uint32_t *text = NEW(scope, uint32_t, length);
        struct wording wording = wording_new(scope, length);
        style.vagueness = 5 * (axis == AXIS_ROW ? generosity : MOST_GENEROSITY - generosity);
        for (uint32_t line = 0; line < count; line++) {
            for (uint32_t i = 0; i < length; i++)
                text[i] = draw_letter(&style);
            do
                word_line(&style, text, length, &wording);
            while (!wording_reads_well(wording));
            put_clue(generation, member_for(false, axis), wording, &clue);
        }
    }
    json_put(scope, generation->puzzle, "alphabet", json_string(alphabet));
}

void generate_regex_game(struct generation *generation)
{
    settle_answer(generation);
    generate_by_sampling(generation, sample_game);
}
