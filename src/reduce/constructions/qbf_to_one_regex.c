/* A quantified formula becomes a game over 0 and 1 in which one regex serves both players. This
 * answers the second question at the end of Fenner and Padé's paper.
 *
 * Take Lemma 8's game (qbf_to_regex_game.c), write its clues without stars, and give each player
 * one clue by numbering the lines (numbered_lines.c). Every word of Rose's clue then has the length
 * of a row, and every word of Colin's that of a column. The grid has one more row than columns, so
 * the lengths differ. The union of the two clues therefore allows each player just the same moves
 * as before. */
#include "puzzles/crossword/type.h"
#include "reduce/constructions/clue_text.h"
#include "reduce/constructions/numbered_lines.h"
#include "reduce/constructions/qbf_to_regex_game.h"

struct one_regex_plan {
    struct game_plan game;
    struct numbering numbering;
};

/* Lemma 8's clue, for words of the line's length only. */
static void add_line(const struct link *link, struct buffer *out, enum axis axis, uint32_t index)
{
    const struct game_plan *plan = link->plan;
    if (axis == AXIS_COLUMN) {
        if (index <= plan->k)
            add_slot_column(out, plan, index);
        else
            buffer_repeat(out, '0', plan->k + plan->c + 1);
        return;
    }
    if (index <= plan->k) {
        add_any_bits(out, plan->k + 1);
    } else {
        for (size_t mark = 0; mark <= plan->k; mark++) {
            buffer_add_string(out, mark ? "|" : "(");
            add_any_bits(out, mark);
            buffer_add_string(out, "1");
            add_any_bits(out, plan->k - mark);
        }
        buffer_add_string(out, ")");
    }
    buffer_repeat(out, '0', plan->c - 1);
}

static json_t *construct(struct link *link)
{
    struct one_regex_plan *plan = link->plan = NEW(link->scope, struct one_regex_plan, 1);
    plan->game = game_plan_make(link);
    double k = (double)plan->game.k, c = (double)plan->game.c;
    link_check_size(link, ANY_BIT_SIZE * k * k * (c + 5) + 3 * (k + c) * c, MAX_REGEX_BYTES,
                    "characters of clues");
    uint32_t width = (uint32_t)(plan->game.k + plan->game.c);
    plan->numbering = numbering_make(link, width + 1, width);
    struct buffer clue = {.scope = link->scope};
    add_numbered_clue(link, &plan->numbering, &clue, AXIS_ROW, add_line);
    buffer_add_string(&clue, "|");
    add_numbered_clue(link, &plan->numbering, &clue, AXIS_COLUMN, add_line);
    json_t *regex = json_owned(link->scope, take_clue(&clue));
    return numbered_game(link->scope, &plan->numbering, regex, regex);
}

static text_array moves_back(const struct link *link, struct scope *scope, text_array moves)
{
    const struct one_regex_plan *plan = link->plan;
    text_array simulated;
    numbering_split(&plan->numbering, moves, &simulated);
    return QBF_TO_REGEX_GAME.moves_back(link, scope, simulated);
}

static bool move_forth(const struct link *link, struct scope *scope, text_array moves,
                       struct adviser *source, struct buffer *move)
{
    const struct numbering *numbering = &((const struct one_regex_plan *)link->plan)->numbering;
    text_array simulated;
    if (!numbering_split(numbering, moves, &simulated))
        return false;
    if (moves.count >= numbering->moves.count)
        return QBF_TO_REGEX_GAME.move_forth(link, scope, simulated, source, move);
    buffer_add(move, numbering->moves.items[moves.count]);
    return true;
}

static void explain_link(const struct link *link, struct explanation *explanation)
{
    const struct one_regex_plan *plan = link->plan;
    const uint32_t *lines = plan->numbering.lines;
    explain(explanation, "The formula first becomes a game of %ux%u with a clue for each line.",
            lines[0], lines[1]);
    QBF_TO_REGEX_GAME.explain(link, explanation);
    numbering_explain(&plan->numbering, explanation);
    explain(explanation, "No clue has a star, and a column is one cell longer than a row. "
                         "So no word of Rose's clue fits a column, and none of Colin's a row, "
                         "and the union of the two can be the clue of both.");
}

const struct reduction QBF_TO_ONE_REGEX = {
    .name = "qbf-to-one-regex-game",
    .from = &QBF_TYPE,
    .to = &REGEX_GAME_TYPE,
    .summary = "The same clue for both players, over 0 and 1",
    .variant = {"--one-regex",
                {offsetof(struct options, one_regex)},
                "is for qbf to regex-game, and cnf to regex-crossword",
                .implied = offsetof(struct options, two_symbols)},
    .construct = construct,
    .move_forth = move_forth,
    .moves_back = moves_back,
    .explain = explain_link,
};
