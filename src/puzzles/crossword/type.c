#include "puzzles/crossword/type.h"

#include "puzzles/crossword/formats/formats.h"
#include "puzzles/crossword/model.h"
#include "puzzles/crossword/rules.h"

_Static_assert(sizeof(struct crossword_options) <= MAX_OWN_OPTION_BYTES, "they must fit");
#define OWN(member) .offset = offsetof(struct crossword_options, member)

/* clang-format off */
const struct option_entry CROSSWORD_OPTIONS[] = {
    {{"max-size", "HxW", "Regex crossword without a size: find the smallest grid, up to this"},
     IN(SOLVE), OPTION_SIZE, OWN(max_size), .excludes = "size"},
    {{"hexagon", "", "Regex crossword: a hexagon, with --size cells along a side"},
     IN(GENERATE), OPTION_FLAG, OWN(hexagon), .excludes = "from"},
    {{"message", "TEXT", "Regex crossword: what the solution spells, row by row"},
     IN(GENERATE), OPTION_STRING, OWN(message)},
    {{"hide", "TEXT", "Regex crossword: hide this among filler letters, in marked cells"},
     IN(GENERATE), OPTION_STRING, OWN(hide), .excludes = "message"},
    {{"alphabet", "CHARS", "Regex crossword: the characters that a cell may hold"},
     EVERY_COMMAND, OPTION_STRING, OWN(alphabet)},
    {{0}},
};
/* clang-format on */

static const struct format *const FORMATS[] = {
    &CROSSWORD_JSON, &CROSSWORD_TEXT, &CROSSWORD_SITE, &CROSSWORD_JIMBLY, &CROSSWORD_TRUX, NULL,
};

const struct puzzle_type CROSSWORD_TYPE = {
    .description = {"regex-crossword", "json, text, site, jimbly, trux",
                    "Fill a rectangle or a hexagon so that each line matches its regexes"},
    .formats = FORMATS,
    .commands =
        {
            [COMMAND_SOLVE] = crossword_solve,
            [COMMAND_VERIFY] = crossword_verify,
            [COMMAND_COUNT] = crossword_count,
            [COMMAND_HINT] = crossword_hint,
            [COMMAND_ANALYZE] = crossword_analyze,
        },
    .solution = &CROSSWORD_SOLUTION,
    .rules = &CROSSWORD_RULES,
    .identify = identify_crossword,
    .generate = generate_crossword,
    .draw = draw_crossword,
    .grade = crossword_grade,
    .own_options = CROSSWORD_OPTIONS,
    .uses = {{"size alphabet max-size hexagon message", READING_COMMANDS | IN(GENERATE)},
             {"from theme theme-words hide", IN(GENERATE)}},
};

static const struct format *const GAME_FORMATS[] = {&CROSSWORD_JSON, &CROSSWORD_TEXT, NULL};

const struct puzzle_type REGEX_GAME_TYPE = {
    .description = {"regex-game", "json, text",
                    "Rose fills a row and Colin a column in turn, until one is stuck"},
    .formats = GAME_FORMATS,
    .rules = &REGEX_GAME_RULES,
    .identify = identify_crossword,
    .generate = generate_regex_game,
    .draw = draw_crossword,
    .uses = {{"size alphabet", READING_COMMANDS | IN(GENERATE)}, {"from", READING_COMMANDS}},
};
