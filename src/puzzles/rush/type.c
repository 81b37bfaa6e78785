#include "puzzles/rush/type.h"

#include "puzzles/rush/commands.h"
#include "puzzles/rush/draw.h"
#include "puzzles/rush/formats/formats.h"
#include "puzzles/rush/generate/generate.h"
#include "puzzles/rush/rules.h"

static const struct format *const FORMATS[] = {
    &RUSH_JSON, &RUSH_TEXT, &RUSH_FOGLEMAN, &RUSH_PRINCETON, &RUSH_AMSTERDAM, &RUSH_ITB, NULL,
};

const struct puzzle_type RUSH_TYPE = {
    {"rush-hour", "json, text, fogleman, princeton, amsterdam, itb",
     "Slide cars until the target reaches the exit"},
    FORMATS,
    {
        [COMMAND_SOLVE] = rush_solve,
        [COMMAND_VERIFY] = rush_verify,
        [COMMAND_COUNT] = rush_count,
        [COMMAND_HINT] = rush_hint,
        [COMMAND_ANALYZE] = rush_analyze,
    },
    &RUSH_SOLUTION,
    &RUSH_RULES,
    generate_rush,
    draw_rush,
    .options =
        {
            {"target", READING_COMMANDS},
            {"max-moves", (READING_COMMANDS & ~IN(ANALYZE)) | IN(GENERATE)},
            {"any steps sheet scene", READING_COMMANDS},
            {"size moves walls tile", IN(GENERATE) | IN(CENSUS)},
        },
};
