/* The search of one part of a QBF. Private to the QBF solver. */
#ifndef LOGIC_QBF_SEARCH_H
#define LOGIC_QBF_SEARCH_H

#include "logic/formula/formula.h"

struct qbf_search;

/* Every variable of the formula must be in its prefix, and no clause may have one twice. */
struct qbf_search *qbf_search_new(struct scope *scope, const struct formula *formula);

/* A position is as in qbf.h. The search learns from one for the next. */
bool qbf_search_is_true(struct qbf_search *solver, const int8_t *position);

/* The value that the last search ended on. */
enum truth qbf_search_value(const struct qbf_search *solver, int variable);

#endif
