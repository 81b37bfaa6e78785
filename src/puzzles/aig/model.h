/* A sequential circuit, as an and-inverter graph (AIG).
 *
 * As in AIGER, a *literal* is twice a variable, plus 1 if it is negated. Variable 0 is false. Then
 * come the inputs, the latches and the AND gates, each gate after those that it reads. A file may
 * number them in any other way; reading renumbers them. */
#ifndef AIG_MODEL_H
#define AIG_MODEL_H

#include "framework/puzzle_type.h"

/* Its own options, which type.c describes. */
struct aig_options {
    struct number_option cycles;
};

extern const struct option_entry AIG_OPTIONS[];
#define AIG_OPTION(options, member)                                                                \
    (((const struct aig_options *)own_values(options, AIG_OPTIONS))->member)

enum { AIG_FALSE, AIG_TRUE };
enum { MAX_AIG_VARIABLES = 10000000, MAX_CYCLES = 1000000000 };

/* The lists of a circuit, in the order in which AIGER writes them. */
enum aig_list {
    AIG_INPUTS,
    AIG_LATCHES,
    AIG_OUTPUTS,
    AIG_BAD,
    AIG_CONSTRAINTS,
    AIG_ANDS,
    AIG_LISTS
};

/* For the lists that can have names: the letter that starts a line of the symbol table. */
#define SYMBOL_LETTERS "ilobc"

/* One line of a list. */
struct aig_entry {
    uint32_t literal;
    /* A gate's two inputs; or a latch's next value, and then its first: 0, 1, or its own literal if
     * it may start at either. */
    uint32_t operands[2];
    const char *name; /* may be null */
};

typedef ARRAY(struct aig_entry) aig_entries;

struct aig {
    aig_entries lists[AIG_LISTS];
    uint64_t max_cycles; /* 0 for any number */
};

/* Each of these strings has a 0 or a 1 for each latch, or for each input. */
struct aig_run {
    const char *initial;
    ARRAY(const char *) inputs; /* by cycle */
};

static inline size_t aig_count(const struct aig *aig, enum aig_list list)
{
    return aig->lists[list].count;
}

/* The constant included. */
static inline size_t aig_variables(const struct aig *aig)
{
    return 1 + aig_count(aig, AIG_INPUTS) + aig_count(aig, AIG_LATCHES) + aig_count(aig, AIG_ANDS);
}

/* The first bad-state property, or else the first output. */
static inline const struct aig_entry *aig_property(const struct aig *aig)
{
    return aig->lists[aig_count(aig, AIG_BAD) ? AIG_BAD : AIG_OUTPUTS].items;
}

static inline bool starts_anywhere(struct aig_entry latch)
{
    return latch.operands[1] > AIG_TRUE;
}

bool has_free_latch(const struct aig *aig);

/* With 0 for each latch that may start at either value. */
char *aig_reset_state(struct scope *scope, const struct aig *aig);

/* By variable: whether the property, a constraint or, if asked, any latch depends on it. This is
 * known as the cone of influence. */
bool *aig_cone(struct scope *scope, const struct aig *aig, bool with_all_latches);

/* Its name up to any space, or else one such as "l3". */
struct text aig_name(struct scope *scope, const struct aig *aig, enum aig_list list, size_t index);

/* Entries that are named x[0], x[1] and so on are read together as a number, of up to 64 bits. Any
 * other is a signal by itself. */
struct aig_signal {
    struct text name;
    index_array bits; /* places in the list, from the lowest */
};

typedef ARRAY(struct aig_signal) signal_array;

signal_array aig_signals(struct scope *scope, const struct aig *aig, enum aig_list list);

/* `bits` has a 0 or a 1 for each entry of the signal's list. */
uint64_t signal_value(struct aig_signal signal, const char *bits);

/* Such as " count=5 done=0". */
void write_signals(struct buffer *out, signal_array signals, const char *bits);

#endif
