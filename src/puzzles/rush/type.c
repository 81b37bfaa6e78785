#include "puzzles/rush/type.h"

#include "puzzles/rush/formats/formats.h"
#include "puzzles/rush/model.h"

_Static_assert(sizeof(struct rush_options) <= MAX_OWN_OPTION_BYTES, "they must fit");
#define OWN(member) .offset = offsetof(struct rush_options, member)

/* clang-format off */
const struct option_entry RUSH_OPTIONS[] = {
    {{"steps", "", "Rush Hour: count cells moved, not moves"},
     IN(SOLVE) | IN(COUNT) | IN(HINT) | IN(ANALYZE), OPTION_FLAG, OWN(steps),
     .excludes = "any"},
    {{"moves", "N", "Rush Hour: the solution takes at least this many moves"},
     IN(GENERATE), OPTION_NUMBER, OWN(moves), 1, 100000},
    {{"walls", "N", "Rush Hour: this many walls, or in a census up to this many (default: 0)"},
     IN(GENERATE) | IN(CENSUS), OPTION_NUMBER, OWN(walls), 0, 100000},
    {{"toy", "", "Rush Hour: use no more than the toy's 12 cars and 4 trucks"},
     IN(GENERATE), OPTION_FLAG, OWN(toy)},
    {{"tile", "NAME", "Rush Hour, or a tile: one of the built-in tiles, such as BOTH"},
     IN(GENERATE), OPTION_STRING, OWN(tile),
     .overrides = "size moves walls toy max-moves answer difficulty seed"},
    {{"sheet", "", "Rush Hour: draw a solution as a sheet of steps, not as an animation"},
     IN(RENDER), OPTION_FLAG, OWN(sheet)},
    {{"scene", "", "Rush Hour, with --json: list the pieces, for a program to draw"},
     IN(RENDER), OPTION_FLAG, OWN(scene), .needs = "json"},
    {{"target", "NAME", "Rush Hour: the car that must get out"},
     EVERY_COMMAND, OPTION_STRING, OWN(target)},
    {{"max-moves", "N", "Rush Hour: the most moves that a solution may have"},
     EVERY_COMMAND, OPTION_NUMBER, OWN(max_moves), 0, 1000000000},
    {{0}},
};
/* clang-format on */

static const struct format *const FORMATS[] = {
    &RUSH_JSON, &RUSH_TEXT, &RUSH_FOGLEMAN, &RUSH_PRINCETON, &RUSH_AMSTERDAM, &RUSH_ITB, NULL,
};

const struct puzzle_type RUSH_TYPE = {
    .description = {"rush-hour", "json, text, fogleman, princeton, amsterdam, itb",
                    "Slide cars until the target reaches the exit"},
    .formats = FORMATS,
    .commands =
        {
            [COMMAND_SOLVE] = rush_solve,
            [COMMAND_VERIFY] = rush_verify,
            [COMMAND_COUNT] = rush_count,
            [COMMAND_HINT] = rush_hint,
            [COMMAND_ANALYZE] = rush_analyze,
        },
    .solution = &RUSH_SOLUTION,
    .rules = &RUSH_RULES,
    .identify = identify_rush,
    .identify_kin = identify_lanes,
    .generate = generate_rush,
    .draw = draw_rush,
    .grade = rush_grade,
    .own_options = RUSH_OPTIONS,
    .uses =
        {
            {"target", READING_COMMANDS},
            {"max-moves", (READING_COMMANDS & ~IN(ANALYZE)) | IN(GENERATE)},
            {"any steps sheet scene", READING_COMMANDS},
            {"size moves walls toy tile", IN(GENERATE) | IN(CENSUS)},
        },
};
