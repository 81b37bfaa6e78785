#include "puzzles/crozzle/type.h"

#include "puzzles/crozzle/model.h"

_Static_assert(sizeof(struct crozzle_options) <= MAX_OWN_OPTION_BYTES, "they must fit");
#define OWN(member) .offset = offsetof(struct crozzle_options, member)

/* clang-format off */
const struct option_entry CROZZLE_OPTIONS[] = {
    {{"words", "N", "Crozzle: how many words to draw from the dictionary"},
     IN(GENERATE), OPTION_NUMBER, OWN(words), 1, 1000000},
    {{"goal", "N", "Crozzle: the score that a grid must reach"},
     EVERY_COMMAND, OPTION_NUMBER, OWN(goal), 0, INT64_MAX},
    {{"points", "N", "Crozzle: the points for each word (default: 10)"},
     EVERY_COMMAND, OPTION_NUMBER, OWN(points), 0, MAX_POINTS},
    {{"values", "LIST", "Crozzle: what crossed letters score, such as A-F=2,Z=64"},
     EVERY_COMMAND, OPTION_STRING, OWN(values)},
    {{"groups", "N", "Crozzle: how many separate groups of words are allowed (default: 1)"},
     EVERY_COMMAND, OPTION_NUMBER, OWN(groups), 1, MAX_GROUPS},
    {{0}},
};
/* clang-format on */

static const struct format *const FORMATS[] = {&CROZZLE_JSON, &CROZZLE_TEXT, NULL};

const struct puzzle_type CROZZLE_TYPE = {
    .description = {"crozzle", "json, text", "Interlock words from a list for the highest score"},
    .formats = FORMATS,
    .commands =
        {
            [COMMAND_SOLVE] = crozzle_solve,
            [COMMAND_VERIFY] = crozzle_verify,
            [COMMAND_COUNT] = crozzle_count,
            [COMMAND_HINT] = crozzle_hint,
            [COMMAND_ANALYZE] = crozzle_analyze,
        },
    .solution = &CROZZLE_SOLUTION,
    .rules = &CROZZLE_RULES,
    .identify = identify_crozzle,
    .generate = generate_crozzle,
    .draw = draw_crozzle,
    .own_options = CROZZLE_OPTIONS,
    .uses = {{"size goal points values groups words", READING_COMMANDS | IN(GENERATE)},
             {"from", READING_COMMANDS}},
    .needs_dictionary = true,
    .ranks_entries = true,
    .uses_all_threads = true,
};
