/* Exports the crossword solver's own encoding, which has a model exactly when the puzzle has a
 * solution: puzzles/crossword/solver/encode.c says why. A fact ties a literal to a cell and a
 * character. That character stands for all those that no clue tells apart from it. */
#include "puzzles/crossword/grid.h"
#include "puzzles/crossword/solve.h"
#include "puzzles/crossword/solver/encode.h"
#include "puzzles/crossword/type.h"
#include "reduce/exports/plain/encoders.h"

enum { CELL, CHARACTER };
enum { LITERALS_PER_ARC = 6, LITERALS_PER_CHARACTER = 15 };

static const struct layout *layout_of(const struct link *link)
{
    return sized_layout(
        &(struct request){link->scope, .puzzle = link->source.puzzle, .reading = link->blame});
}

static struct formula *export(struct link *link)
{
    struct formula *formula = formula_new(link->scope);
    const struct crossword *puzzle = link->source.puzzle;
    struct scope *scope = scope_open(link->scope);
    /* The cells alone may be too many, and that is known before any clue is unrolled. */
    double size = LITERALS_PER_ARC *
                  (double)grid_cell_count(puzzle, puzzle->height, puzzle->width) *
                  crossword_symbols(scope, puzzle, NULL, 0, MERGE_TO_FIND).count;
    link_check_size(link, size, MAX_REDUCED_SIZE, "literals");
    const struct layout *layout = layout_of(link);
    struct network *network = network_new(scope, layout, NULL, MERGE_TO_FIND);
    link_check_size(link, size + LITERALS_PER_ARC * (double)network->arc_count, MAX_REDUCED_SIZE,
                    "literals");
    if (network_propagate(network)) {
        const struct encoding *encoding = encode_network(scope, network, &formula->cnf);
        for (uint32_t cell = 0; cell < layout->cell_count; cell++)
            BITS_FOR_EACH (symbol, encoded_domain(encoding, cell), network->words)
                add_fact(link, (struct fact){cell_literal(encoding, cell, symbol),
                                             {(int32_t)cell, (int32_t)symbol_member(
                                                                 &network->symbols, symbol, 0)}});
    } else {
        cnf_add_clause(&formula->cnf, NULL, 0);
    }
    scope_close(scope);
    return formula;
}

static struct formula *export_plainly(struct link *link)
{
    const struct crossword *puzzle = link->source.puzzle;
    struct formula *formula = formula_new(link->scope);
    link_check_size(link,
                    LITERALS_PER_CHARACTER * (double)puzzle->alphabet.count *
                        (double)grid_cell_count(puzzle, puzzle->height, puzzle->width),
                    MAX_REDUCED_SIZE, "literals");
    link->plan = (void *)layout_of(link);
    encode_plain_crossword(link, link->plan, &formula->cnf);
    return formula;
}

static void write_fact(const struct link *link, const struct fact *fact, struct buffer *out)
{
    describe_cell(out, link->plan, (uint32_t)fact->about[CELL]);
    buffer_add_string(out, " is ");
    write_cell(out, (uint32_t)fact->about[CHARACTER]);
}

static void explain_plainly(const struct link *link, struct explanation *explanation)
{
    (void)link;
    explain(explanation,
            "There is a variable for each cell and each character of the alphabet, "
            "and each cell has exactly one. Each clue is unrolled for the length of its line "
            "into gates, and the last of those must be true. The cells decide every gate, "
            "so there is one model for each solution.");
}

static const void *embed(const struct link *link, const void *solution)
{
    const uint32_t *cells = solution;
    uint32_t cell_count = layout_of(link)->cell_count;
    struct symbols symbols = crossword_symbols(link->scope, link->source.puzzle, NULL, 0,
                                               is_plain(link) ? MERGE_NOTHING : MERGE_TO_FIND);
    bool *truths = NEW(link->scope, bool, link->facts.count);
    FOR_EACH_FACT (fact, link) {
        check_fact(link, fact->about[CELL], cell_count);
        truths[fact - link->facts.items] = symbols_find(&symbols, cells[fact->about[CELL]]) ==
                                           symbols_find(&symbols, (uint32_t)fact->about[CHARACTER]);
    }
    return model_with_facts(link, truths);
}

static const void *lift(const struct link *link, const void *solution)
{
    const struct layout *layout = layout_of(link);
    uint32_t *cells = empty_cells(link->scope, layout);
    FOR_EACH_FACT (fact, link) {
        check_fact(link, fact->about[CELL], layout->cell_count);
        check_fact(link, fact->about[CHARACTER], 0x110000);
        if (fact_holds(fact, solution))
            cells[fact->about[CELL]] = (uint32_t)fact->about[CHARACTER];
    }
    return cells;
}

static void explain_link(const struct link *link, struct explanation *explanation)
{
    const struct layout *layout = layout_of(link);
    explain(explanation,
            "Each clue is unrolled into a graph with one layer for each cell of its line. "
            "What the graphs rule out at once is left out. "
            "Then each cell has a literal for each character that it may still hold, "
            "counting those that no clue tells apart as one. "
            "The other variables say that a path goes through some place in a graph, "
            "and the clauses ask for a path through each that agrees with the cells.%s",
            link->facts.count ? ""
                              : " Here the graphs alone show that there is no solution, "
                                "so the formula is one empty clause.");
    FOR_EACH_FACT (fact, link) {
        struct buffer words = {.scope = explanation->scope};
        uint32_t cell = (uint32_t)fact->about[CELL];
        write_cell(&words, (uint32_t)fact->about[CHARACTER]);
        explain_region(explanation,
                       (struct region){"cell",
                                       {row_of(layout, cell), place_in_row(layout, cell), 1, 1},
                                       literal_variable(fact->literal)},
                       fact->literal ? "%s if literal %d is true" : "always %s",
                       buffer_string(&words), fact->literal);
    }
}

const struct reduction CROSSWORD_TO_CNF = {
    .name = "regex-crossword-to-cnf",
    .from = &CROSSWORD_TYPE,
    .to = &CNF_TYPE,
    .summary = "A path through each clue's graph, for outside solvers",
    .export = export,
    .embed = embed,
    .lift = lift,
    .explain = explain_link,
};

const struct reduction CROSSWORD_TO_PLAIN = {
    .name = "regex-crossword-to-plain-cnf",
    .from = &CROSSWORD_TYPE,
    .to = &CNF_TYPE,
    .summary = "A variable for each cell and character, with nothing deduced",
    .variant = PLAIN_VARIANT,
    .export = export_plainly,
    .write_fact = write_fact,
    .embed = embed,
    .lift = lift,
    .explain = explain_plainly,
};
