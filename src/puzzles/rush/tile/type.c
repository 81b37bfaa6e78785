#include "puzzles/rush/tile/type.h"

static const struct format *const FORMATS[] = {&TILE_JSON, &TILE_TEXT, NULL};

const struct puzzle_type TILE_TYPE = {
    .description = {"tile", "json, text", "Break a Rush Hour gadget's seal or its claim"},
    .formats = FORMATS,
    .commands =
        {
            [COMMAND_SOLVE] = tile_solve,
            [COMMAND_VERIFY] = tile_verify,
            [COMMAND_HINT] = tile_hint,
            [COMMAND_ANALYZE] = tile_analyze,
        },
    .solution = &TILE_SOLUTION,
    .rules = &TILE_RULES,
    .identify = identify_tile,
    .generate = generate_tile,
    .draw = draw_tile,
    .uses = {{"sheet scene", READING_COMMANDS}, {"tile compact", IN(GENERATE)}},
    .telling_keys = "input inputs output outputs claim",
};
