/* The file formats of formulas. docs/formulas.md describes them. */
#ifndef FORMULA_FORMATS_FORMATS_H
#define FORMULA_FORMATS_FORMATS_H

#include "puzzles/formula/type.h"

extern const struct format FORMULA_JSON, CNF_TEXT, QBF_TEXT, DIMACS, QDIMACS, QCIR;

/* ---- Shared by the readers ---- */

bool is_dimacs(struct text text);
struct formula *dimacs_read(struct reading *reading, struct text text);
void dimacs_write(struct buffer *out, const struct formula *formula, bool quantified);

/* The text is that of the JSON `string`, or stands in the source if that is null. */
struct formula *typed_read(struct reading *reading, struct text text, const json_t *string);

/* Adds to the prefix, or returns false if the variable is already there. */
bool formula_bind(struct formula *formula, struct interner *bound, int variable, bool universal);

/* Binds the free variables of a game. */
struct choices *formula_finish(struct reading *reading, struct formula *formula);

/* The bound variables and then the auxiliary ones, negative if universal. */
literal_array written_prefix(struct scope *scope, const struct formula *formula);

/* Our JSON members for it. */
void formula_to_json(struct scope *scope, const struct formula *formula, bool quantified,
                     json_t *object);

#endif
