/* The tree grows from left to right, with a column for each turn and a box for each move. A
 * strategy shares a step among the lines of play that meet in it, and the tree repeats that step.
 */
#include "play/strategy_tree.h"

#include <inttypes.h>

#include "play/solution.h"
#include "play/verdict.h"

enum {
    MAX_TREE_MOVES = 1000,
    LETTER_SIZE = 14,
    BOX_HEIGHT = 26,
    ROW_HEIGHT = 34,
    PADDING = 9,
    COLUMN_GAP = 36,
};

static const char STYLE[] = ".gadgetry .twig{fill:none;stroke:#5b6675;stroke-width:1.5}"
                            ".gadgetry .choice{fill:#0072b2}"
                            ".gadgetry .reply{fill:#fff;stroke:#5b6675;stroke-width:1.5}"
                            ".gadgetry text.chosen{fill:#fff;font-weight:bold}"
                            ".gadgetry text.won{fill:#007a59;font-weight:bold}";

/* The root is node 0, and stands for no move. A node's children follow each other. */
struct node {
    struct text label;
    uint32_t parent, depth, next_step;
    bool is_own;
    int64_t first_row, rows; /* its leaves have a row each */
};

struct column {
    struct text turn, player;
    int64_t x, width;
};

struct tree {
    ARRAY(struct node) nodes;
    ARRAY(struct column) columns; /* by depth */
};

static void widen(struct column *column, struct text text)
{
    column->width =
        MAX(column->width, columns_width(text_columns(text), LETTER_SIZE) + 2 * (int64_t)PADDING);
}

static struct column column_for(const struct request *request, struct game *game, uint32_t position)
{
    struct buffer turn = {.scope = request->scope};
    game->methods->write_turn(game, position, &turn);
    struct column column = {
        buffer_text(&turn),
        text_of(request->type->rules->players[game->methods->player(game, position) - 1])};
    widen(&column, column.turn);
    widen(&column, column.player);
    return column;
}

static struct tree unfold(const struct request *request, struct game *game,
                          const struct strategy *strategy)
{
    struct scope *scope = request->scope;
    struct tree tree = {0};
    ARRAY_PUSH(scope, tree.nodes, (struct node){.next_step = strategy->steps.count ? 0 : WON});
    ARRAY_PUSH(scope, tree.columns, (struct column){0});
    for (uint32_t at = 0; at < tree.nodes.count; at++) {
        struct node node = tree.nodes.items[at];
        if (node.next_step == WON)
            continue;
        struct step step = strategy->steps.items[node.next_step];
        if (tree.nodes.count - 1 + step.count > MAX_TREE_MOVES)
            PUZZLE_FAIL(request->reading,
                        "the tree would have more than the limit of %d moves; "
                        "solve --strategy lists a larger strategy",
                        MAX_TREE_MOVES);
        if (node.depth + 1 == tree.columns.count)
            ARRAY_PUSH(scope, tree.columns, column_for(request, game, step.position));
        for (uint32_t branch = step.first; branch < step.first + step.count; branch++) {
            struct branch_label label = strategy->labels.items[branch];
            struct buffer words = {.scope = scope};
            if (text_is_empty(label.like))
                game->methods->write_move(game, step.position, label.move, &words);
            else
                buffer_add_quoted(&words, label.like);
            widen(&tree.columns.items[node.depth + 1], buffer_text(&words));
            ARRAY_PUSH(scope, tree.nodes,
                       (struct node){buffer_text(&words), at, node.depth + 1,
                                     strategy->targets.items[branch], step.is_own});
        }
    }
    return tree;
}

static void lay_out(struct tree *tree)
{
    struct node *nodes = tree->nodes.items;
    for (size_t at = tree->nodes.count; at-- > 0;) {
        nodes[at].rows = MAX(nodes[at].rows, 1);
        nodes[nodes[at].parent].rows += at ? nodes[at].rows : 0;
    }
    for (size_t at = 1; at < tree->nodes.count; at++)
        nodes[at].first_row = at > 1 && nodes[at - 1].parent == nodes[at].parent
                                  ? nodes[at - 1].first_row + nodes[at - 1].rows
                                  : nodes[nodes[at].parent].first_row;
    for (size_t depth = 1; depth < tree->columns.count; depth++) {
        struct column before = tree->columns.items[depth - 1];
        tree->columns.items[depth].x = before.x + before.width + COLUMN_GAP;
    }
}

static int64_t middle_of(const struct node *node)
{
    return node->first_row * ROW_HEIGHT + node->rows * ROW_HEIGHT / 2;
}

static void draw_centred(struct figure *figure, const char *look, struct column column, int64_t y,
                         struct text text)
{
    figure_text(
        figure,
        (struct lettering){look, column.x + column.width / 2, y, LETTER_SIZE, ANCHOR_MIDDLE}, text);
}

static void draw_node(struct figure *figure, const struct tree *tree, const struct node *node)
{
    struct column column = tree->columns.items[node->depth];
    int64_t y = middle_of(node);
    if (node->depth) {
        figure_print(figure,
                     "<path class=\"twig\" d=\"M%" PRId64 " %" PRId64 "h%dV%" PRId64 "h%d\"/>\n",
                     column.x - COLUMN_GAP, middle_of(&tree->nodes.items[node->parent]),
                     COLUMN_GAP / 2, y, COLUMN_GAP / 2);
        figure_rectangle(figure, node->is_own ? "choice" : "reply",
                         (struct rectangle){column.x, y - BOX_HEIGHT / 2, column.width, BOX_HEIGHT},
                         node->is_own ? 4 : BOX_HEIGHT / 2);
        draw_centred(figure, node->is_own ? "chosen" : "", column, y, node->label);
    } else {
        figure_text(figure, (struct lettering){"quiet", -PADDING, y, LETTER_SIZE, ANCHOR_END},
                    text_of("start"));
    }
    if (node->next_step == WON)
        figure_text(figure,
                    (struct lettering){"won", column.x + column.width + PADDING, y, LETTER_SIZE},
                    text_of("\u2713 won"));
}

void draw_strategy_tree(const struct request *request, struct figure *figure)
{
    struct scope *scope = request->scope;
    figure->style = STYLE;
    figure->regions.count = 0;
    struct match match = match_resume(scope, request);
    uint32_t position;
    struct game *game = match_game(scope, request, &match, &position);
    const struct game_solution *given =
        request->attachment
            ? solution_read(request, problem_of(request), request->attachment, &figure->fault)
            : NULL;
    if (figure->fault)
        return;
    int winner = given ? given->winner : verdict_on(scope, game, position).winner;
    struct strategy strategy = verified_strategy(scope, game, match.moves, winner,
                                                 given ? given->adviser : NULL, MAX_TREE_MOVES);
    struct tree tree = unfold(request, game, &strategy);
    lay_out(&tree);
    for (size_t depth = 1; depth < tree.columns.count; depth++) {
        struct column column = tree.columns.items[depth];
        draw_centred(figure, "title", column, -ROW_HEIGHT, column.turn);
        draw_centred(figure, "quiet", column, -ROW_HEIGHT / 2, column.player);
    }
    for (size_t at = 0; at < tree.nodes.count; at++)
        draw_node(figure, &tree, &tree.nodes.items[at]);
    figure_paragraph(figure, "",
                     text_of(scope_print(scope,
                                         "Won by %s, who plays the filled boxes. "
                                         "The round ones cover every reply.",
                                         player_name(scope, match.rules, winner))));
}
