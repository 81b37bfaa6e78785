/* Variable i says that card i is kept, and each position has a clause for each side: that some card
 * is solid there. Models and covering stacks correspond one to one, and so do the games' moves. */
#include "puzzles/cards/model.h"
#include "puzzles/cards/type.h"
#include "puzzles/formula/formats/formats.h"
#include "reduce/constructions/source_formula.h"

static json_t *construct(struct link *link)
{
    json_t *object = json_owned(link->scope, json_object());
    link_check_size(link, (double)formula_of(link)->cnf.literals.count, MAX_REDUCED_SIZE / 4.0,
                    "literals");
    formula_to_json(link->scope, formula_of(link), link->source_game != NULL, object);
    return object;
}

static const void *unchanged(const struct link *link, const void *solution)
{
    (void)link;
    return solution;
}

static text_array moves_back(const struct link *link, struct scope *scope, text_array moves)
{
    (void)link;
    text_array meant = {0};
    for (size_t i = 0; i < moves.count; i++)
        ARRAY_PUSH(scope, meant, text_of(*moves.items[i].start == '-' ? "flip" : "keep"));
    return meant;
}

static bool move_forth(const struct link *link, struct scope *scope, text_array moves,
                       struct adviser *source, struct buffer *move)
{
    struct buffer word = {.scope = scope};
    if (!source->advise(source, scope, moves_back(link, scope, moves), &word))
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
            "Clause 2j - 1 says that some card is solid at position j on the left, "
            "and clause 2j says the same of the right, for the %zu position%s. "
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
