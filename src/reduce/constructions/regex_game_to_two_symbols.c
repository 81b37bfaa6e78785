/* A game over 0 and 1 becomes one with a single clue for each player, and still no third symbol.
 * This answers the first question at the end of Fenner and Padé's paper.
 *
 * The first rounds number the later lines (numbered_lines.c), and neither player can gain by
 * leaving them. The rest of the grid has the old game's shape, and each line there must match its
 * old clue. So from then on the moves are the old game's, and so is the winner. */
#include "puzzles/crossword/type.h"
#include "reduce/constructions/clue_text.h"
#include "reduce/constructions/numbered_lines.h"
#include "reduce/constructions/pasted_clue.h"

static void add_line(const struct link *link, struct buffer *out, enum axis axis, uint32_t index)
{
    add_pasted_clue(link, out, axis, index, SPELLING_OF_THE_PAPER);
}

static json_t *player_clue(const struct link *link, enum axis axis)
{
    struct buffer clue = {.scope = link->scope};
    add_numbered_clue(link, link->plan, &clue, axis, add_line);
    return json_owned(link->scope, take_clue(&clue));
}

static json_t *construct(struct link *link)
{
    const struct crossword *game = link->source.puzzle;
    require_two_symbols(link);
    struct numbering *numbering = link->plan = NEW(link->scope, struct numbering, 1);
    *numbering = numbering_make(link, game->height, game->width);
    json_t *rows = player_clue(link, AXIS_ROW);
    return numbered_game(link->scope, numbering, rows, player_clue(link, AXIS_COLUMN));
}

static text_array moves_back(const struct link *link, struct scope *scope, text_array moves)
{
    (void)scope;
    text_array meant;
    numbering_split(link->plan, moves, &meant);
    return meant;
}

static bool move_forth(const struct link *link, struct scope *scope, text_array moves,
                       struct adviser *source, struct buffer *move)
{
    const struct numbering *numbering = link->plan;
    text_array meant;
    if (!numbering_split(numbering, moves, &meant))
        return false;
    if (moves.count >= numbering->moves.count)
        return source->advise(source, scope, meant, move);
    buffer_add(move, numbering->moves.items[moves.count]);
    return true;
}

static void explain_link(const struct link *link, struct explanation *explanation)
{
    numbering_explain(link->plan, explanation);
}

const struct reduction REGEX_GAME_TO_TWO_SYMBOLS = {
    .name = "regex-game-to-two-symbols",
    .from = &REGEX_GAME_TYPE,
    .to = &REGEX_GAME_TYPE,
    .summary = "One clue for each player, over 0 and 1 alone",
    .variant = {"--two-symbols",
                {offsetof(struct options, two_symbols)},
                "is for reductions to regex-game"},
    .construct = construct,
    .move_forth = move_forth,
    .moves_back = moves_back,
    .explain = explain_link,
};
