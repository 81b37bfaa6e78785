/* Exports the Crozzle solver's own encoding. puzzles/crozzle/solver/exact/encode.c says why it has
 * a model exactly when some grid reaches the goal. Each fact ties a variable to one placement of
 * one word, so a model's true facts are the grid. */
#include "puzzles/crozzle/solver/exact/encode.h"
#include "puzzles/crozzle/type.h"
#include "reduce/exports/plain/encoders.h"

enum { WORD, ROW, COLUMN, DOWN };

static struct formula *export(struct link *link)
{
    const struct crozzle *puzzle = link->source.puzzle;
    if (puzzle->goal == NO_GOAL)
        LINK_FAIL(link, "a formula asks yes or no, so the Crozzle needs a \"goal\", or --goal N");
    link_check_size(link, crozzle_encoding_size(puzzle, is_plain(link)), MAX_REDUCED_SIZE,
                    "literals");
    struct formula *formula = formula_new(link->scope);
    if (is_plain(link)) {
        encode_plain_crozzle(link, &formula->cnf);
        return formula;
    }
    struct crozzle_encoding encoding = crozzle_encode(link->scope, puzzle, &formula->cnf);
    crozzle_encode_groups(&encoding);
    CNF_CLAUSE(&formula->cnf, encoding.reaches_goal);
    for (size_t i = 0; i < encoding.placements.count; i++) {
        struct placement word = encoding.placements.items[i];
        add_fact(link, (struct fact){encoding.first_placement + (int)i,
                                     {(int32_t)word.word, word.row, word.column, word.down}});
    }
    return formula;
}

static struct placement placement_of(const struct link *link, const struct fact *fact)
{
    check_fact(link, fact->about[WORD], word_count(link->source.puzzle));
    check_fact(link, MAX(fact->about[ROW], fact->about[COLUMN]), MAX_REDUCED_SIZE);
    return (struct placement){(uint32_t)fact->about[WORD], fact->about[ROW], fact->about[COLUMN],
                              fact->about[DOWN] != 0};
}

static const void *embed(const struct link *link, const void *solution)
{
    const placement_array *grid = solution;
    const struct placement **laid =
        NEW(link->scope, const struct placement *, word_count(link->source.puzzle));
    for (size_t i = 0; i < grid->count; i++)
        laid[grid->items[i].word] = &grid->items[i];
    bool *truths = NEW(link->scope, bool, link->facts.count);
    FOR_EACH_FACT (fact, link) {
        struct placement here = placement_of(link, fact);
        const struct placement *there = laid[here.word];
        truths[fact - link->facts.items] = there && there->row == here.row &&
                                           there->column == here.column && there->down == here.down;
    }
    return model_with_facts(link, truths);
}

static const void *lift(const struct link *link, const void *solution)
{
    placement_array *grid = NEW(link->scope, placement_array, 1);
    FOR_EACH_FACT (fact, link)
        if (fact_holds(fact, solution))
            ARRAY_PUSH(link->scope, *grid, placement_of(link, fact));
    return grid;
}

static void explain_link(const struct link *link, struct explanation *explanation)
{
    const struct crozzle *puzzle = link->source.puzzle;
    explain(explanation,
            "There is a variable for each of the %zu ways to lay a word. "
            "A word fixes its letters and keeps both its ends empty, is used at most once, "
            "and two letters may touch only inside a word. "
            "A tree of adders holds the score to the goal. "
            "Each letter but a group's first points to a neighbour with a lower number, "
            "which keeps the groups few enough. The grid is pushed into the top left corner.",
            link->facts.count);
    FOR_EACH_FACT (fact, link) {
        struct placement placement = placement_of(link, fact);
        struct box box = box_of(puzzle, placement);
        struct buffer word = {.scope = explanation->scope};
        write_word(&word, puzzle, word_at(puzzle, placement.word));
        explain_region(
            explanation,
            (struct region){"word",
                            {box.top, box.left, box.bottom - box.top + 1, box.right - box.left + 1},
                            fact->literal},
            "variable %d lays %s", fact->literal, buffer_string(&word));
    }
}

const struct reduction CROZZLE_TO_CNF = {
    .name = "crozzle-to-cnf",
    .from = &CROZZLE_TYPE,
    .to = &CNF_TYPE,
    .summary = "A grid that reaches the goal, for outside solvers",
    .export = export,
    .embed = embed,
    .lift = lift,
    .explain = explain_link,
};

static void write_fact(const struct link *link, const struct fact *fact, struct buffer *out)
{
    struct placement at = placement_of(link, fact);
    write_word(out, link->source.puzzle, word_at(link->source.puzzle, at.word));
    buffer_print(out, " goes %s from row %d, column %d", at.down ? "down" : "across", at.row + 1,
                 at.column + 1);
}

static void explain_plainly(const struct link *link, struct explanation *explanation)
{
    (void)link;
    explain(explanation,
            "There is a variable for each way to lay each word, anywhere on the board. "
            "A word fixes its letters and keeps both its ends empty, is used at most once, "
            "and two letters may touch only inside a word. "
            "Each letter but a group's first points to a neighbour with a lower number, "
            "which keeps the groups few enough. "
            "A tree of adders holds the words and their crossed letters to the goal.");
}

const struct reduction CROZZLE_TO_PLAIN = {
    .name = "crozzle-to-plain-cnf",
    .from = &CROZZLE_TYPE,
    .to = &CNF_TYPE,
    .summary = "A variable for each placement on the whole board",
    .variant = PLAIN_VARIANT,
    .export = export,
    .write_fact = write_fact,
    .embed = embed,
    .lift = lift,
    .explain = explain_plainly,
};
