/* Variable i says that card i is kept, and each position has a clause for each side: that some card
 * is solid there. Models and covering stacks correspond one to one, and so do the games' moves.
 * The plain export has the same clauses, in the form that the standards demand. */
#include <string.h>

#include "puzzles/cards/model.h"
#include "puzzles/cards/type.h"
#include "puzzles/formula/formats/formats.h"
#include "reduce/constructions/source_formula.h"
#include "reduce/exports/export.h"

static json_t *construct(struct link *link)
{
    json_t *object = json_owned(link->scope, json_object());
    link_check_size(link, (double)formula_of(link)->cnf.literals.count, MAX_REDUCED_SIZE / 4.0,
                    "literals");
    formula_to_json(link->scope, formula_of(link), link->source_game != NULL, object);
    return object;
}

static struct formula *export_plainly(struct link *link)
{
    const struct formula *own = formula_of(link);
    link_check_size(link, (double)own->cnf.literals.count, MAX_REDUCED_SIZE, "literals");
    struct formula *formula = formula_new(link->scope);
    formula->cnf = own->cnf;
    formula->cnf.scope = link->scope;
    formula->prefix = own->prefix;
    ARRAY_DETACH(link->scope, formula->cnf.literals);
    ARRAY_DETACH(link->scope, formula->prefix);
    for (int card = 1; card <= own->shown; card++)
        add_fact(link, (struct fact){card});
    return formula;
}

static void write_fact(const struct link *link, const struct fact *fact, struct buffer *out)
{
    (void)link;
    buffer_print(out, "card %d is kept as it is", fact->literal);
}

/* The plain export has one more variable, which is always true. */
static const void *embed_plainly(const struct link *link, const void *solution)
{
    int8_t *values = values_new(link->scope, link->target.puzzle);
    int count = exported_formula(link)->shown;
    check_fact(link, formula_of(link)->shown, (uint64_t)count);
    memcpy(values, solution, (size_t)formula_of(link)->shown + 1);
    values[count] = IS_TRUE;
    return values;
}

static const void *lift_plainly(const struct link *link, const void *solution)
{
    check_fact(link, formula_of(link)->shown, (uint64_t)exported_formula(link)->shown);
    return solution;
}

static const void *unchanged(const struct link *link, const void *solution)
{
    (void)link;
    return solution;
}

static text_array moves_back(const struct link *link, struct scope *scope, text_array moves)
{
    text_array meant = {0};
    for (size_t i = 0; i < MIN(moves.count, (size_t)formula_of(link)->shown); i++)
        ARRAY_PUSH(scope, meant, text_of(*moves.items[i].start == '-' ? "flip" : "keep"));
    return meant;
}

static bool move_forth(const struct link *link, struct scope *scope, text_array moves,
                       struct adviser *source, struct buffer *move)
{
    struct buffer word = {.scope = scope};
    if (moves.count >= (size_t)formula_of(link)->shown ||
        !source->advise(source, scope, moves_back(link, scope, moves), &word))
        return false;
    buffer_print(move, "%s%zu", text_is_name(buffer_text(&word), "flip") ? "-" : "",
                 moves.count + 1);
    return true;
}

static void explain_link(const struct link *link, struct explanation *explanation)
{
    const struct cards *cards = link->source.puzzle;
    explain(explanation,
            "Variable i is true if card i is kept, for the %zu card%s. "
            "For each of the %zu position%s, one clause says that some card is solid there "
            "on the left, and the next says the same of the right. "
            "So the models are exactly the covering stacks.%s",
            cards->count, plural(cards->count), cards->height, plural(cards->height),
            link->source_game ? " The quantifiers alternate as the players do." : "");
}

const struct reduction CARDS_TO_CNF = {
    .name = "cards-to-cnf",
    .from = &CARDS_TYPE,
    .to = &CNF_TYPE,
    .summary = "A variable for each card, for outside solvers",
    .construct = construct,
    .embed = unchanged,
    .lift = unchanged,
    .explain = explain_link,
};

const struct reduction CARD_GAME_TO_QBF = {
    .name = "card-game-to-qbf",
    .from = &CARD_GAME_TYPE,
    .to = &QBF_TYPE,
    .summary = "A variable for each card, for outside solvers",
    .construct = construct,
    .move_forth = move_forth,
    .moves_back = moves_back,
    .explain = explain_link,
};

const struct reduction CARDS_TO_PLAIN = {
    .name = "cards-to-plain-cnf",
    .from = &CARDS_TYPE,
    .to = &CNF_TYPE,
    .summary = "The same, with its variables named, in strict DIMACS",
    .variant = PLAIN_VARIANT,
    .export = export_plainly,
    .write_fact = write_fact,
    .embed = embed_plainly,
    .lift = lift_plainly,
    .explain = explain_link,
};

const struct reduction CARD_GAME_TO_PLAIN = {
    .name = "card-game-to-plain-qbf",
    .from = &CARD_GAME_TYPE,
    .to = &QBF_TYPE,
    .summary = "The same, with its variables named, in strict QDIMACS",
    .variant = PLAIN_VARIANT,
    .export = export_plainly,
    .write_fact = write_fact,
    .move_forth = move_forth,
    .moves_back = moves_back,
    .explain = explain_link,
};
