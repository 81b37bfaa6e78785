/* A formula as a board that is solvable exactly if the formula can be made true. The formula
 * becomes a circuit (netlist.c), which is laid out (floorplan.h) in tiles (tiles.h).
 *
 * A tile's rim is always covered but for its ports. So its cars see a solid outside, except for one
 * cell beyond each input, and it keeps the contract that it has when it stands alone. Wires form no
 * cycle except through a latch's enable, so an open port's condition holds for the present values.
 * The target can therefore start only if the formula is true; with quantifiers, this follows from
 * the invariant in netlist.c. Conversely, if the formula is true, move_synthesis.c frees the
 * target, with changes that every tile is known to allow.
 *
 * The construction follows Flake and Baum (2002), and its latches vary those of Hearn and Demaine.
 * docs/proofs/rush-hour.md has the proof. */
#include <assert.h>

#include "play/solution.h"
#include "puzzles/rush/type.h"
#include "reduce/constructions/rush/schematic.h"
#include "reduce/constructions/source_formula.h"

static bool is_circuit(const struct link *link)
{
    return link->reduction == &CNF_TO_CIRCUIT || link->reduction == &CNF_TO_COMPACT_CIRCUIT;
}

static json_t *construct(struct link *link)
{
    struct scope *scope = link->scope;
    const struct formula *formula = formula_of(link);
    bool is_compact = is_compact_variant(link->reduction);
    double least_cells = is_compact ? 3.0 * 8 * 8 : 6.0 * TILE_SIDE * TILE_SIDE;
    link_check_size(link, least_cells * formula->shown, MAX_REDUCED_SIZE, "cells");
    struct netlist net =
        is_circuit(link) ? netlist_of_expression(scope, formula)
                         : netlist_of_clauses(scope, formula, problem_moves(scope, link->source));
    link->plan = is_compact ? circuit_pack(link, net) : floorplan_spread(scope, net);
    return circuit_board(link, link->plan);
}

static const void *embed_values(const struct link *link, const void *solution)
{
    const struct floorplan *floorplan = link->plan;
    index_array flips = {0};
    for (uint32_t source = 0; source < floorplan->net.sources.count; source++)
        if (((const int8_t *)solution)[source + 1] == IS_TRUE)
            ARRAY_PUSH(link->scope, flips, source);
    return circuit_drive(link, floorplan, flips);
}

static const void *lift_values(const struct link *link, const void *solution)
{
    struct replay replay = replay_begin(link, link->plan, solution);
    while (replay_step(&replay) != NO_ID)
        continue;
    const struct netlist *net = &replay.floorplan->net;
    int8_t *values = source_values(link);
    for (size_t i = 0; i < net->sources.count && !net->sources.items[i].is_memory; i++)
        values[i + 1] = replay.values[i] ? IS_TRUE : IS_FALSE;
    return values;
}

/* ---- Quantifiers ---- */

struct flip_lister {
    const struct link *link;
    struct adviser *adviser;
    text_array moves;
    int8_t *values;
    index_array flips;
    literal_array chosen; /* the values so far, in order */
};

/* A lower bound on the changes of value in a proof. A universal variable proves the formula inside
 * it, undoes that proof and proves it again, and adds two changes of its own. */
static double fewest_flips(const struct link *link)
{
    literal_array prefix = ((const struct floorplan *)link->plan)->net.prefix;
    double count = 0;
    for (size_t i = 0; i < prefix.count && count < MAX_REDUCED_SIZE; i++)
        count = prefix.items[i] < 0 ? 3 * count + 2 : count;
    return count;
}

static void choose_value(struct flip_lister *lister, int literal, bool is_move)
{
    struct scope *scope = lister->link->scope;
    if (literal > 0)
        ARRAY_PUSH(scope, lister->flips, (uint32_t)literal - 1);
    if (is_move)
        ARRAY_PUSH(scope, lister->moves, text_of(scope_print(scope, "%d", literal)));
    assign_literal(lister->values, literal);
    ARRAY_PUSH(scope, lister->chosen, literal);
}

static void choose_existential(struct flip_lister *lister, int variable)
{
    const struct formula *formula = formula_of(lister->link);
    bool is_move = lister->moves.count < formula->prefix.count &&
                   literal_variable(formula->prefix.items[lister->moves.count]) == variable;
    struct scope *scope = scope_open(lister->link->scope);
    struct buffer move = {.scope = scope};
    bool is_true = is_move &&
                   lister->adviser->advise(lister->adviser, scope, lister->moves, &move) &&
                   *buffer_string(&move) != '-';
    if (variable > formula->shown) {
        int8_t *all = scope_copy(scope, lister->values, (size_t)formula->cnf.variable_count + 1, 1);
        formula_extend(formula, all);
        is_true = all[variable] == IS_TRUE;
    }
    scope_close(scope);
    if (lister->values[variable] == IS_UNSET) /* else it is part of the history */
        choose_value(lister, is_true ? variable : -variable, is_move);
}

/* Lists the changes of value that prove the formula from this depth in, starting with every value
 * false. For a universal variable: prove the rest with it false, set its memory, undo the proof,
 * and prove the rest again with it true. The limit on flips keeps the recursion shallow. */
static void list_flips(struct flip_lister *lister, size_t depth)
{
    const struct link *link = lister->link;
    const struct netlist *net = &((const struct floorplan *)link->plan)->net;
    for (; depth < net->prefix.count; depth++) {
        int variable = literal_variable(net->prefix.items[depth]);
        circuit_check_flips(link, (double)lister->flips.count);
        if (net->prefix.items[depth] > 0) {
            choose_existential(lister, variable);
            continue;
        }
        size_t start = lister->flips.count, moves = lister->moves.count,
               chosen = lister->chosen.count;
        choose_value(lister, -variable, true);
        list_flips(lister, depth + 1);
        lister->moves.count = moves;
        while (lister->chosen.count > chosen)
            lister->values[literal_variable(lister->chosen.items[--lister->chosen.count])] =
                IS_UNSET;
        size_t end = lister->flips.count;
        assert(net->sources.items[net->memory_of[variable]].is_memory);
        assert(net->sources.items[net->memory_of[variable]].variable == variable);
        ARRAY_PUSH(link->scope, lister->flips, net->memory_of[variable]);
        while (end > start)
            ARRAY_PUSH(link->scope, lister->flips, lister->flips.items[--end]);
        choose_value(lister, variable, true);
    }
}

static const void *embed_strategy(const struct link *link, const void *solution)
{
    const struct game_solution *play = solution;
    if (play->winner != 1)
        return NULL;
    text_array history = problem_moves(link->scope, link->source);
    struct flip_lister lister = {link, play->adviser, history,
                                 played_values(link->scope, formula_of(link), history)};
    circuit_check_flips(link, fewest_flips(link));
    list_flips(&lister, 0);
    return circuit_drive(link, link->plan, lister.flips);
}

/* The satisfying assignments that a solution passes through, as a tree in the order of play. They
 * include a whole strategy, since the circuit accepts nothing less as a proof. */
struct play_node {
    uint32_t children[2]; /* 0 for none */
    bool wins;
};

struct play_tree {
    struct adviser adviser;
    const struct formula *formula;
    size_t played;
    ARRAY(struct play_node) nodes;
};

static void add_play(struct scope *scope, struct play_tree *tree, const int8_t *values)
{
    literal_array prefix = tree->formula->prefix;
    uint32_t *path = NEW(scope, uint32_t, prefix.count + 1); /* the node at each turn */
    for (size_t turn = tree->played; turn < prefix.count; turn++) {
        bool value = values[literal_variable(prefix.items[turn])] == IS_TRUE;
        if (!tree->nodes.items[path[turn]].children[value]) {
            tree->nodes.items[path[turn]].children[value] = (uint32_t)tree->nodes.count;
            ARRAY_PUSH(scope, tree->nodes, (struct play_node){0});
        }
        path[turn + 1] = tree->nodes.items[path[turn]].children[value];
    }
    tree->nodes.items[path[prefix.count]].wins = true;
    for (size_t turn = prefix.count; turn-- > tree->played;) {
        struct play_node *own = &tree->nodes.items[path[turn]];
        int winning = 0;
        for (int i = 0; i < 2; i++)
            winning += own->children[i] && tree->nodes.items[own->children[i]].wins;
        own->wins = winning > (prefix.items[turn] < 0);
    }
    scope_free(scope, path);
}

static bool advise_by_tree(struct adviser *adviser, struct scope *scope, text_array moves,
                           struct buffer *move)
{
    (void)scope;
    const struct play_tree *tree = (struct play_tree *)adviser;
    uint32_t node = 0;
    for (size_t i = tree->played; i < moves.count; i++)
        if ((node = tree->nodes.items[node].children[*moves.items[i].start != '-']) == 0)
            return false;
    for (int value = 0; moves.count < tree->formula->prefix.count && value < 2; value++) {
        uint32_t child = tree->nodes.items[node].children[value];
        if (child && tree->nodes.items[child].wins) {
            buffer_print(move, "%s%d", value ? "" : "-",
                         literal_variable(tree->formula->prefix.items[moves.count]));
            return true;
        }
    }
    return false;
}

static const void *lift_strategy(const struct link *link, const void *solution)
{
    struct scope *scope = link->scope;
    const struct formula *formula = formula_of(link);
    text_array history = problem_moves(scope, link->source);
    const int8_t *played = played_values(scope, formula, history);
    int8_t *values = source_values(link);
    struct play_tree *tree = NEW(scope, struct play_tree, 1);
    *tree = (struct play_tree){{advise_by_tree}, formula, history.count};
    ARRAY_PUSH(scope, tree->nodes, (struct play_node){0});
    struct replay replay = replay_begin(link, link->plan, solution);
    do {
        size_t clause;
        for (int variable = 1; variable <= formula->shown; variable++)
            values[variable] = (int8_t)(played[variable]              ? played[variable]
                                        : replay.values[variable - 1] ? IS_TRUE
                                                                      : IS_FALSE);
        scope_tick(scope, formula->cnf.literals.count);
        if (formula_holds(scope, formula, values, &clause))
            add_play(scope, tree, values);
    } while (replay_step(&replay) != NO_ID);
    return scope_copy(scope, &(struct game_solution){1, &tree->adviser}, 1,
                      sizeof(struct game_solution));
}

/* ---- Explaining ---- */

static const char *source_name(const struct link *link, size_t number)
{
    struct net_source source = ((const struct floorplan *)link->plan)->net.sources.items[number];
    const struct formula *formula = formula_of(link);
    struct buffer name = {.scope = link->scope};
    buffer_add_string(&name, source.is_memory ? "memory of " : "");
    if (source.variable > formula->shown || interner_count(&formula->names) == 0)
        buffer_print(&name, "%c%d", source.variable > formula->shown ? 't' : 'x', source.variable);
    else
        write_variable(&name, formula, source.variable);
    return buffer_string(&name);
}

static void draw_schematic(const struct link *link, const void *moves, struct figure *figure)
{
    schematic_draw(figure, link, link->plan, moves, source_name);
}

static void explain_regions(const struct link *link, struct explanation *explanation)
{
    const struct floorplan *floorplan = link->plan;
    const struct netlist *net = &floorplan->net;
    const struct formula *formula = formula_of(link);
    struct scope *scope = explanation->scope;
    for (size_t i = 0; i < net->sources.count; i++) {
        struct net_source source = net->sources.items[i];
        if (floorplan->source_areas[i].width)
            explain_region(explanation,
                           (struct region){source.is_memory ? "memory" : "variable",
                                           circuit_cells(floorplan, floorplan->source_areas[i]),
                                           source.variable},
                           "%s%s: true down the left, false down the right%s",
                           source.is_memory ? "the memory of " : "",
                           variable_words(scope, formula, source.variable),
                           source.enable == NO_ID ? ""
                           : is_compact_variant(link->reduction)
                               ? ", and its enable up between them"
                               : ", and its enable up beside that");
    }
    for (size_t i = 0; i < net->gates.count; i++) {
        struct net_gate gate = net->gates.items[i];
        if (floorplan->gate_areas[i].width)
            explain_region(
                explanation,
                (struct region){"gate", circuit_cells(floorplan, floorplan->gate_areas[i])},
                gate.is_pair ? "the true and false lines of %s" : "a line that %s", gate.label);
    }
}

/* Gate by gate: the top of each variable, and then the last row that was laid of each gate. */
static struct area *value_areas(struct scope *scope, const struct floorplan *floorplan)
{
    const struct netlist *net = &floorplan->net;
    struct area *areas = NEW(scope, struct area, net->sources.count + net->gates.count);
    for (size_t i = 0; i < net->sources.count; i++) {
        areas[i] = floorplan->source_areas[i];
        areas[i].height = 1;
    }
    for (size_t i = 0; i < net->rows.count; i++)
        if (floorplan->row_areas[i].width)
            areas[net->rows.items[i].line / 2] = floorplan->row_areas[i];
    return areas;
}

/* A clause has a row or, gate by gate, the gate or the variable whose value decides it. */
static void explain_clause_regions(const struct link *link, struct explanation *explanation)
{
    const struct floorplan *floorplan = link->plan;
    const struct netlist *net = &floorplan->net;
    const struct formula *formula = formula_of(link);
    struct scope *scope = explanation->scope;
    struct clause_index clauses = clause_index_make(scope, &formula->cnf);
    const struct area *values = is_circuit(link) ? value_areas(scope, floorplan) : NULL;
    for (size_t i = 0; i < (values ? net->clause_lines.count : net->rows.count); i++) {
        size_t clause = values ? i + 1 : net->rows.items[i].clause;
        struct area area =
            values ? values[net->clause_lines.items[i] / 2] : floorplan->row_areas[i];
        if (clause && area.width)
            explain_region(
                explanation,
                (struct region){"clause", circuit_cells(floorplan, area), .clause = clause}, "%s",
                clause_words(scope, formula, clause - 1, clauses.clauses[clause - 1]));
    }
}

static void explain_link(const struct link *link, struct explanation *explanation)
{
    const struct floorplan *floorplan = link->plan;
    if (!is_circuit(link))
        explain_clauses(link, explanation);
    explain_signals(floorplan, explanation);
    explain(explanation, "%s",
            is_circuit(link)
                ? "Every value has a true line and a false line. NOT only swaps them. "
                  "AND is a BOTH tile on the true lines and an EITHER tile on the false ones, "
                  "OR is the reverse, and XOR takes two of each line's kind. "
                  "The target's gate opens only while the formula's true line does."
                : "Each clause runs across the board and gathers its literals with EITHER tiles; "
                  "one that is always true is left out. "
                  "BOTH tiles join the clauses in one line, "
                  "which opens only while the variables satisfy them all.");
    if (floorplan->net.sources.count && ARRAY_LAST(floorplan->net.sources).is_memory)
        explain(explanation,
                "Each universal variable has a memory, which can change only "
                "while the variable is false and the formula inside it is proved. "
                "Its own line opens when the memory is set, the variable is true, "
                "and the inside is proved again. "
                "A variable can change only while all the memories inside it are clear, "
                "so no proof is ever used for other values. "
                "Freeing the target therefore means playing out a whole winning strategy.");
    else
        explain(explanation,
                "So the board is solvable exactly when the formula can be true, "
                "and the variables' cars show how at the moment when the target first moves.");
    explain_regions(link, explanation);
    explain_clause_regions(link, explanation);
    explain_tiles(floorplan, explanation);
}

#define TO_BOARD                                                                                   \
    .to = &RUSH_TYPE, .construct = construct, .explain = explain_link,                             \
    .draw_schematic = draw_schematic
#define OF_VALUES TO_BOARD, .embed = embed_values, .lift = lift_values
#define OF_STRATEGIES TO_BOARD, .embed = embed_strategy, .lift = lift_strategy, .peek = lift_values

const struct reduction CNF_TO_RUSH = {
    .name = "cnf-to-rush-hour",
    .from = &CNF_TYPE,
    .summary = "A circuit of tiles, with no walls (after Flake and Baum)",
    OF_VALUES,
};

const struct reduction CNF_TO_CIRCUIT = {
    .name = "cnf-to-rush-hour-circuit",
    .from = &CNF_TYPE,
    .summary = "Gate by gate, each with a true and a false line",
    .variant = {"--circuit",
                {offsetof(struct options, circuit)},
                "takes a formula without quantifiers to rush-hour"},
    OF_VALUES,
};

const struct reduction QBF_TO_RUSH = {
    .name = "qbf-to-rush-hour",
    .from = &QBF_TYPE,
    .summary = "The same circuit, with latches for the quantifiers",
    OF_STRATEGIES,
};

const struct reduction CNF_TO_COMPACT = {
    .name = "cnf-to-rush-hour-compact",
    .from = &CNF_TYPE,
    .summary = "With walls, and far fewer cars",
    .variant = COMPACT_VARIANT,
    OF_VALUES,
};

const struct reduction CNF_TO_COMPACT_CIRCUIT = {
    .name = "cnf-to-rush-hour-compact-circuit",
    .from = &CNF_TYPE,
    .summary = "Gate by gate, with walls",
    .variant = {"--compact --circuit",
                {offsetof(struct options, compact), offsetof(struct options, circuit)}},
    OF_VALUES,
};

const struct reduction QBF_TO_COMPACT = {
    .name = "qbf-to-rush-hour-compact",
    .from = &QBF_TYPE,
    .summary = "With walls, and far fewer cars",
    .variant = COMPACT_VARIANT,
    OF_STRATEGIES,
};
