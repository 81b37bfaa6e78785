/* Fenner and Padé's padding and Theorem 9: a game over 0 and 1 becomes one with a single clue for
 * each player, of side 2n + 1.
 *
 * The game is first padded to n x n. An added line has the clue 1* but starts with the opponent's
 * 0, so it cannot be played, and its owner loses at the turn where they used to have no line left.
 * The large game opens with n + 1 rounds of fixed lines, called the spine and the calibration.
 * These leave a different *tag* at the start of each remaining line. A player's clue allows tag i
 * only before that player's old clue i, so the rest of the play is the old game.
 *
 * Colin's moves in the opening are forced. If Rose departs from it, he can write a *bomb*, a column
 * that ends in 2s, and she has no move within three rounds. So both games have the same winner. */
#include <assert.h>
#include <string.h>

#include "puzzles/crossword/game/move_generator.h"
#include "puzzles/crossword/type.h"
#include "reduce/constructions/clue_text.h"
#include "reduce/constructions/pasted_clue.h"

static const char BOMB[] = "(0|1|100|00*10)2*";

static const struct crossword *game_of(const struct link *link)
{
    return link->source.puzzle;
}

static size_t side_of(const struct link *link)
{
    return MAX(MAX(game_of(link)->height, game_of(link)->width), 2);
}

/* Writes `length` symbols: a run of `ones` ones that starts at place `first`, and zeros
 * elsewhere. */
static void add_run(struct buffer *out, size_t length, size_t first, size_t ones)
{
    assert(first < length);
    ones = MIN(ones, length - first);
    buffer_repeat(out, '0', first);
    buffer_repeat(out, '1', ones);
    buffer_repeat(out, '0', length - first - ones);
}

/* The line that both players write in one of the rounds 1 to n. */
static void add_calibration(struct buffer *out, size_t n, size_t round)
{
    assert(round >= 1 && round <= n);
    add_run(out, n + 1, round - 1, 3);
    add_run(out, n, round - 1, 1);
}

static json_t *player_clue(const struct link *link, enum axis axis)
{
    const struct crossword *game = game_of(link);
    size_t n = side_of(link);
    size_t lines = axis == AXIS_ROW ? game->height : game->width,
           length = axis == AXIS_ROW ? game->width : game->height;
    struct buffer clue = {.scope = link->scope};
    buffer_add_string(&clue, "210*");
    for (size_t round = 1; round <= n; round++) {
        buffer_add_string(&clue, "|");
        add_calibration(&clue, n, round);
    }
    for (uint32_t i = 0; i < n; i++) {
        bool padded = i < lines && length < n;
        buffer_add_string(&clue, "|");
        add_run(&clue, n + 1, i + 1, 1);
        buffer_add_string(&clue, padded ? "((" : "(");
        if (i < lines)
            add_pasted_clue(link, &clue, axis, i, SPELLING_WITH_COUNTS);
        buffer_add_string(&clue, i >= lines ? "1*" : padded ? ")" : "");
        buffer_repeat(&clue, '0', padded ? n - length : 0);
        buffer_add_string(&clue, ")");
        link_check_size(link, (double)clue.bytes.count, MAX_REGEX_BYTES, "characters of clues");
    }
    if (axis == AXIS_COLUMN)
        buffer_print(&clue, "|%s", BOMB);
    return take_clue(&clue);
}

static json_t *construct(struct link *link)
{
    require_two_symbols(link);
    double n = (double)side_of(link);
    check_crossword_size(link, 2 * n + 1, 2 * n + 1, 4 * n * n);
    json_t *game = json_owned(
        link->scope, json_pack("{s:i,s:i}", "height", 2 * (int)n + 1, "width", 2 * (int)n + 1));
    json_put(link->scope, game, "rows", player_clue(link, AXIS_ROW));
    json_put(link->scope, game, "columns", player_clue(link, AXIS_COLUMN));
    json_put(link->scope, game, "alphabet", json_string("012"));
    return game;
}

static size_t opening_turns(const struct link *link)
{
    return 2 * side_of(link) + 2;
}

static struct text opening_move(const struct link *link, struct scope *scope, size_t turn)
{
    assert(turn < opening_turns(link));
    struct buffer line = {.scope = scope};
    if (turn < 2) {
        buffer_add_string(&line, "21");
        buffer_repeat(&line, '0', 2 * side_of(link) - 1);
    } else {
        add_calibration(&line, side_of(link), turn / 2);
    }
    struct text whole = buffer_text(&line);
    return (struct text){whole.start + (turn + 1) / 2, whole.end};
}

/* Whether the moves so far agree with the intended opening. */
static bool follows_opening(const struct link *link, struct scope *scope, text_array moves)
{
    for (size_t turn = 0; turn < MIN(moves.count, opening_turns(link)); turn++) {
        struct text expected = opening_move(link, scope, turn);
        if (memcmp(expected.start, moves.items[turn].start, text_size(expected)) != 0)
            return false;
    }
    return true;
}

static text_array moves_back(const struct link *link, struct scope *scope, text_array moves)
{
    const struct crossword *game = game_of(link);
    text_array meant = {0};
    if (moves.count <= opening_turns(link) || !follows_opening(link, scope, moves))
        return meant;
    for (size_t turn = 0; turn < MIN(turn_count(game), moves.count - opening_turns(link)); turn++) {
        size_t length = (turn % 2 ? game->height : game->width) - (turn + 1) / 2;
        ARRAY_PUSH(
            scope, meant,
            text_of(scope_string(scope, moves.items[opening_turns(link) + turn].start, length)));
    }
    return meant;
}

static bool move_forth(const struct link *link, struct scope *scope, text_array moves,
                       struct adviser *source, struct buffer *move)
{
    if (!follows_opening(link, scope, moves))
        return false;
    if (moves.count < opening_turns(link)) {
        buffer_add(move, opening_move(link, scope, moves.count));
        return true;
    }
    size_t turn = moves.count - opening_turns(link);
    if (turn >= turn_count(game_of(link)) ||
        !source->advise(source, scope, moves_back(link, scope, moves), move))
        return false;
    buffer_repeat(move, '0', side_of(link) - (turn + 1) / 2 - move->bytes.count);
    return true;
}

static void explain_link(const struct link *link, struct explanation *explanation)
{
    const struct crossword *game = game_of(link);
    int64_t n = (int64_t)side_of(link);
    if (game->height < n || game->width < n)
        explain(explanation,
                "The game of %ux%u is first padded to %lldx%lld. Old lines end in zeros, "
                "and a new line has the clue 1*, so it cannot be played: "
                "it loses just where its owner had no line left.",
                game->height, game->width, (long long)n, (long long)n);
    explain(explanation,
            "One clue must now do for all of a player's lines. "
            "So the first %lld rounds, in which both write the same lines, "
            "leave a tag at the start of each later line: "
            "a single 1, whose place is the line's number. "
            "The clue allows tag i only before the old clue i, "
            "and from there on the two play the old game, shifted by %lld cells.",
            (long long)n + 1, (long long)n + 1);
    explain(explanation,
            "Colin has only one legal move in each of those rounds. "
            "Rose has others, but then Colin may write a bomb, %s, "
            "and its 2s leave her stuck within three rounds. So the winner is the same.",
            BOMB);
    explain_region(explanation, (struct region){"spine", {0, 0, 1, 2 * n + 1}}, "Rose's spine");
    explain_region(explanation, (struct region){"spine", {1, 0, 2 * n, 1}}, "Colin's spine");
    explain_region(explanation, (struct region){"calibration", {1, 1, n, n}},
                   "calibration, which keeps the players in step");
    explain_region(explanation, (struct region){"tags", {1, n + 1, n, n}},
                   "the tags of the columns");
    explain_region(explanation, (struct region){"tags", {n + 1, 1, n, n}}, "the tags of the rows");
    explain_region(explanation, (struct region){"game", {n + 1, n + 1, game->height, game->width}},
                   "the old game");
}

const struct reduction REGEX_GAME_TO_UNIFORM = {
    .name = "regex-game-to-uniform",
    .from = &REGEX_GAME_TYPE,
    .to = &REGEX_GAME_TYPE,
    .summary = "One clue for each player (Fenner and Padé's Theorem 9)",
    .variant = {"--uniform",
                {offsetof(struct options, uniform)},
                "is for reductions to regex-game",
                .refuses_history = true},
    .construct = construct,
    .move_forth = move_forth,
    .moves_back = moves_back,
    .explain = explain_link,
};
