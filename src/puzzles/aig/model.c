#include "puzzles/aig/model.h"

#include <inttypes.h>

#include "base/containers/interner.h"

enum { MAX_SIGNAL_BITS = 64 };

bool has_free_latch(const struct aig *aig)
{
    for (size_t i = 0; i < aig_count(aig, AIG_LATCHES); i++)
        if (starts_anywhere(aig->lists[AIG_LATCHES].items[i]))
            return true;
    return false;
}

char *aig_reset_state(struct scope *scope, const struct aig *aig)
{
    char *state = NEW(scope, char, aig_count(aig, AIG_LATCHES) + 1);
    for (size_t i = 0; i < aig_count(aig, AIG_LATCHES); i++)
        state[i] = aig->lists[AIG_LATCHES].items[i].operands[1] == AIG_TRUE ? '1' : '0';
    return state;
}

bool *aig_cone(struct scope *scope, const struct aig *aig, bool with_all_latches)
{
    size_t first_latch = 1 + aig_count(aig, AIG_INPUTS),
           first_gate = first_latch + aig_count(aig, AIG_LATCHES);
    bool *is_in = NEW(scope, bool, aig_variables(aig));
    index_array stack = {0};
    ARRAY_PUSH(scope, stack, aig_property(aig)->literal);
    for (size_t i = 0; i < aig_count(aig, AIG_CONSTRAINTS); i++)
        ARRAY_PUSH(scope, stack, aig->lists[AIG_CONSTRAINTS].items[i].literal);
    for (size_t i = 0; with_all_latches && i < aig_count(aig, AIG_LATCHES); i++)
        ARRAY_PUSH(scope, stack, aig->lists[AIG_LATCHES].items[i].literal);
    while (stack.count) {
        size_t variable = stack.items[--stack.count] / 2;
        if (is_in[variable])
            continue;
        is_in[variable] = true;
        for (int i = 0; variable >= first_gate && i < 2; i++)
            ARRAY_PUSH(scope, stack, aig->lists[AIG_ANDS].items[variable - first_gate].operands[i]);
        if (variable >= first_latch && variable < first_gate)
            ARRAY_PUSH(scope, stack,
                       aig->lists[AIG_LATCHES].items[variable - first_latch].operands[0]);
    }
    scope_free(scope, stack.items);
    return is_in;
}

/* Yosys lists all the names of a wire, with spaces between. */
struct text aig_name(struct scope *scope, const struct aig *aig, enum aig_list list, size_t index)
{
    const char *name = aig->lists[list].items[index].name;
    struct text word;
    if (name && text_take_word(&(struct text){name, strchr(name, '\0')}, &word))
        return word;
    return text_of(scope_print(scope, "%c%zu", SYMBOL_LETTERS[list], index));
}

/* Cuts "x[3]" down to "x". */
static bool take_subscript(struct text *name, uint64_t *bit)
{
    const char *bracket = memrchr(name->start, '[', text_size(*name));
    uint64_t number;
    if (!bracket || bracket == name->start || name->end[-1] != ']' ||
        !text_to_number((struct text){bracket + 1, name->end - 1}, &number) ||
        number >= MAX_SIGNAL_BITS)
        return false;
    name->end = bracket;
    *bit = number;
    return true;
}

/* The entries that share a name but for their subscripts. */
struct bus {
    uint64_t bits;
    uint32_t count, signal; /* + 1 */
};

signal_array aig_signals(struct scope *scope, const struct aig *aig, enum aig_list list)
{
    struct interner names = {.scope = scope};
    struct bus *buses = NEW(scope, struct bus, aig_count(aig, list));
    signal_array signals = {0};
    ARRAY_RESERVE(scope, signals, 1);
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < aig_count(aig, list); i++) {
            struct text name = aig_name(scope, aig, list, i), stem = name;
            uint64_t bit = 0;
            struct bus *bus = take_subscript(&stem, &bit)
                                  ? &buses[interner_add(&names, stem.start, text_size(stem))]
                                  : &(struct bus){0};
            scope_tick(scope, 100);
            if (pass == 0) {
                *bus = (struct bus){bus->bits | UINT64_C(1) << bit, bus->count + 1};
                continue;
            }
            bool is_whole = bus->count > 1 && bus->count <= MAX_SIGNAL_BITS &&
                            bus->bits == UINT64_MAX >> (MAX_SIGNAL_BITS - bus->count);
            if (!is_whole || !bus->signal) {
                size_t width = is_whole ? bus->count : 1;
                ARRAY_PUSH(scope, signals,
                           (struct aig_signal){is_whole ? stem : name,
                                               {NEW(scope, uint32_t, width), width}});
                bus->signal = (uint32_t)signals.count;
            }
            assert(bus->signal <= signals.count);
            signals.items[bus->signal - 1].bits.items[is_whole ? bit : 0] = i;
        }
    }
    return signals;
}

uint64_t signal_value(struct aig_signal signal, const char *bits)
{
    uint64_t value = 0;
    for (size_t i = signal.bits.count; i-- > 0;)
        value = 2 * value + (bits[signal.bits.items[i]] == '1');
    return value;
}

void write_signals(struct buffer *out, signal_array signals, const char *bits)
{
    for (size_t i = 0; i < signals.count; i++) {
        buffer_add_string(out, " ");
        buffer_add_printable(out, signals.items[i].name);
        buffer_print(out, "=%" PRIu64, signal_value(signals.items[i], bits));
    }
    scope_tick(out->scope, 100 * signals.count);
}
