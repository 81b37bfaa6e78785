#include "puzzles/crozzle/type.h"

#include "puzzles/crozzle/draw.h"
#include "puzzles/crozzle/formats/formats.h"
#include "puzzles/crozzle/generate.h"
#include "puzzles/crozzle/rules.h"

static const struct format *const FORMATS[] = {&CROZZLE_JSON, &CROZZLE_TEXT, NULL};

const struct puzzle_type CROZZLE_TYPE = {
    {"crozzle", "json, text", "Interlock words from a list for the highest score"},
    FORMATS,
    {
        [COMMAND_SOLVE] = crozzle_solve,
        [COMMAND_VERIFY] = crozzle_verify,
        [COMMAND_COUNT] = crozzle_count,
        [COMMAND_HINT] = crozzle_hint,
    },
    &CROZZLE_SOLUTION,
    &CROZZLE_RULES,
    generate_crozzle,
    draw_crozzle,
    .options = {{"size goal points values groups from words", READING_COMMANDS | IN(GENERATE)}},
    .needs_dictionary = true,
    .uses_all_threads = true,
};
