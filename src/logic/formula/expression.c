/* Evaluates an expression, and translates it to CNF. The translation first splits the expression at
 * its outermost ANDs. A piece that is already a clause is kept. One with few variables becomes
 * clauses by its truth table. Any other gets a new variable for each gate, by Tseitin's
 * transformation (1968).
 *
 * Each new variable is defined in both directions, so an assignment that makes the expression true
 * extends to exactly one model of the clauses, and no other assignment extends to any. Counts and
 * games are therefore unchanged. */
#include "logic/formula/expression.h"

#include <assert.h>

#include "logic/formula/formula.h"

/* A part with no more variables than this becomes clauses by its truth table, with no new ones. */
enum { MAX_TABLE_VARIABLES = 4, TABLE_ROWS = 1 << MAX_TABLE_VARIABLES };

/* Bit r of a table is its value in row r, where variable i has bit i of r. */
static const uint16_t COLUMNS[MAX_TABLE_VARIABLES] = {0xAAAA, 0xCCCC, 0xF0F0, 0xFF00};

int expression_evaluate(const struct expression *expression, const int8_t *values, int8_t *truths)
{
    for (uint32_t i = 0; i < expression->gates.count; i++) {
        struct gate gate = expression->gates.items[i];
        int truth = gate.kind == GATE_VARIABLE ? values[gate.variable]
                    : gate.kind == GATE_AND    ? IS_TRUE
                                               : IS_FALSE;
        for (uint32_t j = 0; j < gate.input_count; j++) {
            struct signal input = gate_input(expression, i, j);
            assert(input.gate < i);
            int other = input.negated ? -truths[input.gate] : truths[input.gate];
            truth = gate.kind == GATE_AND  ? MIN(truth, other)
                    : gate.kind == GATE_OR ? MAX(truth, other)
                                           : -truth * other;
        }
        truths[i] = (int8_t)truth;
    }
    return expression->root.negated ? -truths[expression->root.gate]
                                    : truths[expression->root.gate];
}

/* A step of the encoder's work. An expression may be thousands of gates deep, so the steps are kept
 * on an explicit stack. The order of the clauses must never change, because the output of the
 * constructions in reduce/ depends on it. */
struct step {
    enum {
        PUSH_DISJUNCTS, /* a literal for each part of the signal that is joined by OR */
        PUSH_LITERAL,   /* one that is equivalent to the signal */
        JOIN_BY_OR,     /* the literals from `start` on */
        JOIN_BY_XOR,    /* the last two */
    } kind;
    struct signal signal;
    size_t start;
};

typedef ARRAY(struct signal) signal_array;

struct encoder {
    struct expression *expression;
    struct cnf *cnf;
    literal_array stack; /* of the clauses in the making */
    ARRAY(struct step) steps;
    signal_array unchecked;
    uint16_t *tables; /* by gate */
    int table_variables[MAX_TABLE_VARIABLES], table_width;
};

/* What the signal is once its negation has moved to the inputs. */
static enum gate_kind kind_of(const struct encoder *encoder, struct signal signal)
{
    enum gate_kind kind = encoder->expression->gates.items[signal.gate].kind;
    if (!signal.negated || kind == GATE_VARIABLE || kind == GATE_XOR)
        return kind;
    return kind == GATE_AND ? GATE_OR : GATE_AND;
}

static uint32_t input_count(const struct encoder *encoder, struct signal signal)
{
    return encoder->expression->gates.items[signal.gate].input_count;
}

static struct signal input_of(const struct encoder *encoder, struct signal signal, uint32_t index)
{
    assert(index < input_count(encoder, signal));
    return signal_negated(gate_input(encoder->expression, signal.gate, index), signal.negated);
}

/* Pushes the last input first, so that they are popped in order. */
static void push_inputs(const struct encoder *encoder, signal_array *stack, struct signal signal)
{
    for (uint32_t i = input_count(encoder, signal); i-- > 0;)
        ARRAY_PUSH(encoder->cnf->scope, *stack, input_of(encoder, signal, i));
}

static int encode_xor(struct cnf *cnf, int a, int b)
{
    if (literal_variable(a) == literal_variable(b))
        return a == b ? LITERAL_FALSE : LITERAL_TRUE;
    int result = cnf_variable(cnf);
    CNF_CLAUSE(cnf, -result, a, b);
    CNF_CLAUSE(cnf, -result, -a, -b);
    CNF_CLAUSE(cnf, result, -a, b);
    CNF_CLAUSE(cnf, result, a, -b);
    return result;
}

static void plan(struct encoder *encoder, struct step step)
{
    ARRAY_PUSH(encoder->cnf->scope, encoder->steps, step);
}

static void push_literal(struct encoder *encoder, int literal, bool negated)
{
    ARRAY_PUSH(encoder->cnf->scope, encoder->stack, negated ? -literal : literal);
}

/* An AND is the negation of the OR of its negated inputs. */
static void do_step(struct encoder *encoder, struct step step)
{
    struct signal signal = step.signal;
    enum gate_kind kind = kind_of(encoder, signal);
    literal_array *stack = &encoder->stack;
    if (step.kind == JOIN_BY_OR) {
        assert(step.start <= stack->count);
        int result = cnf_or(encoder->cnf, stack->items + step.start, stack->count - step.start);
        stack->count = step.start;
        push_literal(encoder, result, kind == GATE_AND);
    } else if (step.kind == JOIN_BY_XOR) {
        assert(stack->count >= 2);
        stack->count -= 2;
        push_literal(
            encoder,
            encode_xor(encoder->cnf, stack->items[stack->count], stack->items[stack->count + 1]),
            signal.negated);
    } else if (kind == GATE_VARIABLE) {
        push_literal(encoder, encoder->expression->gates.items[signal.gate].variable,
                     signal.negated);
    } else if (kind == GATE_XOR) {
        assert(input_count(encoder, signal) == 2);
        plan(encoder, (struct step){JOIN_BY_XOR, signal});
        for (uint32_t i = 2; i-- > 0;)
            plan(encoder,
                 (struct step){PUSH_LITERAL, gate_input(encoder->expression, signal.gate, i)});
    } else if (kind == GATE_OR && step.kind == PUSH_DISJUNCTS) {
        for (uint32_t i = input_count(encoder, signal); i-- > 0;)
            plan(encoder, (struct step){PUSH_DISJUNCTS, input_of(encoder, signal, i)});
    } else {
        plan(encoder, (struct step){JOIN_BY_OR, signal, stack->count});
        plan(encoder, (struct step){PUSH_DISJUNCTS, signal_negated(signal, kind == GATE_AND)});
    }
}

static bool is_clause(struct encoder *encoder, struct signal signal)
{
    signal_array *unchecked = &encoder->unchecked;
    for (unchecked->count = 0;; signal = unchecked->items[--unchecked->count]) {
        if (kind_of(encoder, signal) != GATE_OR && kind_of(encoder, signal) != GATE_VARIABLE)
            return false;
        push_inputs(encoder, unchecked, signal);
        if (unchecked->count == 0)
            return true;
    }
}

/* False if there is no column left for a new variable. */
static bool tabulate_gate(struct encoder *encoder, uint32_t index)
{
    struct gate gate = encoder->expression->gates.items[index];
    uint16_t *table = &encoder->tables[index];
    *table = gate.kind == GATE_AND ? UINT16_MAX : 0;
    if (gate.kind == GATE_VARIABLE) {
        int column = 0;
        while (column < encoder->table_width && encoder->table_variables[column] != gate.variable)
            column++;
        if (column == MAX_TABLE_VARIABLES)
            return false;
        encoder->table_variables[column] = gate.variable;
        encoder->table_width = MAX(encoder->table_width, column + 1);
        *table = COLUMNS[column];
    }
    for (uint32_t i = 0; i < gate.input_count; i++) {
        struct signal signal = gate_input(encoder->expression, index, i);
        uint16_t input = encoder->tables[signal.gate] ^ (signal.negated ? UINT16_MAX : 0);
        *table = gate.kind == GATE_AND  ? *table & input
                 : gate.kind == GATE_OR ? *table | input
                                        : *table ^ input;
    }
    return true;
}

/* Works out the signal's truth table, or returns false if it has too many variables. The signal is
 * one operand as it was typed, so its gates are consecutive, starting with its leftmost leaf. */
static bool tabulate(struct encoder *encoder, struct signal signal, uint16_t *table)
{
    uint32_t gate = signal.gate;
    while (encoder->expression->gates.items[gate].input_count)
        gate = gate_input(encoder->expression, gate, 0).gate;
    for (encoder->table_width = 0; gate <= signal.gate; gate++)
        if (!tabulate_gate(encoder, gate))
            return false;
    *table = encoder->tables[signal.gate] ^ (signal.negated ? UINT16_MAX : 0);
    return true;
}

/* The rows that agree with `row` on the variables in `kept`. */
static unsigned rows_like(unsigned row, unsigned kept)
{
    unsigned rows = UINT16_MAX;
    for (int i = 0; i < MAX_TABLE_VARIABLES; i++)
        if (kept >> i & 1)
            rows &= row >> i & 1 ? COLUMNS[i] : ~(unsigned)COLUMNS[i];
    return rows;
}

/* Rules out each false row with a clause from which no literal can be dropped. */
static void add_table(struct encoder *encoder, uint16_t table)
{
    unsigned excluded = 0;
    for (unsigned row = 0; row < TABLE_ROWS; row++) {
        if ((table | excluded) >> row & 1)
            continue;
        unsigned kept = (1U << encoder->table_width) - 1;
        int clause[MAX_TABLE_VARIABLES];
        size_t size = 0;
        for (int i = 0; i < encoder->table_width; i++) {
            if (rows_like(row, kept & ~(1U << i)) & table)
                clause[size++] = encoder->table_variables[i] * (row >> i & 1 ? -1 : 1);
            else
                kept &= ~(1U << i);
        }
        assert(!(rows_like(row, kept) & table));
        excluded |= rows_like(row, kept);
        cnf_add_clause(encoder->cnf, clause, size);
    }
}

/* Adds clauses that hold exactly when the signal is true. The signal must not be an AND. */
static void demand(struct encoder *encoder, struct signal signal)
{
    assert(kind_of(encoder, signal) != GATE_AND);
    assert(encoder->stack.count == 0 && encoder->steps.count == 0);
    uint16_t table;
    if (!is_clause(encoder, signal)) {
        encoder->expression->is_clauses = false;
        if (tabulate(encoder, signal, &table)) {
            add_table(encoder, table);
            return;
        }
    }
    for (plan(encoder, (struct step){PUSH_DISJUNCTS, signal}); encoder->steps.count;)
        do_step(encoder, encoder->steps.items[--encoder->steps.count]);
    cnf_add_clause(encoder->cnf, encoder->stack.items, encoder->stack.count);
    encoder->stack.count = 0;
}

void expression_encode(struct expression *expression, struct cnf *cnf)
{
    struct encoder encoder = {expression, cnf,
                              .tables = NEW(cnf->scope, uint16_t, expression->gates.count)};
    signal_array demands = {0};
    size_t before = cnf->clause_count;
    ARRAY_RESERVE(cnf->scope, encoder.stack, 1);
    ARRAY_PUSH(cnf->scope, demands, expression->root);
    expression->is_clauses = true;
    while (demands.count) {
        struct signal signal = demands.items[--demands.count];
        if (kind_of(&encoder, signal) == GATE_AND)
            push_inputs(&encoder, &demands, signal);
        else
            demand(&encoder, signal);
        while (expression->parts.count < cnf->clause_count - before)
            ARRAY_PUSH(cnf->scope, expression->parts, signal.gate);
    }
    scope_free(cnf->scope, demands.items);
    scope_free(cnf->scope, encoder.tables);
}
