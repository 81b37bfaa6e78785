/* A Boolean expression as a list of gates, each after its inputs, and its translation to CNF. */
#ifndef LOGIC_FORMULA_EXPRESSION_H
#define LOGIC_FORMULA_EXPRESSION_H

#include "base/containers/interner.h"
#include "io/text.h"
#include "logic/sat/cnf.h"

/* An AND of no inputs is true, and an OR of none is false. XOR has two. */
enum gate_kind { GATE_VARIABLE, GATE_AND, GATE_OR, GATE_XOR };

/* A gate's output, or its negation. */
struct signal {
    uint32_t gate;
    bool negated;
};

struct gate {
    enum gate_kind kind;
    int variable;
    uint32_t first_input, input_count;
};

/* A tree: every gate but the root's is the input of exactly one other. */
struct expression {
    ARRAY(struct gate) gates;
    ARRAY(struct signal) inputs;
    struct signal root;
    struct text text;  /* as it was typed */
    bool is_clauses;   /* so the CNF has just its clauses, in their order */
    index_array parts; /* by clause of the CNF: the gate that it helps to demand */
};

static inline struct signal signal_negated(struct signal signal, bool negate)
{
    return (struct signal){signal.gate, signal.negated != negate};
}

static inline struct signal gate_input(const struct expression *expression, uint32_t gate,
                                       uint32_t index)
{
    return expression->inputs.items[expression->gates.items[gate].first_input + index];
}

/* In three-valued logic: -1, 0 for unknown, or 1. `truths` gets each gate's value. */
int expression_evaluate(const struct expression *expression, const int8_t *values, int8_t *truths);

/* Adds clauses to a formula that has the expression's variables. Any new variable is defined by
 * them exactly, so the number of models stays the same. */
void expression_encode(struct expression *expression, struct cnf *cnf);

#endif
