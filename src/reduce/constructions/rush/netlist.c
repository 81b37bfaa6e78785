/* Turns a formula into a netlist whose last line can open exactly if the formula is true.
 *
 * A netlist has no negation, so each variable has a true line and a false line, which is known as
 * dual-rail logic. A clause is then one row, over the lines of its literals. An expression gets
 * both lines for each gate, by De Morgan's laws. Quantifiers need latches, which vary those of
 * Hearn and Demaine, and `add_quantifiers` gives their invariant. */
#include "reduce/constructions/rush/netlist.h"

#include <assert.h>

#include "base/containers/sorted_set.h"
#include "reduce/constructions/source_formula.h"

uint32_t net_add_source(struct netlist *net, int variable, bool is_memory)
{
    ARRAY_PUSH(net->scope, net->sources,
               (struct net_source){variable, is_memory, net->line_count, NO_ID});
    net->line_count += 2;
    scope_tick(net->scope, 10);
    return (uint32_t)net->sources.count - 1;
}

uint32_t net_add_gate(struct netlist *net, bool is_pair, const char *label)
{
    ARRAY_PUSH(net->scope, net->gates, (struct net_gate){net->line_count, is_pair, label});
    net->line_count += 1U + is_pair;
    return ARRAY_LAST(net->gates).line;
}

uint32_t net_enable_of(struct netlist *net, uint32_t source)
{
    assert(source < net->sources.count);
    if (net->sources.items[source].enable == NO_ID)
        net->sources.items[source].enable = net->line_count++;
    return net->sources.items[source].enable;
}

void net_add_row(struct netlist *net, const uint32_t *operands, size_t count, uint32_t line)
{
    assert(line < net->line_count);
    assert(count < 2 || operands[0] < operands[count - 1]);
    ARRAY_PUSH(net->scope, net->rows,
               (struct net_row){line, (uint32_t)net->operands.count, (uint32_t)count});
    for (size_t i = 0; i < count; i++)
        ARRAY_PUSH(net->scope, net->operands, operands[i]);
    scope_tick(net->scope, 10 + count);
}

static void require(struct netlist *net, uint32_t operand, uint32_t line)
{
    net_add_row(net, &operand, 1, line);
}

static uint32_t line_of_literal(int literal)
{
    assert(literal != 0);
    return (uint32_t)literal_slot(literal) - 2;
}

static void add_clauses(struct netlist *net, const struct cnf *cnf, const int8_t *values,
                        uint32_t line)
{
    index_array operands = {0};
    size_t number = 0;
    FOR_EACH_CLAUSE (clause, cnf) {
        bool holds = false;
        operands.count = 0;
        for (const int *literal = clause; *literal; literal++) {
            holds |= literal_truth(values, *literal) == IS_TRUE;
            if (literal_truth(values, *literal) == IS_UNSET)
                ARRAY_PUSH(net->scope, operands, line_of_literal(*literal));
        }
        sorted_make(&operands);
        for (size_t i = 1; i < operands.count; i++)
            holds |= operands.items[i - 1] / 2 == operands.items[i] / 2;
        number++;
        if (holds)
            continue;
        net_add_row(net, operands.items, operands.count, line);
        ARRAY_LAST(net->rows).clause = number;
    }
}

/* Variables that are free, unused or already played are existential and outermost. */
static void list_prefix(struct netlist *net, const struct formula *formula, size_t played)
{
    size_t first = MAX(formula->free_count, played);
    bool *is_bound = NEW(net->scope, bool, (size_t)formula->shown + 1);
    for (size_t i = first; i < formula->prefix.count; i++)
        is_bound[literal_variable(formula->prefix.items[i])] = true;
    for (int variable = 1; variable <= formula->shown; variable++)
        if (!is_bound[variable])
            ARRAY_PUSH(net->scope, net->prefix, variable);
    for (size_t i = first; i < formula->prefix.count; i++)
        ARRAY_PUSH(net->scope, net->prefix, formula->prefix.items[i]);
    for (int variable = formula->shown + 1; variable <= formula->cnf.variable_count; variable++)
        ARRAY_PUSH(net->scope, net->prefix, variable);
}

/* Adds the quantifiers from the innermost out. The line `proved` opens only if the formula inside
 * is true, and `clean` only if all the memories inside are false. A variable may change only while
 * `clean` is open. So a memory that is true was always set under the present values of the
 * variables outside it. */
static void add_quantifiers(struct netlist *net, const struct formula *formula, uint32_t proved)
{
    struct scope *scope = net->scope;
    uint32_t clean = NO_ID;
    net->memory_of = NEW(scope, uint32_t, (size_t)formula->cnf.variable_count + 1);
    for (size_t depth = net->prefix.count; depth-- > 0;) {
        int variable = literal_variable(net->prefix.items[depth]);
        if (clean != NO_ID)
            require(net, clean, net_enable_of(net, (uint32_t)variable - 1));
        if (net->prefix.items[depth] > 0)
            continue;
        const char *name = variable_words(scope, formula, variable);
        uint32_t memory = net->memory_of[variable] = net_add_source(net, variable, true);
        uint32_t remembered = net->sources.items[memory].lines;
        require(net, line_of_literal(-variable), net_enable_of(net, memory));
        require(net, proved, net_enable_of(net, memory));
        if (clean != NO_ID && depth > 0) {
            uint32_t inner = clean;
            clean = net_add_gate(
                net, false,
                scope_print(scope, "opens if the memories from that of %s inwards are false",
                            name));
            require(net, inner, clean);
            require(net, remembered + 1, clean);
        } else {
            clean = remembered + 1;
        }
        uint32_t both = net_add_gate(
            net, false,
            scope_print(scope, "opens if the rest is proved for both values of %s", name));
        require(net, line_of_literal(variable), both);
        require(net, remembered, both);
        require(net, proved, both);
        proved = both;
    }
}

struct netlist netlist_of_clauses(struct scope *scope, const struct formula *formula,
                                  text_array played)
{
    struct netlist net = {scope};
    for (int variable = 1; variable <= formula->cnf.variable_count; variable++)
        net_add_source(&net, variable, false);
    uint32_t satisfied = net_add_gate(&net, false, "opens if every clause is satisfied");
    add_clauses(&net, &formula->cnf, played_values(scope, formula, played), satisfied);
    if (net.rows.count && formula->prefix.count) {
        list_prefix(&net, formula, played.count);
        add_quantifiers(&net, formula, satisfied);
    }
    return net;
}

/* ---- Circuits ---- */

/* A value is known by the number of its true line. Its false line's number differs in bit 0. */

static void require_either(struct netlist *net, uint32_t a, uint32_t b, uint32_t line)
{
    net_add_row(net, (uint32_t[]){MIN(a, b), MAX(a, b)}, a == b ? 1 : 2, line);
}

static uint32_t join(struct netlist *net, enum gate_kind kind, uint32_t a, uint32_t b)
{
    uint32_t out = net_add_gate(net, true,
                                kind == GATE_XOR   ? "an XOR"
                                : kind == GATE_AND ? "an AND"
                                                   : "an OR");
    assert(out % 2 == 0 && a < out && b < out);
    if (kind == GATE_XOR) {
        for (uint32_t i = 0; i < 4; i++)
            require_either(net, a ^ (i % 2), b ^ (i % 2) ^ (i / 2), out + i / 2);
        return out;
    }
    uint32_t swap = kind == GATE_OR;
    require(net, a ^ swap, out ^ swap);
    require(net, b ^ swap, out ^ swap);
    require_either(net, a ^ swap ^ 1, b ^ swap ^ 1, out ^ swap ^ 1);
    return out;
}

/* With no inputs the result is a constant: a line with no row can always open, and a line with an
 * empty row never can. */
static uint32_t join_all(struct netlist *net, enum gate_kind kind, const index_array *inputs)
{
    if (inputs->count == 0) {
        uint32_t out = net_add_gate(net, true, kind == GATE_AND ? "true" : "false");
        net_add_row(net, NULL, 0, out + (kind == GATE_AND));
        return out;
    }
    uint32_t value = inputs->items[0];
    for (size_t i = 1; i < inputs->count; i++)
        value = join(net, kind, value, inputs->items[i]);
    return value;
}

static uint32_t build_expression(struct netlist *net, const struct expression *expression)
{
    uint32_t *values = NEW(net->scope, uint32_t, expression->gates.count);
    index_array inputs = {0};
    for (uint32_t i = 0; i < expression->gates.count; i++) {
        struct gate gate = expression->gates.items[i];
        inputs.count = 0;
        for (uint32_t j = 0; j < gate.input_count; j++)
            ARRAY_PUSH(net->scope, inputs,
                       values[gate_input(expression, i, j).gate] ^
                           gate_input(expression, i, j).negated);
        values[i] = gate.kind == GATE_VARIABLE ? line_of_literal(gate.variable)
                                               : join_all(net, gate.kind, &inputs);
    }
    for (size_t i = 0; i < expression->parts.count; i++)
        ARRAY_PUSH(net->scope, net->clause_lines, values[expression->parts.items[i]]);
    return values[expression->root.gate] ^ expression->root.negated;
}

static uint32_t build_clauses(struct netlist *net, const struct cnf *cnf)
{
    index_array literals = {0};
    FOR_EACH_CLAUSE (clause, cnf) {
        literals.count = 0;
        for (const int *literal = clause; *literal; literal++)
            ARRAY_PUSH(net->scope, literals, line_of_literal(*literal));
        ARRAY_PUSH(net->scope, net->clause_lines, join_all(net, GATE_OR, &literals));
    }
    return join_all(net, GATE_AND, &net->clause_lines);
}

struct netlist netlist_of_expression(struct scope *scope, const struct formula *formula)
{
    struct netlist net = {scope};
    for (int variable = 1; variable <= formula->shown; variable++)
        net_add_source(&net, variable, false);
    uint32_t value = formula->expression ? build_expression(&net, formula->expression)
                                         : build_clauses(&net, &formula->cnf);
    require(&net, value, net_add_gate(&net, false, "opens if the whole formula is true"));
    return net;
}
