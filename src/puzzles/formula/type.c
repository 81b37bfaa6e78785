#include "puzzles/formula/type.h"

#include "io/word_wrap.h"
#include "logic/formula/clauses.h"
#include "puzzles/boolean/assignment.h"
#include "puzzles/formula/formats/formats.h"

enum { MAX_SHOWN_CLAUSES = 20 };

static void write_name(struct buffer *out, const struct choices *choices, int variable)
{
    if (interner_count(&choices->formula->names) == 0)
        buffer_add_string(out, "variable ");
    write_variable(out, choices->formula, variable);
}

static void write_demand(struct buffer *out, const struct choices *choices, size_t number)
{
    const int *clause = choices->formula->cnf.literals.items;
    for (size_t i = 0; i < number; i++)
        clause = clause_end(clause) + 1;
    buffer_print(out, "clause %zu, ", number + 1);
    write_clause(out, choices->formula, clause);
}

/* A variable that the formula never mentions may be left out, as some SAT solvers do. */
static struct fault fault_of(struct scope *scope, const struct choices *choices,
                             const int8_t *values)
{
    const struct formula *formula = choices->formula;
    struct buffer fault = {.scope = scope};
    const bool *occurs = formula_occurrences(scope, formula);
    for (int variable = 1; variable <= formula->shown; variable++) {
        if (occurs[variable] && !values[variable]) {
            write_name(&fault, choices, variable);
            return (struct fault){FAULT_INCOMPLETE,
                                  scope_print(scope, "%s has no value", buffer_string(&fault))};
        }
    }
    size_t clause;
    if (formula_holds(scope, formula, values, &clause))
        return NO_FAULT;
    if (clause == SIZE_MAX)
        return (struct fault){FAULT_UNSATISFIED, "the formula is false with these values"};
    write_demand(&fault, choices, clause);
    return (struct fault){FAULT_UNSATISFIED,
                          scope_print(scope, "%s, is false", buffer_string(&fault))};
}

static void draw_values(struct buffer *out, const struct choices *choices, const int8_t *values)
{
    bool named = interner_count(&choices->formula->names) > 0;
    struct word_wrap word_wrap = {out};
    struct buffer word = {.scope = out->scope};
    for (int variable = 1; variable <= choices->formula->shown; variable++) {
        if (!values[variable])
            continue;
        word.bytes.count = 0;
        write_choice(&word, choices, variable * values[variable]);
        word_wrap_add(&word_wrap, buffer_text(&word));
        if (named && choices->formula->shown <= MAX_SHOWN_CLAUSES)
            word_wrap_end(&word_wrap);
    }
    word_wrap_end(&word_wrap);
    scope_free(out->scope, word.bytes.items);
}

/* The clauses that no literal has made true yet, without their false literals. */
static void draw_open_clauses(struct buffer *out, const struct formula *formula,
                              const int8_t *values)
{
    struct scope *scope = scope_open(out->scope);
    struct cnf open = cnf_residue(scope, &formula->cnf, values);
    struct word_wrap word_wrap = {out};
    struct buffer word = {.scope = scope};
    size_t shown = 0;
    word_wrap_add(&word_wrap,
                  text_of(open.clause_count ? "Still to satisfy:" : "Every clause is true."));
    FOR_EACH_CLAUSE (clause, &open) {
        word.bytes.count = 0;
        if (shown++ == MAX_SHOWN_CLAUSES)
            buffer_print(&word, "and %zu more", open.clause_count - MAX_SHOWN_CLAUSES);
        else
            write_clause(&word, formula, clause);
        word_wrap_add(&word_wrap, buffer_text(&word));
        if (shown > MAX_SHOWN_CLAUSES)
            break;
    }
    word_wrap_end(&word_wrap);
    scope_close(scope);
}

static void draw(struct buffer *out, const struct choices *choices, const int8_t *values,
                 bool in_play)
{
    const struct formula *formula = choices->formula;
    struct text typed = in_play && formula->expression ? formula->expression->text : text_of("");
    for (struct text line; text_take_content_line(&typed, &line);) {
        buffer_add_string(out, "  ");
        buffer_add_printable(out, line);
        buffer_add_string(out, "\n");
    }
    draw_values(out, choices, values);
    if (in_play && (!formula->expression || formula->expression->is_clauses))
        draw_open_clauses(out, formula, values);
}

struct choices *formula_puzzle(struct scope *scope, const struct formula *formula)
{
    static const struct choice_style style = {
        .words = {"false", "true"},
        .aliases = {"f 0 no ⊥", "t 1 yes ⊤"},
        .states = {"false", "true"},
        .noun = "variable",
        .has_literals = true,
        .write_name = write_name,
        .write_demand = write_demand,
        .fault = fault_of,
        .draw = draw,
    };
    return scope_copy(scope, &(struct choices){&style, formula}, 1, sizeof(struct choices));
}

static const struct rules CNF_RULES = {
    .move_help = "  a=true, a=false    give a variable a value; so do the literals 3, -3 and !a\n"
                 "  clear a            take its value away\n",
    CHOICES_ALONE,
};

static const struct rules QBF_RULES = {
    .move_help =
        "  true, false        the next variable's value; its literal will do, such as -3 or !a\n",
    CHOICES_IN_TURN,
    .players = {"exists", "forall"},
    .moves_are_numbers = true,
};

_Static_assert(sizeof(struct formula_options) <= MAX_OWN_OPTION_BYTES, "they must fit");
#define OWN(member) .offset = offsetof(struct formula_options, member)

/* clang-format off */
const struct option_entry FORMULA_OPTIONS[] = {
    {{"variables", "N", "A formula's variables"},
     IN(GENERATE), OPTION_NUMBER, OWN(variables), 1, 1000000},
    {{"clauses", "N", "A formula's clauses"},
     IN(GENERATE), OPTION_NUMBER, OWN(clauses), 0, 5000000},
    {{0}},
};
/* clang-format on */

static const struct format *const CNF_FORMATS[] = {&FORMULA_JSON, &CNF_TEXT, &DIMACS, NULL};
static const struct format *const QBF_FORMATS[] = {&FORMULA_JSON, &QBF_TEXT, &QDIMACS, &QCIR, NULL};

const struct puzzle_type CNF_TYPE = {
    .description = {"cnf", "json, text, dimacs",
                    "Satisfy a Boolean formula, given as clauses or typed"},
    .formats = CNF_FORMATS,
    .commands = CHOICES_COMMANDS,
    .solution = &CHOICES_SOLUTION,
    .rules = &CNF_RULES,
    .identify = identify_cnf,
    .generate = generate_cnf,
    .draw = draw_formula,
    .own_options = FORMULA_OPTIONS,
    .uses = {{"variables clauses", IN(GENERATE)}},
};

const struct puzzle_type QBF_TYPE = {
    .description = {"qbf", "json, text, qdimacs, qcir",
                    "A quantified formula, as a game between exists and forall"},
    .formats = QBF_FORMATS,
    .rules = &QBF_RULES,
    .identify = identify_qbf,
    .generate = generate_qbf,
    .draw = draw_formula,
    .uses = {{"variables clauses", IN(GENERATE)}, {"from", IN(SOLVE)}},
};
