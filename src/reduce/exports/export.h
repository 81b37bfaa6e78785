/* What the exports to CNF share. A *fact* ties a literal to something in the source puzzle, such as
 * a word's placement. The facts are saved in the origin, so a model can be turned into a solution
 * without running the encoder again. */
#ifndef REDUCE_EXPORTS_EXPORT_H
#define REDUCE_EXPORTS_EXPORT_H

#include "puzzles/formula/type.h"
#include "reduce/reduction.h"

#define PLAIN_VARIANT                                                                              \
    {                                                                                              \
        "--plain", {offsetof(struct options, plain)}, "is for exports: --to cnf, or --to qbf"      \
    }

/* Makes a plain export one that any solver reads, and projects it on its facts' variables. */
void finish_plain_export(const struct link *link, struct formula *formula);

/* Comment lines, each after the prefix, that say what kind of export it is. For a plain one they
 * name the variables. */
void write_export_notes(struct buffer *out, const struct link *link, const char *prefix);

/* The literal may be a constant. A false fact is dropped, and a true one is kept with literal 0. */
void add_fact(struct link *link, struct fact fact);

static inline bool fact_holds(const struct fact *fact, const int8_t *values)
{
    return fact->literal == 0 || literal_truth(values, fact->literal) == IS_TRUE;
}

#define FOR_EACH_FACT(fact, link)                                                                  \
    for (const struct fact *(fact) = (link)->facts.items;                                          \
         (fact) && (fact) < (link)->facts.items + (link)->facts.count; (fact)++)

/* Fails unless a fact's number is below the bound. */
void check_fact(const struct link *link, int32_t number, uint64_t bound);

/* A model in which each fact is as `truths` has it. The solver fills in the other variables. */
const int8_t *model_with_facts(const struct link *link, const bool *truths);

static inline const struct formula *exported_formula(const struct link *link)
{
    return ((const struct choices *)link->target.puzzle)->formula;
}

#endif
