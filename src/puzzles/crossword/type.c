#include "puzzles/crossword/type.h"

#include "puzzles/crossword/analyze.h"
#include "puzzles/crossword/count.h"
#include "puzzles/crossword/draw.h"
#include "puzzles/crossword/formats/formats.h"
#include "puzzles/crossword/generate/generate.h"
#include "puzzles/crossword/hint.h"
#include "puzzles/crossword/rules.h"
#include "puzzles/crossword/solve.h"
#include "puzzles/crossword/verify.h"

static const struct format *const FORMATS[] = {
    &CROSSWORD_JSON, &CROSSWORD_TEXT, &CROSSWORD_SITE, &CROSSWORD_JIMBLY, &CROSSWORD_TRUX, NULL,
};

const struct puzzle_type CROSSWORD_TYPE = {
    {"regex-crossword", "json, text, site, jimbly, trux",
     "Fill a rectangle or a hexagon so that each line matches its regexes"},
    FORMATS,
    {
        [COMMAND_SOLVE] = crossword_solve,
        [COMMAND_VERIFY] = crossword_verify,
        [COMMAND_COUNT] = crossword_count,
        [COMMAND_HINT] = crossword_hint,
        [COMMAND_ANALYZE] = crossword_analyze,
    },
    &CROSSWORD_SOLUTION,
    &CROSSWORD_RULES,
    generate_crossword,
    draw_crossword,
    .options = {{"size alphabet max-size hexagon message", READING_COMMANDS | IN(GENERATE)}},
};

static const struct format *const GAME_FORMATS[] = {&CROSSWORD_JSON, &CROSSWORD_TEXT, NULL};

const struct puzzle_type REGEX_GAME_TYPE = {
    {"regex-game", "json, text", "Rose fills a row and Colin a column in turn, until one is stuck"},
    GAME_FORMATS,
    .rules = &REGEX_GAME_RULES,
    generate_regex_game,
    draw_crossword,
    .options = {{"size alphabet from", READING_COMMANDS | IN(GENERATE)}},
};
