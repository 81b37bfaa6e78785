#include "logic/expression.h"

#include "logic/formula.h"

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

struct encoder {
    struct expression *expression;
    struct cnf *cnf;
    literal_array stack; /* of the clauses in the making */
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
    return signal_negated(gate_input(encoder->expression, signal.gate, index), signal.negated);
}

static int literal_for(struct encoder *encoder, struct signal signal);

static void push_disjuncts(struct encoder *encoder, struct signal signal)
{
    if (kind_of(encoder, signal) != GATE_OR)
        ARRAY_PUSH(encoder->cnf->scope, encoder->stack, literal_for(encoder, signal));
    else
        for (uint32_t i = 0; i < input_count(encoder, signal); i++)
            push_disjuncts(encoder, input_of(encoder, signal, i));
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

static int literal_for(struct encoder *encoder, struct signal signal)
{
    enum gate_kind kind = kind_of(encoder, signal);
    if (kind == GATE_AND)
        return -literal_for(encoder, signal_negated(signal, true));
    if (kind == GATE_OR) {
        size_t start = encoder->stack.count;
        push_disjuncts(encoder, signal);
        int result =
            cnf_or(encoder->cnf, encoder->stack.items + start, encoder->stack.count - start);
        encoder->stack.count = start;
        return result;
    }
    int result = encoder->expression->gates.items[signal.gate].variable;
    if (kind == GATE_XOR) {
        int first = literal_for(encoder, gate_input(encoder->expression, signal.gate, 0));
        int second = literal_for(encoder, gate_input(encoder->expression, signal.gate, 1));
        result = encode_xor(encoder->cnf, first, second);
    }
    return signal.negated ? -result : result;
}

static bool is_clause(const struct encoder *encoder, struct signal signal)
{
    enum gate_kind kind = kind_of(encoder, signal);
    bool plain = kind == GATE_OR || kind == GATE_VARIABLE;
    for (uint32_t i = 0; plain && i < input_count(encoder, signal); i++)
        plain = is_clause(encoder, input_of(encoder, signal, i));
    return plain;
}

/* False if the signal has too many variables. */
static bool tabulate(struct encoder *encoder, struct signal signal, uint16_t *table)
{
    struct gate gate = encoder->expression->gates.items[signal.gate];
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
        uint16_t input;
        if (!tabulate(encoder, gate_input(encoder->expression, signal.gate, i), &input))
            return false;
        *table = gate.kind == GATE_AND  ? *table & input
                 : gate.kind == GATE_OR ? *table | input
                                        : *table ^ input;
    }
    *table = signal.negated ? (uint16_t) ~*table : *table;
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
        excluded |= rows_like(row, kept);
        cnf_add_clause(encoder->cnf, clause, size);
    }
}

static void demand(struct encoder *encoder, struct signal signal)
{
    if (kind_of(encoder, signal) == GATE_AND) {
        for (uint32_t i = 0; i < input_count(encoder, signal); i++)
            demand(encoder, input_of(encoder, signal, i));
        return;
    }
    if (!is_clause(encoder, signal)) {
        uint16_t table;
        encoder->expression->is_clauses = false;
        encoder->table_width = 0;
        if (tabulate(encoder, signal, &table)) {
            add_table(encoder, table);
            return;
        }
    }
    push_disjuncts(encoder, signal);
    cnf_add_clause(encoder->cnf, encoder->stack.items, encoder->stack.count);
    encoder->stack.count = 0;
}

void expression_encode(struct expression *expression, struct cnf *cnf)
{
    struct encoder encoder = {expression, cnf};
    ARRAY_RESERVE(cnf->scope, encoder.stack, 1);
    expression->is_clauses = true;
    demand(&encoder, expression->root);
    scope_free(cnf->scope, encoder.stack.items);
}
