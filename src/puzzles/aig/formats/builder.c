#include "puzzles/aig/formats/builder.h"

#include <inttypes.h>

#include "base/containers/interner.h"

const char *const AIG_MEMBERS[AIG_LISTS] = {"inputs", "latches",     "outputs",
                                            "bad",    "constraints", "ands"};
const char *const AIG_NOUNS[AIG_LISTS] = {
    "an input", "a latch", "an output", "a bad-state property", "a constraint", "an AND gate"};

#define ENTRY_FAIL(builder, place, ...)                                                            \
    READING_FAIL((builder)->reading,                                                               \
                 (place).at ? (place).at                                                           \
                            : document_find(&(builder)->reading->document, (place).value),         \
                 __VA_ARGS__)

static bool defines_variable(enum aig_list list)
{
    return list == AIG_INPUTS || has_operands(list);
}

void aig_builder_add(struct aig_builder *builder, enum aig_list list, const uint64_t *numbers,
                     size_t count, struct entry_place place)
{
    struct scope *scope = builder->reading->scope;
    if (count != (has_operands(list) ? 3 : 1) && !(list == AIG_LATCHES && count == 2))
        ENTRY_FAIL(builder, place, "%s is %s", AIG_NOUNS[list],
                   list == AIG_LATCHES ? "its literal, its next value and perhaps its first"
                   : list == AIG_ANDS  ? "three literals: its own, and the two that it reads"
                                       : "one literal");
    uint32_t literals[3] = {0};
    for (size_t i = 0; i < count; i++) {
        if (numbers[i] >= UINT32_MAX)
            ENTRY_FAIL(builder, place, "a literal must be less than %" PRIu32, UINT32_MAX);
        literals[i] = (uint32_t)numbers[i];
    }
    if (defines_variable(list) && (literals[0] % 2 || literals[0] == AIG_FALSE))
        ENTRY_FAIL(builder, place, "%s needs an even literal from 2 up, not %" PRIu32,
                   AIG_NOUNS[list], literals[0]);
    if (list == AIG_LATCHES && literals[2] > AIG_TRUE && literals[2] != literals[0])
        ENTRY_FAIL(builder, place,
                   "a latch starts at 0, at 1, or at its own literal for either, not at %" PRIu32,
                   literals[2]);
    ARRAY_PUSH(scope, builder->aig.lists[list],
               (struct aig_entry){literals[0], {literals[1], literals[2]}});
    ARRAY_PUSH(scope, builder->places[list], place);
    if (aig_variables(&builder->aig) - 1 > MAX_AIG_VARIABLES)
        ENTRY_FAIL(builder, place, "the limit is %d inputs, latches and gates in all",
                   MAX_AIG_VARIABLES);
    scope_tick(scope, 50);
}

void aig_builder_name(struct aig_builder *builder, struct text symbol, struct text name,
                      struct entry_place place)
{
    static const char letters[] = SYMBOL_LETTERS;
    const char *letter = text_is_empty(symbol) ? NULL : memchr(letters, *symbol.start, AIG_ANDS);
    uint64_t index;
    if (!letter || !text_to_number((struct text){symbol.start + 1, symbol.end}, &index))
        ENTRY_FAIL(builder, place,
                   "expected a symbol, such as i0, l3 or b0, and its name, not \"%.*s\"%s",
                   TEXT_ARGUMENTS(symbol),
                   is_digit((unsigned char)*symbol.start) ? "; the header counts fewer lines" : "");
    aig_entries list = builder->aig.lists[letter - letters];
    if (index >= list.count)
        ENTRY_FAIL(builder, place, "there is no %.*s to name: they count from 0, and there are %zu",
                   TEXT_ARGUMENTS(symbol), list.count);
    struct buffer kept = {.scope = builder->reading->scope};
    buffer_add_printable(&kept, name);
    name = text_trim(buffer_text(&kept));
    list.items[index].name = text_is_empty(name) ? NULL : text_copy(kept.scope, name).start;
}

/* Variables are first given *slots*, in the order in which the file defines them. */
struct renumbering {
    struct aig_builder *builder;
    struct scope *scope;
    struct interner slots;
    uint32_t
        *numbers; /* by slot: its new variable, or 0 if a gate has none yet, or NO_ID meanwhile */
    uint32_t first_gate;
    aig_entries sorted;
};

static uint32_t slot_of(const struct renumbering *renumbering, uint32_t literal,
                        struct entry_place place)
{
    uint32_t variable = literal / 2,
             slot = interner_find(&renumbering->slots, &variable, sizeof variable);
    if (slot == NO_ID)
        ENTRY_FAIL(renumbering->builder, place,
                   "literal %" PRIu32 " is of no input, latch or AND gate", literal);
    return slot;
}

static void define_slots(struct renumbering *renumbering)
{
    struct aig_builder *builder = renumbering->builder;
    interner_add(&renumbering->slots, &(uint32_t){0}, sizeof(uint32_t));
    for (enum aig_list list = 0; list < AIG_LISTS; list++) {
        for (size_t i = 0; defines_variable(list) && i < aig_count(&builder->aig, list); i++) {
            uint32_t variable = builder->aig.lists[list].items[i].literal / 2,
                     slot = interner_count(&renumbering->slots);
            if (interner_add(&renumbering->slots, &variable, sizeof variable) != slot)
                ENTRY_FAIL(builder, builder->places[list].items[i],
                           "literal %" PRIu32 " is defined twice", 2 * variable);
            renumbering->numbers[slot] = list == AIG_ANDS ? 0 : slot;
            scope_tick(renumbering->scope, 50);
        }
    }
}

static uint32_t renumbered(const struct renumbering *renumbering, uint32_t literal,
                           struct entry_place place)
{
    return 2 * renumbering->numbers[slot_of(renumbering, literal, place)] + literal % 2;
}

/* A depth-first search, which numbers a gate once those that it reads have their numbers. */
static void sort_gates(struct renumbering *renumbering)
{
    struct aig_builder *builder = renumbering->builder;
    uint32_t *numbers = renumbering->numbers, first = renumbering->first_gate;
    index_array path = {0};
    for (uint32_t root = first; root < interner_count(&renumbering->slots); root++) {
        if (!numbers[root])
            ARRAY_PUSH(renumbering->scope, path, root);
        while (path.count) {
            uint32_t slot = ARRAY_LAST(path), waiting = 0, operands[2];
            struct aig_entry gate = builder->aig.lists[AIG_ANDS].items[slot - first];
            struct entry_place place = builder->places[AIG_ANDS].items[slot - first];
            numbers[slot] = NO_ID;
            scope_tick(renumbering->scope, 100);
            for (int i = 0; i < 2 && !waiting; i++) {
                uint32_t other = slot_of(renumbering, gate.operands[i], place);
                if (numbers[other] == NO_ID)
                    ENTRY_FAIL(builder, place,
                               "AND gate %" PRIu32
                               " depends on itself: a cycle must pass through a latch",
                               gate.literal);
                waiting = other >= first && !numbers[other] ? other : 0;
                operands[i] = 2 * numbers[other] + gate.operands[i] % 2;
            }
            if (waiting) {
                ARRAY_PUSH(renumbering->scope, path, waiting);
                continue;
            }
            numbers[path.items[--path.count]] = first + (uint32_t)renumbering->sorted.count;
            ARRAY_PUSH(
                builder->reading->scope, renumbering->sorted,
                (struct aig_entry){2 * numbers[slot],
                                   {MAX(operands[0], operands[1]), MIN(operands[0], operands[1])}});
        }
    }
}

struct aig *aig_builder_finish(struct aig_builder *builder)
{
    struct reading *reading = builder->reading;
    struct aig *aig = &builder->aig;
    struct scope *scope = scope_open(reading->scope);
    struct renumbering renumbering = {builder,
                                      scope,
                                      {.scope = scope},
                                      NEW(scope, uint32_t, aig_variables(aig)),
                                      (uint32_t)(aig_variables(aig) - aig_count(aig, AIG_ANDS))};
    define_slots(&renumbering);
    sort_gates(&renumbering);
    for (enum aig_list list = 0; list < AIG_ANDS; list++) {
        for (size_t i = 0; i < aig_count(aig, list); i++) {
            struct aig_entry *entry = &aig->lists[list].items[i];
            uint32_t *literals[] = {&entry->literal, &entry->operands[0], &entry->operands[1]};
            for (size_t j = 0; j < COUNT_OF(literals); j++)
                *literals[j] =
                    renumbered(&renumbering, *literals[j], builder->places[list].items[i]);
        }
    }
    scope_free(reading->scope, aig->lists[AIG_ANDS].items);
    aig->lists[AIG_ANDS] = renumbering.sorted;
    scope_close(scope);
    for (enum aig_list list = 0; list < AIG_LISTS; list++)
        scope_free(reading->scope, builder->places[list].items);
    if (!aig_count(aig, AIG_BAD) && !aig_count(aig, AIG_OUTPUTS))
        PUZZLE_FAIL(reading,
                    "the circuit has no bad-state property and no output, so it asks nothing");
    if (AIG_OPTION(reading->options, cycles).given)
        aig->max_cycles = AIG_OPTION(reading->options, cycles).value;
    return scope_copy(reading->scope, aig, 1, sizeof *aig);
}
