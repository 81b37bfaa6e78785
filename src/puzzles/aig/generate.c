/* Random circuits. The bad state is a pattern of some latches, which the start does not fit. */
#include "framework/generation.h"
#include "puzzles/aig/model.h"
#include "puzzles/aig/type.h"

enum { GATES_A_LATCH = 3 };

static const uint32_t INPUTS[DIFFICULTY_COUNT] = {1, 2, 3}, LATCHES[DIFFICULTY_COUNT] = {3, 6, 12};

static uint32_t add_entry(struct scope *scope, struct aig *aig, enum aig_list list, uint32_t first,
                          uint32_t second)
{
    uint32_t literal = 2 * (uint32_t)aig_variables(aig);
    ARRAY_PUSH(scope, aig->lists[list], (struct aig_entry){literal, {first, second}});
    return literal;
}

static void sample(struct generation *generation, uint32_t generosity)
{
    struct scope *scope = generation->scope;
    uint32_t latches = LATCHES[generation->difficulty];
    struct aig aig = {.max_cycles = AIG_OPTION(generation->options, cycles).value};
    ARRAY_RESERVE(scope, aig.lists[AIG_LATCHES], latches);
    for (uint32_t i = 0; i < INPUTS[generation->difficulty] + latches; i++)
        add_entry(scope, &aig, i < INPUTS[generation->difficulty] ? AIG_INPUTS : AIG_LATCHES, 0, 0);
    uint32_t first_gate = 2 * (uint32_t)aig_variables(&aig);
    for (uint32_t i = 0; i < GATES_A_LATCH * latches; i++) {
        uint32_t last = 2 * (uint32_t)aig_variables(&aig) - 1, first = draw(generation, 4, last);
        add_entry(scope, &aig, AIG_ANDS, first, draw(generation, 2, (first & ~1U) - 1));
    }
    struct aig_entry *latch = aig.lists[AIG_LATCHES].items;
    for (uint32_t i = 0; i < latches; i++)
        latch[i].operands[0] = draw(generation, first_gate, 2 * (uint32_t)aig_variables(&aig) - 1);
    /* Within one cycle, only a pattern that the start fits can be reached. */
    bool fits_start = aig.max_cycles == 1 && generation->wanted == WANT_YES;
    uint32_t bad = latch[0].literal + fits_start,
             width = latches - (latches - 1) * generosity / (2 * MOST_GENEROSITY);
    for (uint32_t i = 1; i < width; i++)
        bad = add_entry(scope, &aig, AIG_ANDS, bad, latch[i].literal + draw(generation, 0, 1));
    ARRAY_PUSH(scope, aig.lists[AIG_BAD], (struct aig_entry){bad});
    put_puzzle(generation, &aig);
}

void generate_aig(struct generation *generation)
{
    settle_answer(generation);
    generate_by_sampling(generation, sample);
}
