/* Random formulas with three literals a clause. */
#ifndef FORMULA_GENERATE_H
#define FORMULA_GENERATE_H

struct generation;

void generate_cnf(struct generation *generation);
void generate_qbf(struct generation *generation);

#endif
