/* The game of a quantified formula, in which the players set the variables in the order of the
 * prefix. The winner of a position comes from logic/qbf/qbf.c.
 *
 * Two positions are merged if it is the same turn and the same part of the formula is still
 * undecided: the same clauses or, in a typed expression, the same gates. The rest of the game
 * depends on nothing else, so merged positions have the same winner and the same winning moves.
 * This is a transposition table, and it keeps strategies small. */
#include <assert.h>
#include <string.h>

#include "base/containers/bits.h"
#include "base/containers/persistent_set.h"
#include "logic/formula/clauses.h"
#include "logic/qbf/qbf.h"
#include "puzzles/boolean/assignment.h"

/* A position is stored as the first way that was found to reach it: its parent, and one more
 * literal. */
struct choice_position {
    uint32_t parent, turn;
    int literal;
    int winner; /* 1 or 2 once the values so far decide the formula; else 0 */
};

struct choice_game {
    struct game game;
    struct scope *scope;
    const struct choices *choices;
    /* Unless it was typed, this is a copy whose variables are numbered in the order of play, since
     * a file may declare millions and use few. `given_numbers` then has what the file calls them.
     */
    const struct formula *formula;
    struct interner given_numbers;
    struct interner keys;
    ARRAY(struct choice_position) positions;
    uint64_t *key; /* the key that is being built: the turn, the winner, and then a set */
    size_t key_words;
    int8_t *values;
    int8_t *truths;            /* by gate; null if the game follows the clauses instead */
    struct clause_index index; /* of the clauses, without those that always hold */
    struct persistent_sets open;
    uint32_t *last_turn; /* by clause: how many turns it takes until it has no unset variable */
    struct scope *solver_scope;
    struct qbf_solver *solver;
    int8_t *base;
};

enum { KEY_TURN, KEY_WINNER, KEY_SET };

static struct choice_game *game_of(struct game *game)
{
    return (struct choice_game *)game;
}

/* A literal of the game's formula as the user knows it, and the reverse, which may be 0. */
static int as_given(const struct choice_game *game, int literal)
{
    if (game->formula->expression || literal == 0)
        return literal;
    int variable =
        literal_variable(game->choices->formula->prefix.items[literal_variable(literal) - 1]);
    return literal < 0 ? -variable : variable;
}

static int as_played(const struct choice_game *game, int literal)
{
    int variable = literal_variable(literal);
    if (!game->formula->expression)
        variable = (int)(interner_find(&game->given_numbers, &variable, sizeof variable) + 1);
    return literal < 0 ? -variable : variable;
}

static size_t values_size(const struct choice_game *game)
{
    return (size_t)game->formula->cnf.variable_count + 1;
}

static void load_values(struct choice_game *game, uint32_t position)
{
    assert(position < game->positions.count);
    memset(game->values, IS_UNSET, values_size(game));
    scope_tick(game->scope, game->positions.items[position].turn + values_size(game) / 16);
    for (; position; position = game->positions.items[position].parent)
        assign_literal(game->values, game->positions.items[position].literal);
}

/* Returns the winner, or 0 if there is none yet. In that case `set` gets two bits for each gate:
 * whether the result still depends on it, and for an XOR whether its known input is true. */
static int find_open_gates(struct choice_game *game, uint64_t *set)
{
    const struct expression *expression = game->formula->expression;
    int truth = expression_evaluate(expression, game->values, game->truths);
    scope_tick(game->scope, 5 * expression->gates.count);
    if (truth != IS_UNSET)
        return truth == IS_TRUE ? 1 : 2;
    bits_add(set, 2 * (size_t)expression->root.gate);
    for (uint32_t gate = (uint32_t)expression->gates.count; gate-- > 0;) {
        for (uint32_t i = 0;
             bits_has(set, 2 * (size_t)gate) && i < expression->gates.items[gate].input_count;
             i++) {
            uint32_t input = gate_input(expression, gate, i).gate;
            if (game->truths[input] == IS_UNSET)
                bits_add(set, 2 * (size_t)input);
            else if (expression->gates.items[gate].kind == GATE_XOR &&
                     game->truths[input] == IS_TRUE)
                bits_add(set, 2 * (size_t)gate + 1);
        }
    }
    return 0;
}

static uint32_t all_clauses(struct choice_game *game)
{
    uint32_t *numbers = NEW(game->scope, uint32_t, game->index.count);
    for (uint32_t clause = 0; clause < game->index.count; clause++)
        numbers[clause] = clause;
    uint32_t set = persistent_set_change(&game->open, EMPTY_SET, numbers, game->index.count, true);
    scope_free(game->scope, numbers);
    return set;
}

/* Returns the winner, or 0 if there is none yet, and puts the id of the set of open clauses in
 * `name`. With a whole bit set in each key, a long strategy would take a bit for every step and
 * clause. */
static int find_open_clauses(struct choice_game *game, struct choice_position position,
                             uint64_t *name)
{
    uint32_t set;
    if (position.turn == 0) {
        for (uint32_t clause = 0; clause < game->index.count; clause++)
            if (game->last_turn[clause] == 0)
                return 2;
        set = all_clauses(game);
    } else {
        const size_t *first = game->index.first + literal_slot(position.literal);
        assert(interner_size(&game->keys, position.parent) > KEY_SET * sizeof *game->key);
        set = (uint32_t)((const uint64_t *)interner_key(&game->keys, position.parent))[KEY_SET];
        set = persistent_set_change(&game->open, set, game->index.holders + first[0],
                                    first[1] - first[0], false);
        FOR_EACH_HOLDER (clause, &game->index, -position.literal)
            if (game->last_turn[*clause] == position.turn &&
                persistent_set_has(&game->open, set, *clause))
                return 2;
    }
    *name = set;
    return set == EMPTY_SET ? 1 : 0;
}

static uint32_t add_position(struct choice_game *game, struct choice_position position)
{
    assert(position.turn <= game->formula->prefix.count);
    assert(interner_count(&game->keys) == game->positions.count);
    bits_clear(game->key, game->key_words);
    scope_tick(game->scope, 20 + game->key_words);
    if (!position.winner && game->truths) {
        if (position.turn > 0) {
            load_values(game, position.parent);
            assign_literal(game->values, position.literal);
        }
        position.winner = find_open_gates(game, game->key + KEY_SET);
    } else if (!position.winner) {
        position.winner = find_open_clauses(game, position, game->key + KEY_SET);
    }
    game->key[KEY_TURN] = position.turn;
    game->key[KEY_WINNER] = (uint64_t)position.winner;
    uint32_t id = interner_add(&game->keys, game->key,
                               (position.winner ? KEY_SET : game->key_words) * sizeof *game->key);
    if (id == game->positions.count)
        ARRAY_PUSH(game->scope, game->positions, position);
    return id;
}

/* The next entry of the prefix, or 0 at its end. */
static int next_bound(const struct choice_game *game, uint32_t position)
{
    uint32_t turn = game->positions.items[position].turn;
    return turn < game->formula->prefix.count ? game->formula->prefix.items[turn] : 0;
}

static int next_variable(const struct choice_game *game, uint32_t position)
{
    return literal_variable(next_bound(game, position));
}

static uint32_t after(struct choice_game *game, uint32_t position, int literal)
{
    assert(literal != 0 && literal_variable(literal) == next_variable(game, position));
    struct choice_position from = game->positions.items[position];
    return add_position(game,
                        (struct choice_position){position, from.turn + 1, literal, from.winner});
}

static int player(struct game *game, uint32_t position)
{
    return next_bound(game_of(game), position) < 0 ? 2 : 1;
}

static int settled(struct game *game, uint32_t position)
{
    return game_of(game)->positions.items[position].winner;
}

static bool any_move(struct game *game, uint32_t position, struct buffer *move)
{
    int variable = next_variable(game_of(game), position);
    if (variable)
        write_saved_choice(move, game_of(game)->choices, as_given(game_of(game), variable));
    return variable != 0;
}

/* 0 if the move is illegal. */
static int literal_of(struct choice_game *game, uint32_t position, struct text move)
{
    int variable = next_variable(game, position);
    struct choice choice;
    if (!variable ||
        take_choice(game->scope, game->choices, &move, as_given(game, variable), &choice) ||
        choice.variable != as_given(game, variable) || has_more_choices(&move))
        return 0;
    return variable * choice.truth;
}

static uint32_t play(struct game *game, uint32_t position, struct text move)
{
    int literal = literal_of(game_of(game), position, move);
    return literal ? after(game_of(game), position, literal) : NO_ID;
}

static branch_array branches(struct game *common, struct scope *scope, uint32_t position)
{
    struct choice_game *game = game_of(common);
    branch_array found = {0};
    int literal = next_variable(game, position);
    for (int i = 0; literal && i < 2; i++, literal = -literal) {
        struct buffer move = {.scope = scope};
        write_saved_choice(&move, game->choices, as_given(game, literal));
        ARRAY_PUSH(scope, found,
                   (struct game_branch){{buffer_text(&move)}, after(game, position, literal)});
    }
    return found;
}

static bool answer_all(struct game *common, uint32_t position, const struct branch_label *labels,
                       size_t count, answered_function *answered, void *user, struct buffer *move)
{
    struct choice_game *game = game_of(common);
    int literal = next_variable(game, position);
    bool all = true;
    for (int side = 0; literal && side < 2; side++, literal = -literal) {
        size_t i = 0;
        while (i < count && literal_of(game, position, labels[i].move) != literal)
            i++;
        if (i < count)
            answered(user, i, after(game, position, literal));
        else if (all)
            write_saved_choice(move, game->choices, as_given(game, literal));
        all &= i < count;
    }
    return all;
}

static bool fits(struct game *game, uint32_t position, struct branch_label label, struct text move)
{
    return literal_of(game_of(game), position, label.move) ==
           literal_of(game_of(game), position, move);
}

static void write_saved(struct game *game, uint32_t position, struct text move, struct buffer *out)
{
    write_saved_choice(out, game_of(game)->choices,
                       as_given(game_of(game), literal_of(game_of(game), position, move)));
}

static void write_turn(struct game *common, uint32_t position, struct buffer *out)
{
    struct choice_game *game = game_of(common);
    game->choices->style->write_name(out, game->choices,
                                     as_given(game, next_variable(game, position)));
}

static void write_move(struct game *common, uint32_t position, struct text move, struct buffer *out)
{
    struct choice_game *game = game_of(common);
    write_choice(out, game->choices, as_given(game, literal_of(game, position, move)));
}

/* The solver, with what it has learned, is kept for as long as the positions that are asked about
 * follow from the one that it was made for. */
static int winner_of(struct choice_game *game, uint32_t position)
{
    if (game->positions.items[position].winner)
        return game->positions.items[position].winner;
    load_values(game, position);
    for (size_t variable = 1; game->solver && variable < values_size(game); variable++)
        if (game->base[variable] && game->base[variable] != game->values[variable])
            game->solver = NULL;
    if (!game->solver) {
        scope_clear(game->solver_scope);
        game->base = scope_copy(game->solver_scope, game->values, values_size(game), 1);
        game->solver = qbf_solver_new(game->solver_scope, game->formula, game->base);
    }
    return qbf_is_true(game->solver, game->values) ? 1 : 2;
}

static int solve(struct game *common, uint32_t position, bool plainest, struct buffer *move)
{
    struct choice_game *game = game_of(common);
    int literal = next_variable(game, position), mover = player(common, position);
    bool either_will_do =
        settled(common, position) || (position == 0 && game->choices->is_mirrored);
    int winner =
        winner_of(game, either_will_do && literal ? after(game, position, literal) : position);
    if (winner != mover || !literal)
        return winner;
    if (!either_will_do && !plainest)
        literal = qbf_likely_move(game->solver, literal);
    if (!either_will_do && winner_of(game, after(game, position, literal)) != mover)
        literal = -literal;
    write_saved_choice(move, game->choices, as_given(game, literal));
    return winner;
}

static int solve_fixed(struct game *common, uint32_t position, text_array literals)
{
    struct choice_game *game = game_of(common);
    load_values(game, position);
    for (size_t i = 0; i < literals.count; i++) {
        struct text digits = literals.items[i];
        int sign = text_take_prefix(&digits, "-") ? -1 : 1;
        uint64_t number;
        if (!text_to_number(digits, &number) ||
            number > (uint64_t)game->choices->formula->cnf.variable_count)
            return 0;
        int variable = as_played(game, (int)number);
        if (game->values[variable] == -sign)
            return 0;
        game->values[variable] = (int8_t)(variable ? sign : IS_UNSET);
    }
    struct scope *scope = scope_open(game->scope);
    bool is_true = qbf_is_true(qbf_solver_new(scope, game->formula, game->values), game->values);
    scope_close(scope);
    return is_true ? 1 : 2;
}

static void renumber(struct choice_game *game)
{
    const struct formula *given = game->choices->formula;
    struct formula *formula = formula_new(game->scope);
    formula->cnf = given->cnf;
    formula->cnf.scope = game->scope;
    formula->shown = formula->cnf.variable_count = (int)given->prefix.count;
    ARRAY_DETACH(game->scope, formula->cnf.literals);
    for (int turn = 1; turn <= formula->shown; turn++) {
        int bound = given->prefix.items[turn - 1];
        interner_add(&game->given_numbers, &(int){literal_variable(bound)}, sizeof(int));
        ARRAY_PUSH(game->scope, formula->prefix, bound < 0 ? -turn : turn);
    }
    for (size_t i = 0; i < formula->cnf.literals.count; i++, scope_tick(game->scope, 5))
        formula->cnf.literals.items[i] = as_played(game, formula->cnf.literals.items[i]);
    game->formula = formula;
}

static void index_clauses(struct choice_game *game)
{
    const struct formula *formula = game->formula;
    struct cnf clauses = cnf_residue(game->scope, &formula->cnf, NULL);
    struct clause_index index = clause_index_make(game->scope, &clauses);
    game->index = index;
    game->open = persistent_sets_make(game->scope, game->index.count);
    game->last_turn = NEW(game->scope, uint32_t, game->index.count);
    for (size_t i = 0; i < 2 * formula->prefix.count; i++)
        FOR_EACH_HOLDER (clause, &index, formula->prefix.items[i / 2] * (i % 2 ? -1 : 1))
            game->last_turn[*clause] = (uint32_t)(i / 2 + 1);
}

struct game *choices_open_game(struct scope *scope, const void *puzzle)
{
    static const struct game_methods methods = {.player = player,
                                                .settled = settled,
                                                .any_move = any_move,
                                                .play = play,
                                                .branches = branches,
                                                .answer_all = answer_all,
                                                .fits = fits,
                                                .write_saved = write_saved,
                                                .write_turn = write_turn,
                                                .write_move = write_move,
                                                .solve = solve,
                                                .solve_fixed = solve_fixed};
    const struct choices *choices = puzzle;
    struct choice_game *game = NEW(scope, struct choice_game, 1);
    *game = (struct choice_game){{&methods},
                                 scope,
                                 choices,
                                 choices->formula,
                                 .given_numbers.scope = scope,
                                 .keys.scope = scope,
                                 .solver_scope = scope_open(scope)};
    const struct expression *expression = game->formula->expression;
    if (!expression)
        renumber(game);
    game->values = NEW(scope, int8_t, values_size(game));
    if (expression && !expression->is_clauses) {
        size_t gates = expression->gates.count;
        game->truths = NEW(scope, int8_t, gates);
        game->key_words = KEY_SET + bits_words(2 * gates);
    } else {
        index_clauses(game);
        game->key_words = KEY_SET + 1;
    }
    game->key = NEW(scope, uint64_t, game->key_words);
    add_position(game, (struct choice_position){0});
    return &game->game;
}
