/* Fenner and Padé's Lemma 8, with 2k + 1 slots and c clauses: k + c + 1 rows of k + c cells.
 *
 * The first symbol written in turn t is the value of slot t. Column i then holds the values of
 * slots 2i and 2i + 1, and its clue makes Colin mark, in one row for each clause, whether they
 * satisfy it. He can always do so. Rose can play a clause's row exactly when it has a mark, and if
 * she plays them all she moves last. So she wins exactly when the formula is true. */
#include "reduce/constructions/qbf_to_regex_game.h"

#include <assert.h>

#include "puzzles/crossword/type.h"
#include "reduce/constructions/clue_text.h"

static bool starts_with_one(text_array moves, size_t turn)
{
    assert(turn < moves.count);
    return !text_is_empty(moves.items[turn]) && *moves.items[turn].start == '1';
}

/* Writes a mark for each clause: 1 if the values `a` and `b` of the column's two slots satisfy it.
 * With no clauses there is one row, which is always marked. Column k has only one slot. */
static void add_marks(struct buffer *out, const struct game_plan *plan, size_t column, bool a,
                      bool b)
{
    assert(column <= plan->k && plan->base.slots.count == 2 * plan->k + 1);
    int first = plan->base.slots.items[2 * column],
        second = column < plan->k ? plan->base.slots.items[2 * column + 1] : 0;
    buffer_add_string(out, plan->base.clauses.count ? "" : "1");
    scope_tick(out->scope, 10 * plan->c);
    for (uint32_t i = 0; i < plan->base.clauses.count; i++)
        buffer_add_string(out,
                          clause_has(plan->base.clauses.clauses[i], a ? first : -first) ||
                                  clause_has(plan->base.clauses.clauses[i], b ? second : -second)
                              ? "1"
                              : "0");
}

void add_slot_column(struct buffer *clue, const struct game_plan *plan, size_t column)
{
    bool has_two = column < plan->k;
    for (int values = 0; values < (has_two ? 4 : 2); values++) {
        bool a = has_two ? values / 2 : values, b = values % 2;
        buffer_add_string(clue, values ? "|" : "");
        add_any_bits(clue, column);
        buffer_print(clue, has_two ? "%d%d" : "%d", a, b);
        add_any_bits(clue, has_two ? plan->k - 1 - column : 0);
        add_marks(clue, plan, column, a, b);
    }
}

struct game_plan game_plan_make(const struct link *link)
{
    const struct formula *formula = formula_of(link);
    struct game_plan plan = {{slots_make(link->scope, formula, 0), .means_true = starts_with_one}};
    if (plan.base.slots.count % 2 == 0)
        ARRAY_PUSH(link->scope, plan.base.slots, 0);
    plan.k = plan.base.slots.count / 2;
    plan.c = MAX(formula->cnf.clause_count, 1);
    double k = (double)plan.k, c = (double)plan.c;
    check_crossword_size(link, k + c + 1, k + c, (k + c) * c + 4 * k * (ANY_BIT_SIZE * k + c));
    plan.base.clauses = clause_index_make(link->scope, &formula->cnf);
    return plan;
}

static json_t *construct(struct link *link)
{
    struct scope *scope = link->scope;
    struct game_plan *plan = link->plan = NEW(scope, struct game_plan, 1);
    *plan = game_plan_make(link);
    json_t *game = json_owned(scope, json_object());
    json_t *rows = json_put(scope, game, "rows", json_array());
    json_t *columns = json_put(scope, game, "columns", json_array());
    struct buffer clue = {.scope = scope};
    for (size_t i = 0; i <= plan->k + plan->c; i++) {
        buffer_add_string(&clue, i <= plan->k ? "(0|1)*" : "(0|1)*1(0|1)*");
        buffer_repeat(&clue, '0', plan->c - 1);
        json_push(scope, rows, take_clue(&clue));
    }
    for (size_t i = 0; i < plan->k + plan->c; i++) {
        if (i <= plan->k)
            add_slot_column(&clue, plan, i);
        else
            buffer_add_string(&clue, "0*");
        json_push(scope, columns, take_clue(&clue));
    }
    json_put(scope, game, "alphabet", json_string("01"));
    return game;
}

static bool move_forth(const struct link *link, struct scope *scope, text_array moves,
                       struct adviser *source, struct buffer *move)
{
    const struct game_plan *plan = link->plan;
    size_t turn = moves.count, line = turn / 2, length = plan->k + plan->c - line;
    bool value = false, has_slot = turn < plan->base.slots.count;
    if (turn > 2 * (plan->k + plan->c) ||
        (has_slot && !slot_value(link, scope, moves, source, &value)))
        return false;
    bool marks = turn % 2 && line <= plan->k;
    buffer_add_string(move, !has_slot ? "" : value ? "1" : "0");
    assert(length >= has_slot + (marks ? plan->c : 0));
    buffer_repeat(move, '0', length - has_slot - (marks ? plan->c : 0));
    if (marks)
        add_marks(move, plan, line, starts_with_one(moves, turn - 1), value);
    return true;
}

static void explain_link(const struct link *link, struct explanation *explanation)
{
    const struct game_plan *plan = link->plan;
    const struct formula *formula = formula_of(link);
    struct scope *scope = explanation->scope;
    int64_t k = (int64_t)plan->k, c = (int64_t)plan->c;
    explain_clauses(link, explanation);
    explain(explanation,
            "Rose plays the existential variables and Colin the universal ones. "
            "In each of the first %zu turn%s, the first symbol written is a variable's value, "
            "with 1 for true. The other cells of the first %lld row%s mean nothing.",
            plan->base.slots.count, plural(plan->base.slots.count), (long long)k + 1,
            plural((uint64_t)k + 1));
    explain(explanation,
            "Below those is a row for each clause. "
            "A column's clue makes Colin write 1 in a clause's row exactly when "
            "the values in that column satisfy the clause, and he can always do so. "
            "Rose can play such a row only if it holds a 1. If all do, she moves last and wins; "
            "otherwise she is stuck at the first clause that is false. "
            "So she can force a win exactly when the formula is true.");
    for (size_t i = 0; i < plan->base.slots.count; i++) {
        int variable = plan->base.slots.items[i];
        explain_region(explanation,
                       (struct region){variable ? "variable" : "filler",
                                       {(int64_t)(i + 1) / 2, (int64_t)i / 2, 1, 1},
                                       variable},
                       "%s, chosen by %s",
                       variable ? variable_words(scope, formula, variable)
                                : "a value that only passes the turn",
                       i % 2 ? "Colin" : "Rose");
    }
    for (uint32_t i = 0; i < plan->base.clauses.count; i++)
        explain_region(
            explanation, (struct region){"clause", {k + 1 + i, 0, 1, k + 1}, .clause = i + 1},
            "the marks of %s", clause_words(scope, formula, i, plan->base.clauses.clauses[i]));
    if (c > 1)
        explain_region(explanation, (struct region){"filler", {0, k + 1, k + c + 1, c - 1}},
                       "zeros, so that Colin has a move until every clause has had its turn");
}

const struct reduction QBF_TO_REGEX_GAME = {
    .name = "qbf-to-regex-game",
    .from = &QBF_TYPE,
    .to = &REGEX_GAME_TYPE,
    .summary = "A clue for each line (Fenner and Padé's Lemma 8)",
    .construct = construct,
    .move_forth = move_forth,
    .moves_back = slot_moves_back,
    .explain = explain_link,
};
