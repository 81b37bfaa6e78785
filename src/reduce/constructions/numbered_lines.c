/* One clue for each player, with no symbol but 0 and 1. docs/proofs/two-symbols.md has the proof.
 *
 * A line's first five symbols are its *head*. Five *opening* rounds write a fixed block, and with
 * it the head of every later line. Then *counting* rounds write each simulated line's number after
 * its head, one bit a round. A player's clue allows number i only before the old clue i.
 *
 * After the opening, the symbols already in a line fit just one alternative of its clue, so nobody
 * has a choice until the simulated game starts. During the opening only heads decide whether a move
 * is legal, and whoever plays another than the intended one is stuck before it ends. That is a
 * finite fact about the heads below, and tests/reduce/two_symbols.test.js replays every case. */
#include "reduce/constructions/numbered_lines.h"

#include <assert.h>

#include "base/containers/bits.h"
#include "reduce/constructions/clue_text.h"

enum { HEAD = 5, FEWEST_BITS = 2 };

static const char OPENING[HEAD][HEAD + 1] = {"00111", "10001", "00011", "11011", "01010"};

/* For the rows, and then for the columns. */
static const struct {
    const char *first_count, *other_counts, *game;
} HEADS[2] = {{"01001", "01110", "01000"}, {"01110", "01110", "10101"}};

static uint32_t first_game_line(const struct numbering *numbering)
{
    return HEAD + numbering->bits;
}

/* Simulated line i has the number i + 1, with the highest bit first. */
static char number_bit(const struct numbering *numbering, uint32_t line, uint32_t place)
{
    assert(place < numbering->bits);
    return (char)('0' + ((line + 1) >> (numbering->bits - 1 - place) & 1));
}

static const char *head_of(const struct numbering *numbering, bool is_column, uint32_t line)
{
    assert(line >= HEAD);
    return line == HEAD                        ? HEADS[is_column].first_count
           : line < first_game_line(numbering) ? HEADS[is_column].other_counts
                                               : HEADS[is_column].game;
}

/* What the intended play writes in a cell outside the simulated game. */
static char intended_cell(const struct numbering *numbering, uint32_t row, uint32_t column)
{
    uint32_t game = first_game_line(numbering);
    assert(row < game || column < game);
    if (row < HEAD && column < HEAD)
        return OPENING[row][column];
    if (column < HEAD)
        return head_of(numbering, false, row)[column];
    if (row < HEAD)
        return head_of(numbering, true, column)[row];
    /* This band of ones tells the counting lines apart. */
    if (row < game && column < game)
        return column == row || column + 1 == row ? '1' : '0';
    return number_bit(numbering, MAX(row, column) - game, MIN(row, column) - HEAD);
}

/* The intended cells of a line, from `first` to where the simulated game takes over, if it does. */
static void add_intended(struct buffer *out, const struct numbering *numbering, bool is_column,
                         uint32_t line, uint32_t first)
{
    uint32_t game = first_game_line(numbering),
             end = game + (line < game ? numbering->lines[!is_column] : 0);
    for (uint32_t at = first; at < end; at++)
        buffer_repeat(out, intended_cell(numbering, is_column ? at : line, is_column ? line : at),
                      1);
    scope_tick(out->scope, 10 * (size_t)end);
}

struct numbering numbering_make(const struct link *link, uint32_t height, uint32_t width)
{
    struct numbering numbering = {{height, width},
                                  MAX(bit_length(MAX(height, width)), FEWEST_BITS)};
    uint32_t rounds = first_game_line(&numbering);
    check_crossword_size(link, (double)rounds + height, (double)rounds + width, 0);
    for (uint32_t turn = 0; turn < 2 * rounds; turn++) {
        struct buffer move = {.scope = link->scope};
        add_intended(&move, &numbering, turn % 2, turn / 2, (turn + 1) / 2);
        ARRAY_PUSH(link->scope, numbering.moves, buffer_text(&move));
    }
    return numbering;
}

/* The last alternative has the number 0, which no line gets. It is there so that the head of a
 * simulated line can be played in the opening even if no old clue matches anything. */
void add_numbered_clue(const struct link *link, const struct numbering *numbering,
                       struct buffer *clue, enum axis axis, line_clue_function *add_line)
{
    bool is_column = axis == AXIS_COLUMN;
    uint32_t game = first_game_line(numbering);
    for (uint32_t line = 0; line < game + numbering->lines[is_column]; line++) {
        add_intended(clue, numbering, is_column, line, 0);
        if (line >= game) {
            buffer_add_string(clue, "(");
            add_line(link, clue, axis, line - game);
            buffer_add_string(clue, ")");
        }
        buffer_add_string(clue, "|");
        link_check_size(link, (double)clue->bytes.count, MAX_REGEX_BYTES, "characters of clues");
    }
    buffer_add_string(clue, HEADS[is_column].game);
    buffer_repeat(clue, '0', (size_t)numbering->bits + numbering->lines[!is_column]);
}

json_t *numbered_game(struct scope *scope, const struct numbering *numbering, json_t *rows,
                      json_t *columns)
{
    uint32_t game = first_game_line(numbering);
    return json_owned(scope, json_pack("{s:i,s:i,s:O,s:O,s:s}", "height",
                                       (int)(game + numbering->lines[0]), "width",
                                       (int)(game + numbering->lines[1]), "rows", rows, "columns",
                                       columns, "alphabet", "01"));
}

bool numbering_split(const struct numbering *numbering, text_array moves, text_array *simulated)
{
    size_t turns = numbering->moves.count;
    *simulated = (text_array){0};
    for (size_t turn = 0; turn < MIN(moves.count, turns); turn++)
        if (!text_equals(moves.items[turn], numbering->moves.items[turn]))
            return false;
    if (moves.count > turns)
        *simulated = (text_array){moves.items + turns, moves.count - turns, moves.count - turns};
    return true;
}

void numbering_explain(const struct numbering *numbering, struct explanation *explanation)
{
    int64_t game = first_game_line(numbering), bits = numbering->bits, height = numbering->lines[0],
            width = numbering->lines[1];
    for (size_t i = 0; i < explanation->regions.count; i++) {
        explanation->regions.items[i].area.top += game;
        explanation->regions.items[i].area.left += game;
    }
    explain(
        explanation,
        "One clue must now do for all of a player's lines, with no symbol but 0 and 1. "
        "A line's first five symbols are its head. The five rounds of the opening write "
        "the head of every later line, which says whether that line is for counting or for "
        "the old game. A player who opens in any other way has no move before the opening ends.");
    explain(explanation,
            "In the next %lld rounds nobody has a choice. They write a number of %lld bits after "
            "the head of each remaining line. The clue allows number i only before the old clue i, "
            "and from there on the two play the old game, shifted by %lld cells. "
            "So the winner is the same.",
            (long long)bits, (long long)bits, (long long)game);
    explain_region(explanation, (struct region){"opening", {0, 0, HEAD, game + width}},
                   "the opening, in which Rose writes the heads of the later columns");
    explain_region(explanation, (struct region){"opening", {HEAD, 0, bits + height, HEAD}},
                   "the opening, in which Colin writes the heads of the later rows");
    explain_region(explanation, (struct region){"counting", {HEAD, HEAD, bits, bits + width}},
                   "the counting rounds, in which Rose numbers the columns");
    explain_region(explanation, (struct region){"counting", {game, HEAD, height, bits}},
                   "the counting rounds, in which Colin numbers the rows");
    explain_region(explanation, (struct region){"game", {game, game, height, width}},
                   "the simulated game");
}
