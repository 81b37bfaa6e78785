/* A monotone circuit, whose signals are *lines* that may open. A *row* gives a line a list of
 * operands, which are other lines. A line can open exactly when each of its rows has an open
 * operand, so it is an AND of ORs. */
#ifndef REDUCE_CONSTRUCTIONS_RUSH_NETLIST_H
#define REDUCE_CONSTRUCTIONS_RUSH_NETLIST_H

#include "logic/formula/formula.h"

/* A value, with a line that opens only while it is true, and one while it is false. */
struct net_source {
    int variable;
    bool is_memory;  /* of a universal variable: "the rest was proved with it false" */
    uint32_t lines;  /* the true one; the false one is next */
    uint32_t enable; /* the line that must be open for the value to change, or NO_ID */
};

/* One line, or in a circuit a true line and then a false one. */
struct net_gate {
    uint32_t line;
    bool is_pair;
    const char *label; /* only for the layout of spreading.c */
};

struct net_row {
    uint32_t line;
    uint32_t first, count; /* operands, from left to right */
    size_t clause;         /* from 1, or 0 */
};

struct netlist {
    struct scope *scope;
    uint32_t line_count;
    ARRAY(struct net_source) sources; /* the variables in order, and then the memories */
    ARRAY(struct net_gate) gates;     /* the goal reads the last */
    ARRAY(struct net_row) rows;
    index_array operands;
    /* Gate by gate: for each clause, a line of the value that decides it. */
    index_array clause_lines;
    literal_array prefix; /* of all the variables, if the circuit has quantifiers */
    uint32_t *memory_of;  /* by universal variable: its source */
};

/* Building one. The first returns the source, the next two a line. A row's operands must ascend. */
uint32_t net_add_source(struct netlist *net, int variable, bool is_memory);
uint32_t net_add_gate(struct netlist *net, bool is_pair, const char *label);
uint32_t net_enable_of(struct netlist *net, uint32_t source);
void net_add_row(struct netlist *net, const uint32_t *operands, size_t count, uint32_t line);

/* A row for each clause, and latches for the quantifiers. Variables that have been `played` keep
 * those values. */
struct netlist netlist_of_clauses(struct scope *scope, const struct formula *formula,
                                  text_array played);

/* Gate by gate, as it was typed. */
struct netlist netlist_of_expression(struct scope *scope, const struct formula *formula);

#endif
