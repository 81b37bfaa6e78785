/* Formulas as people type them, such as "forall a exists b: a xor b". */
#ifndef LOGIC_FORMULA_PARSER_H
#define LOGIC_FORMULA_PARSER_H

#include "logic/formula/formula.h"

enum { MAX_FORMULA_NESTING = 1000 };

/* The prefix has only the variables that a quantifier binds. On bad syntax it fails with no file,
 * and with the column set to the fault's offset in bytes. */
struct formula *formula_parse(struct scope *scope, struct text text);

#endif
