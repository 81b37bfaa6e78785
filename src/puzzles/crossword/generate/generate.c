/* Generates regex crosswords and regex games. For a crossword it works out the brief, and has
 * clue_search.c find the clues. If that gives up, it starts again. For a game it samples random
 * clues until the wanted player wins. */
#include "puzzles/crossword/generate/brief.h"
#include "puzzles/crossword/type.h"

enum { MAX_GAME_SIDE = 30 };

static const uint32_t GAME_SIDES[DIFFICULTY_COUNT] = {3, 4, 5};

static bool try_crossword(struct generation *generation, uint32_t attempt)
{
    struct scope *scope = generation->scope;
    struct buffer scratch = {.scope = scope};
    struct brief brief = brief_make(generation, &scratch);
    if (brief.open_lines.count == 0 && (generation->wanted != WANT_YES || attempt > 0))
        scope_fail(scope, NOWHERE, "every line has a clue already, so the puzzle cannot be made %s",
                   attempt ? DIFFICULTY_NAMES[generation->difficulty] : "unsolvable");
    const struct text *clues = find_clues(&brief, attempt);
    if (!clues)
        return false;
    const struct problem *kept = generation->dictionary;
    if (kept && !text_is_empty(kept->reading->labels.name))
        json_put(scope, generation->puzzle, "name", json_of_text(kept->reading->labels.name));
    brief_write(&brief, clues, generation->puzzle);
    confirm_uniqueness(generation);
    return true;
}

void generate_crossword(struct generation *generation)
{
    struct scope *outer = generation->scope;
    const struct options *options = generation->options;
    bool hides = CROSSWORD_OPTION(options, hide) != NULL;
    if ((hides || CROSSWORD_OPTION(options, message)) && generation->wanted != WANT_YES)
        scope_fail(outer, NOWHERE, "a puzzle with %s must have the answer yes",
                   hides ? "--hide" : "a --message");
    settle_answer(generation);
    generation->scope = scope_open(outer);
    for (uint32_t attempt = 0; !try_crossword(generation, attempt); attempt++)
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
                               .refers = generation->difficulty != EASY, .scratch = &clue};
    style.palette.count = MIN(style.palette.count, MAX_PALETTE);
    style.bag = style.palette;
    for (enum axis axis = AXIS_ROW; axis <= AXIS_COLUMN; axis++) {
        uint32_t count = (uint32_t)(axis == AXIS_ROW ? size.height : size.width);
        uint32_t length = (uint32_t)(axis == AXIS_ROW ? size.width : size.height);
        json_t *clues = json_put(scope, generation->puzzle, axis == AXIS_ROW ? "rows" : "columns",
                                 json_array());
        struct slot *slots = NEW(scope, struct slot, length);
        struct wording wording = wording_new(scope, length);
        style.vagueness = 5 * (axis == AXIS_ROW ? generosity : MOST_GENEROSITY - generosity);
        for (uint32_t line = 0; line < count; line++) {
            for (uint32_t i = 0; i < length; i++) {
                uint32_t letter = draw_letter(&style);
                slots[i] = (struct slot){letter, letter_set(&style, letter)};
            }
            do
                word_line(&style, slots, length, &wording);
            while (!wording_reads_well(&style, wording));
            write_wording(&clue, wording);
            json_push(scope, clues, json_of_text(buffer_text(&clue)));
        }
    }
    json_put(scope, generation->puzzle, "alphabet", json_string(alphabet));
}

void generate_regex_game(struct generation *generation)
{
    settle_answer(generation);
    generate_by_sampling(generation, sample_game);
}
