/* There is a position for each clause, and a card for each variable. The card is solid on the left
 * at the clauses that the variable satisfies by being true, and on the right at those that it
 * satisfies by being false.
 *
 * The first card, the *blocker*, covers one whole side. Call a variable true if its card lies the
 * same way as the blocker. Then the other side is covered exactly when every clause has a true
 * literal, so each model gives two solutions. In the game, blank cards pass the turn, and the
 * blocker comes first, where it only fixes which way up means true. The proof is in
 * docs/proofs/cards.md. */
#include <assert.h>

#include "puzzles/cards/type.h"
#include "reduce/constructions/source_formula.h"

static bool is_kept(text_array moves, size_t card)
{
    return card >= moves.count || text_is_name(moves.items[card], "keep");
}

static bool lies_like_blocker(text_array moves, size_t card)
{
    return is_kept(moves, card) == is_kept(moves, 0);
}

static json_t *construct(struct link *link)
{
    struct scope *scope = link->scope;
    const struct formula *formula = formula_of(link);
    struct slot_plan *plan = link->plan = NEW(scope, struct slot_plan, 1);
    plan->means_true = lies_like_blocker;
    if (link->source_game)
        plan->slots = slots_make(scope, formula, 1);
    size_t height = formula->cnf.clause_count;
    size_t count = link->source_game ? plan->slots.count : (size_t)formula->cnf.variable_count + 1;
    link_check_size(link, (2 * (double)height + 8) * (double)count, MAX_REDUCED_SIZE, "characters");
    while (plan->slots.count < count)
        ARRAY_PUSH(scope, plan->slots, (int)plan->slots.count);
    plan->clauses = clause_index_make(scope, &formula->cnf);

    json_t *puzzle = json_owned(scope, json_object()),
           *cards = json_put(scope, puzzle, "cards", json_array());
    struct buffer card = {.scope = scope};
    for (size_t i = 0; i < plan->slots.count; i++) {
        int variable = plan->slots.items[i];
        card.bytes.count = 0;
        assert(i > 0 || variable == 0);
        buffer_repeat(&card, 'o', height);
        buffer_add_string(&card, "/");
        buffer_repeat(&card, i == 0 ? '#' : 'o', height);
        for (size_t right = 0; variable && right < 2; right++)
            FOR_EACH_HOLDER (clause, &plan->clauses, right ? -variable : variable)
                card.bytes.items[right * (height + 1) + *clause] = '#';
        json_push(scope, cards, json_of_text(buffer_text(&card)));
        scope_tick(scope, 50 + height);
    }
    return puzzle;
}

static const void *embed(const struct link *link, const void *solution)
{
    int8_t *kept = values_new(link->scope, link->target.puzzle);
    kept[1] = IS_TRUE;
    for (int variable = 1; variable <= formula_of(link)->cnf.variable_count; variable++)
        kept[variable + 1] = ((const int8_t *)solution)[variable] == IS_TRUE ? IS_TRUE : IS_FALSE;
    return kept;
}

static const void *lift(const struct link *link, const void *solution)
{
    const int8_t *kept = solution;
    int8_t *values = source_values(link);
    for (int variable = 1; variable <= formula_of(link)->cnf.variable_count; variable++)
        values[variable] = (int8_t)(kept[1] * kept[variable + 1]);
    return values;
}

static bool move_forth(const struct link *link, struct scope *scope, text_array moves,
                       struct adviser *source, struct buffer *move)
{
    const struct slot_plan *plan = link->plan;
    bool value;
    if (moves.count == plan->slots.count || !slot_value(link, scope, moves, source, &value))
        return false;
    buffer_add_string(move, !plan->slots.items[moves.count] || value == is_kept(moves, 0) ? "keep"
                                                                                          : "flip");
    return true;
}

static void explain_link(const struct link *link, struct explanation *explanation)
{
    const struct slot_plan *plan = link->plan;
    const struct formula *formula = formula_of(link);
    struct scope *scope = explanation->scope;
    int64_t height = plan->clauses.count;
    explain_clauses(link, explanation);
    explain(explanation,
            "Each position stands for a clause. "
            "A variable's card is solid on the left at the clauses that it satisfies "
            "by being true, and on the right at those that it satisfies by being false.");
    explain(
        explanation,
        "Card 1, the blocker, covers one whole side, so only the other matters. "
        "A variable is true if its card lies the same way as the blocker, "
        "and then a position on that side is covered exactly when its clause is satisfied. %s",
        link->source_game
            ? "Player 1 lays the existential variables and player 2 the universal ones. "
              "The blocker comes first, where it only decides which way up means true, "
              "so player 1 wins exactly when the formula is true."
            : "Turning the whole stack over changes nothing, so each model gives two solutions.");
    explanation->units[0] = "position";
    explanation->units[1] = "card";
    for (size_t i = 0; i < plan->slots.count; i++) {
        int variable = plan->slots.items[i];
        explain_region(explanation,
                       (struct region){i == 0     ? "blocker"
                                       : variable ? "variable"
                                                  : "filler",
                                       {0, (int64_t)i, height, 1},
                                       variable},
                       "%s",
                       i == 0     ? "the blocker"
                       : variable ? variable_words(scope, formula, variable)
                                  : "a blank, which only passes the turn");
    }
    for (uint32_t i = 0; i < height; i++)
        explain_region(
            explanation,
            (struct region){"clause", {i, 0, 1, (int64_t)plan->slots.count}, .clause = i + 1}, "%s",
            clause_words(scope, formula, i, plan->clauses.clauses[i]));
}

const struct reduction CNF_TO_CARDS = {
    .name = "cnf-to-cards",
    .from = &CNF_TYPE,
    .to = &CARDS_TYPE,
    .summary = "A card for each variable, and a blocker (Sipser's puzzle)",
    .construct = construct,
    .embed = embed,
    .lift = lift,
    .explain = explain_link,
};

const struct reduction QBF_TO_CARD_GAME = {
    .name = "qbf-to-card-game",
    .from = &QBF_TYPE,
    .to = &CARD_GAME_TYPE,
    .summary = "The same cards, with blanks to pass the turn",
    .construct = construct,
    .move_forth = move_forth,
    .moves_back = slot_moves_back,
    .explain = explain_link,
};
