/* The picture of a formula. */
#include "framework/svg_figure.h"
#include "puzzles/boolean/assignment.h"
#include "puzzles/formula/type.h"

enum {
    SIZE = 14,
    COLUMN = 9,
    PADDING = 7,
    HEIGHT = 26,
    LINE = 38,
    SIGN = 18,
    SIGN_SIZE = 18,
    WIDTH = 720
};

static const char STYLE[] = ".gadgetry .true{fill:#bfe1f6;stroke:#0072b2;stroke-width:2}";

/* Chips flow like words. */
struct flow {
    struct figure *figure;
    int64_t x, y;
    struct buffer word;
};

static void new_line(struct flow *flow)
{
    flow->y += flow->x ? LINE : 0;
    flow->x = 0;
}

static int64_t chip_width(const struct flow *flow)
{
    return text_columns(buffer_text(&flow->word)) * COLUMN + (int64_t)2 * PADDING;
}

/* A true literal is bold in a heavy frame, and a false one is struck out. */
static void draw_chip(struct flow *flow, enum truth truth)
{
    static const char *const frames[] = {"blank", "cell", "true"}, *const faces[] = {"used", "",
                                                                                     "letter"};
    int64_t width = chip_width(flow);
    if (flow->x + width > WIDTH)
        new_line(flow);
    figure_rectangle(flow->figure, frames[truth + 1],
                     (struct rectangle){flow->x, flow->y, width, HEIGHT}, 4);
    figure_text(flow->figure,
                (struct lettering){faces[truth + 1], flow->x + width / 2, flow->y + HEIGHT / 2,
                                   SIZE, ANCHOR_MIDDLE},
                buffer_text(&flow->word));
    flow->x += width;
}

static void spell(struct flow *flow, const struct formula *formula, const char *sign, int variable)
{
    flow->word.bytes.count = 0;
    buffer_add_string(&flow->word, sign);
    buffer_add_string(&flow->word, (size_t)variable <= interner_count(&formula->names) ? "" : "x");
    write_variable(&flow->word, formula, variable);
}

static void draw_sign(struct flow *flow, const char *look, const char *sign)
{
    figure_text(flow->figure,
                (struct lettering){look, flow->x + SIGN / 2, flow->y + HEIGHT / 2, SIGN_SIZE,
                                   ANCHOR_MIDDLE},
                text_of(sign));
    flow->x += SIGN;
}

/* On one line, if it fits on one. A false clause has its signs in bold. */
static void draw_clause(struct flow *flow, const struct formula *formula, const int *clause,
                        const int8_t *values)
{
    int64_t width = SIGN;
    bool is_false = true;
    for (const int *literal = clause; *literal; literal++) {
        spell(flow, formula, *literal < 0 ? "\u00AC" : "", literal_variable(*literal));
        width += chip_width(flow) + SIGN;
        is_false &= literal_truth(values, *literal) == IS_FALSE;
    }
    if (flow->x + width > WIDTH)
        new_line(flow);
    const char *look = is_false ? "broken" : "quiet";
    draw_sign(flow, look, "(");
    for (const int *literal = clause; *literal; literal++) {
        spell(flow, formula, *literal < 0 ? "\u00AC" : "", literal_variable(*literal));
        draw_chip(flow, literal_truth(values, *literal));
        if (literal[1])
            draw_sign(flow, look, "\u2228");
    }
    draw_sign(flow, look, ")");
}

void draw_formula(const struct request *request, struct figure *figure)
{
    figure->style = STYLE;
    const struct choices *choices = request->puzzle;
    const struct formula *formula = choices->formula;
    figure_check_size(figure, NOWHERE,
                      3.0 * (double)(formula->cnf.literals.count + formula->prefix.count));
    int8_t *values = values_to_draw(request, figure);
    if (!values)
        values = values_new(request->scope, choices);
    else if (is_complete(choices, values))
        formula_extend(formula, values);
    struct flow flow = {figure, .word.scope = request->scope};
    for (size_t i = 0; i < formula->prefix.count; i++, flow.x += PADDING) {
        int variable = literal_variable(formula->prefix.items[i]);
        spell(&flow, formula, formula->prefix.items[i] > 0 ? "\u2203" : "\u2200", variable);
        draw_chip(&flow, values[variable]);
    }
    new_line(&flow);
    FOR_EACH_CLAUSE (clause, &formula->cnf) {
        if (clause != formula->cnf.literals.items)
            draw_sign(&flow, "letter", "\u2227");
        draw_clause(&flow, formula, clause, values);
    }
    if (formula->cnf.clause_count == 0)
        figure_paragraph(figure, "quiet", text_of("There are no clauses."));
}
