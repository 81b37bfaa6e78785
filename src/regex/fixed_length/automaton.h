/* A deterministic automaton for lines of fixed length, built as it is walked. A state is what the
 * rest of a line must be like. Where that has a decision diagram of fair size, the state is the
 * minimal automaton's; otherwise it is the circuit with the cells so far filled in. */
#ifndef REGEX_FIXED_LENGTH_AUTOMATON_H
#define REGEX_FIXED_LENGTH_AUTOMATON_H

#include "regex/fixed_length/circuit.h"

/* Nothing matches from this state. That may be true of others too: see automaton_is_alive. */
enum { STATE_DEAD };

struct automaton;

struct automaton *automaton_new(struct scope *scope, struct circuits *circuits, uint32_t longest);

uint32_t automaton_start(struct automaton *automaton, uint32_t circuit, uint32_t length);
uint32_t automaton_cells_left(const struct automaton *automaton, uint32_t state);
uint32_t automaton_step(struct automaton *automaton, uint32_t state, uint32_t symbol);

/* A state that accepts what either does. They must be at the same cell of equally long lines. */
uint32_t automaton_union(struct automaton *automaton, uint32_t a, uint32_t b);

/* Whether the line can be finished. */
bool automaton_is_alive(struct automaton *automaton, uint32_t state);

/* Roughly the logarithm of the share of all endings that it accepts. */
float automaton_freedom(struct automaton *automaton, uint32_t state);

#endif
