#include "puzzles/aig/type.h"

#include "puzzles/aig/model.h"

_Static_assert(sizeof(struct aig_options) <= MAX_OWN_OPTION_BYTES, "they must fit");

/* clang-format off */
const struct option_entry AIG_OPTIONS[] = {
    {{"cycles", "K", "A circuit: only runs of at most K cycles"},
     EVERY_COMMAND, OPTION_NUMBER, offsetof(struct aig_options, cycles), 1, MAX_CYCLES},
    {{0}},
};
/* clang-format on */

static const struct format *const FORMATS[] = {&AIG_JSON, &AIG_TEXT, &AIGER, NULL};

const struct puzzle_type AIG_TYPE = {
    .description = {"aig", "json, text, aag", "Drive a circuit with memory into its bad state"},
    .formats = FORMATS,
    .commands =
        {
            [COMMAND_SOLVE] = aig_solve,
            [COMMAND_VERIFY] = aig_verify,
            [COMMAND_HINT] = aig_hint,
            [COMMAND_ANALYZE] = aig_analyze,
        },
    .solution = &AIG_SOLUTION,
    .rules = &AIG_RULES,
    .identify = identify_aig,
    .generate = generate_aig,
    .draw = draw_aig,
    .own_options = AIG_OPTIONS,
    .uses = {{"cycles", READING_COMMANDS | IN(GENERATE)}},
};
