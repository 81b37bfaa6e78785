/* Exports a regex game as a quantified formula that is true exactly when Rose can force a win.
 *
 * Each turn's cells are numbers in binary, quantified by the player who writes them. After them
 * come existential variables for the gates of the line's circuit. Tseitin's transformation defines
 * each gate exactly, so they give Rose no choice, and the last says whether the line matches. The
 * clauses ask that each of Rose's lines matches unless one of Colin's failed before it, and that he
 * fails somewhere if she is the one who runs out of lines. That is just the rule that whoever
 * cannot move loses.
 *
 * A fact ties a variable to a turn, a cell of its move and a bit. A fact with no literal gives the
 * character that a number stands for. */
#include <assert.h>

#include "puzzles/crossword/game/move_generator.h"
#include "puzzles/crossword/grid.h"
#include "puzzles/crossword/type.h"
#include "reduce/exports/export.h"
#include "reduce/exports/line_gates.h"
#include "regex/fixed_length/diagram.h"

enum { TURN, CELL, BIT };
enum { NUMBER, CHARACTER };
enum { DIAGRAM_WORK = 300000, LITERALS_PER_EDGE = 12 };

struct game_encoder {
    struct link *link;
    struct scope *scope;
    struct formula *formula;
    struct circuits *circuits;
    const struct layout *layout;
    uint32_t symbol_count, bit_count;
    int *holds; /* by cell and symbol */
    literal_array terms;
    struct line_gates gates;
};

static uint32_t cells_of_turn(const struct crossword *game, size_t turn)
{
    return (turn % 2 ? game->height : game->width) - (uint32_t)(turn + 1) / 2;
}

static const struct line *line_of_turn(const struct layout *layout, uint32_t turn)
{
    return &layout->lines[turn / 2 + turn % 2 * layout->height];
}

/* The plain export gives each character a number of its own. */
static struct symbols symbols_of(const struct link *link, struct scope *scope)
{
    return crossword_symbols(scope, link->source.puzzle, NULL, 0,
                             is_plain(link) ? MERGE_NOTHING : MERGE_TO_COUNT);
}

/* Defines a literal for each symbol from the cell's bits. A number that is too large means the last
 * symbol, so that every choice of bits is a symbol. */
static void decode_cell(struct game_encoder *encoder, int first_bit, int *holds)
{
    uint32_t last = encoder->symbol_count - 1;
    for (uint32_t symbol = 0; symbol < last; symbol++) {
        encoder->terms.count = 0;
        for (uint32_t bit = 0; bit < encoder->bit_count; bit++)
            ARRAY_PUSH(encoder->scope, encoder->terms,
                       (first_bit + (int)bit) * (symbol >> bit & 1 ? -1 : 1));
        holds[symbol] = -cnf_or(&encoder->formula->cnf, encoder->terms.items, encoder->terms.count);
    }
    holds[last] = -cnf_or(&encoder->formula->cnf, holds, last);
}

static int encode_turn(struct game_encoder *encoder, uint32_t turn, uint32_t root)
{
    struct formula *formula = encoder->formula;
    const struct line *line = line_of_turn(encoder->layout, turn);
    uint32_t count = cells_of_turn(encoder->layout->puzzle, turn), bits = encoder->bit_count;
    assert(count <= line->length && formula->prefix.count == (size_t)formula->cnf.variable_count);
    int first = cnf_variables(&formula->cnf, (uint64_t)count * bits);
    for (uint32_t i = 0; i < count * bits; i++) {
        ARRAY_PUSH(formula->cnf.scope, formula->prefix, (first + (int)i) * (turn % 2 ? -1 : 1));
        add_fact(encoder->link,
                 (struct fact){first + (int)i,
                               {(int32_t)turn, (int32_t)(i / bits), (int32_t)(i % bits)}});
    }
    for (uint32_t i = 0; i < count; i++)
        decode_cell(encoder, first + (int)(i * bits),
                    encoder->holds +
                        (size_t)line->cells[line->length - count + i] * encoder->symbol_count);
    int matches = line_matches(&encoder->gates, line, root);
    while (formula->prefix.count < (size_t)formula->cnf.variable_count)
        ARRAY_PUSH(formula->cnf.scope, formula->prefix, (int)formula->prefix.count + 1);
    return matches;
}

/* Replaces the circuit with its diagram if that has fewer nodes, and returns how many are left. */
static size_t take_smaller(const struct link *link, struct circuits *circuits, uint32_t *root)
{
    uint32_t diagram = is_plain(link) ? NO_ID : diagram_of(circuits, *root, DIAGRAM_WORK);
    circuit_walk(circuits, root, 1, true);
    size_t nodes = circuits->order.count;
    circuit_walk(circuits, diagram == NO_ID ? root : &diagram, 1, true);
    if (circuits->order.count < nodes)
        *root = diagram;
    return MIN(nodes, circuits->order.count);
}

/* Makes each turn's circuit. This needs no layout, so a game that is too large is refused before
 * memory is spent on one. */
static const uint32_t *make_circuits(struct game_encoder *encoder, const struct crossword *game)
{
    struct circuits *circuits = encoder->circuits;
    struct unroller *unroller = unroller_new(encoder->scope, circuits);
    uint32_t *roots = NEW(encoder->scope, uint32_t, turn_count(game));
    double size =
        (double)game->height * game->width * encoder->symbol_count * encoder->bit_count * 3;
    size_t nodes[2] = {0}; /* of each player's latest line */
    for (uint32_t turn = 0; turn < turn_count(game); turn++) {
        enum axis axis = turn % 2 ? AXIS_COLUMN : AXIS_ROW;
        if (turn >= 2 && game->families[axis].shared) {
            roots[turn] = roots[turn - 2];
        } else {
            roots[turn] = clues_circuit(game, circuits, unroller, clues_of(game, axis, turn / 2),
                                        axis == AXIS_ROW ? game->width : game->height);
            nodes[turn % 2] = take_smaller(encoder->link, circuits, &roots[turn]);
        }
        size += (double)nodes[turn % 2] * (LITERALS_PER_EDGE + encoder->symbol_count);
        link_check_size(encoder->link, size, MAX_REDUCED_SIZE, "literals");
    }
    return roots;
}

static struct formula *export(struct link *link)
{
    const struct crossword *game = link->source.puzzle;
    struct scope *scope = scope_open(link->scope);
    struct symbols symbols = symbols_of(link, scope);
    struct game_encoder encoder = {
        link, scope, formula_new(link->scope), circuits_new(scope, &symbols), NULL, symbols.count};
    while (1U << encoder.bit_count < symbols.count)
        encoder.bit_count++;
    const uint32_t *roots = make_circuits(&encoder, game);
    encoder.layout = layout_new(scope, game, game->height, game->width);
    encoder.holds = scope_alloc(scope, encoder.layout->cell_count, symbols.count * sizeof(int));
    encoder.gates =
        (struct line_gates){scope, &encoder.formula->cnf, encoder.circuits, encoder.holds};
    for (uint32_t symbol = 0; symbol < symbols.count; symbol++)
        add_fact(link,
                 (struct fact){LITERAL_TRUE,
                               {(int32_t)symbol, (int32_t)symbol_member(&symbols, symbol, 0)}});
    uint32_t turns = turn_count(game);
    int *matches = NEW(scope, int, turns + 1);
    for (uint32_t turn = 0; turn < turns; turn++)
        matches[turn] = encode_turn(&encoder, turn, roots[turn]);
    matches[turns] = LITERAL_FALSE;
    for (uint32_t turn = 0; turn <= turns; turn += 2) {
        encoder.terms.count = 0;
        for (uint32_t earlier = 1; earlier <= turn + 1; earlier += 2)
            ARRAY_PUSH(scope, encoder.terms, earlier < turn ? -matches[earlier] : matches[turn]);
        cnf_add_clause(&encoder.formula->cnf, encoder.terms.items, encoder.terms.count);
    }
    scope_close(scope);
    return encoder.formula;
}

/* ---- Moves. Variable i + 1 is move i, and the symbols' facts come before the bits'. ---- */

static size_t count_symbols(const struct link *link)
{
    size_t count = 0;
    while (count < link->facts.count && link->facts.items[count].literal == 0)
        check_fact(link, link->facts.items[count++].about[CHARACTER], 0x110000);
    check_fact(link, 0, count);
    return count;
}

static text_array moves_back(const struct link *link, struct scope *scope, text_array moves)
{
    const struct crossword *game = link->source.puzzle;
    size_t symbols = count_symbols(link), at = symbols;
    text_array meant = {0};
    for (int32_t turn = 0; (uint32_t)turn < turn_count(game); turn++) {
        struct buffer word = {.scope = scope};
        for (int32_t cell = 0; (uint32_t)cell < cells_of_turn(game, (size_t)turn); cell++) {
            size_t number = 0;
            for (; at < link->facts.count && link->facts.items[at].about[TURN] == turn &&
                   link->facts.items[at].about[CELL] == cell;
                 at++) {
                struct fact fact = link->facts.items[at];
                check_fact(link, fact.about[BIT], 24);
                if ((size_t)fact.literal - 1 >= moves.count)
                    return meant;
                number |= (size_t)(*moves.items[fact.literal - 1].start != '-') << fact.about[BIT];
            }
            buffer_add_character(
                &word, (uint32_t)link->facts.items[MIN(number, symbols - 1)].about[CHARACTER]);
        }
        ARRAY_PUSH(scope, meant, buffer_text(&word));
    }
    return meant;
}

static bool bit_of(const struct link *link, struct scope *scope, const struct fact *fact,
                   struct text word)
{
    struct symbols symbols = symbols_of(link, scope);
    uint32_t character = 0, number = 0;
    for (int32_t cell = 0; cell <= fact->about[CELL] && text_take_character(&word, &character);)
        cell++;
    for (size_t count = count_symbols(link);
         number + 1 < count &&
         symbols_find(&symbols, (uint32_t)link->facts.items[number].about[CHARACTER]) !=
             symbols_find(&symbols, character);)
        number++;
    check_fact(link, fact->about[BIT], 24);
    return number >> fact->about[BIT] & 1;
}

static bool move_forth(const struct link *link, struct scope *scope, text_array moves,
                       struct adviser *source, struct buffer *move)
{
    const struct formula *formula = exported_formula(link);
    int variable = (int)moves.count + 1;
    if (variable > formula->shown)
        return false;
    FOR_EACH_FACT (fact, link) {
        if (fact->literal != variable)
            continue;
        struct buffer word = {.scope = scope};
        if (!source->advise(source, scope, moves_back(link, scope, moves), &word))
            return false;
        buffer_print(move, "%d",
                     bit_of(link, scope, fact, buffer_text(&word)) ? variable : -variable);
        return true;
    }
    int8_t *values = values_new(scope, link->target.puzzle);
    for (size_t i = 0; i < moves.count; i++)
        values[i + 1] = *moves.items[i].start == '-' ? IS_FALSE : IS_TRUE;
    formula_extend(formula, values);
    buffer_print(move, "%d", values[variable] == IS_TRUE ? variable : -variable);
    return true;
}

static void explain_link(const struct link *link, struct explanation *explanation)
{
    struct buffer codes = {.scope = explanation->scope};
    for (size_t i = 0; i < count_symbols(link); i++) {
        buffer_print(&codes, "%s%zu is ", i ? ", " : "", i);
        write_cell(&codes, (uint32_t)link->facts.items[i].about[CHARACTER]);
    }
    explain(explanation,
            "Each cell is a number in binary, "
            "existential if Rose writes it and universal if Colin does, in the order of play. "
            "%s: %s, and so is anything higher.",
            is_plain(link) ? "Each character has a number"
                           : "Characters that no clue tells apart share a number",
            buffer_string(&codes));
    explain(explanation,
            "After each turn come existential gates, "
            "which the clauses force to say whether its line matches. "
            "The last clauses ask that each row matches unless a column failed before it, "
            "and that some column fails if Rose is the one who runs out of lines. "
            "So the formula is true exactly when she can force a win.");
    FOR_EACH_FACT (fact, link) {
        int32_t turn = fact->about[TURN], along = (turn + 1) / 2 + fact->about[CELL];
        if (fact->literal)
            explain_region(
                explanation,
                (struct region){"cell",
                                {turn % 2 ? along : turn / 2, turn % 2 ? turn / 2 : along, 1, 1},
                                fact->literal},
                "variable %d is its bit %d", fact->literal, fact->about[BIT]);
    }
}

static void write_fact(const struct link *link, const struct fact *fact, struct buffer *out)
{
    (void)link;
    int32_t turn = fact->about[TURN], along = (turn + 1) / 2 + fact->about[CELL];
    if (fact->literal) {
        buffer_print(out, "bit %d of the number in row %d, column %d", fact->about[BIT],
                     1 + (turn % 2 ? along : turn / 2), 1 + (turn % 2 ? turn / 2 : along));
    } else {
        buffer_print(out, "the number %d stands for ", fact->about[NUMBER]);
        write_cell(out, (uint32_t)fact->about[CHARACTER]);
    }
}

const struct reduction REGEX_GAME_TO_PLAIN = {
    .name = "regex-game-to-plain-qbf",
    .from = &REGEX_GAME_TYPE,
    .to = &QBF_TYPE,
    .summary = "The same, with a number for every character",
    .variant = PLAIN_VARIANT,
    .export = export,
    .write_fact = write_fact,
    .move_forth = move_forth,
    .moves_back = moves_back,
    .explain = explain_link,
};

const struct reduction REGEX_GAME_TO_QBF = {
    .name = "regex-game-to-qbf",
    .from = &REGEX_GAME_TYPE,
    .to = &QBF_TYPE,
    .summary = "Cells in binary and clues as gates, for outside solvers",
    .export = export,
    .move_forth = move_forth,
    .moves_back = moves_back,
    .explain = explain_link,
};
