/* Sliding the cars move by move. */
#include "puzzles/rush/formats/formats.h"
#include "puzzles/rush/moves.h"
#include "puzzles/rush/referee.h"
#include "puzzles/rush/type.h"

struct rush_state {
    struct referee referee;
    move_array moves;
};

static void *begin(struct scope *scope, const struct request *request)
{
    struct rush_state *state = NEW(scope, struct rush_state, 1);
    state->referee = referee_make(scope, request->puzzle);
    return state;
}

/* A name in the wrong case will do if no car has it. */
static const char *take_typed_move(const struct referee *referee, struct text *rest,
                                   struct text word, struct move *move)
{
    const struct board *board = referee->board;
    struct written_move written;
    if (!take_move(rest, word, &written))
        return "a move is a car and a distance, such as B+2 or B right 2";
    char other = (char)(*word.start ^ ('a' - 'A'));
    if (text_size(written.name) == 1 && is_ascii_letter((unsigned char)other) &&
        car_named(board, written.name) == NO_ID &&
        car_named(board, (struct text){&other, &other + 1}) != NO_ID)
        written.name = (struct text){&other, &other + 1};
    const char *fault = resolve_move(referee->scope, board, written, move);
    int32_t to_exit =
        !fault && move->car == board->target
            ? distance_to_exit(board, referee_piece(referee, move->car).position, move->distance)
            : 0;
    move->distance = to_exit ? to_exit : move->distance;
    return fault;
}

static const char *slide(void *argument, struct text text, bool typed, struct buffer *saved)
{
    (void)typed;
    struct rush_state *state = argument;
    size_t before = state->moves.count;
    const char *fault = NULL;
    for (struct text word; !fault && text_take_token(&text, " \t,", &word);) {
        struct move move = {0};
        fault = take_typed_move(&state->referee, &text, word, &move);
        if (!fault)
            fault = referee_move(&state->referee, move);
        if (fault)
            break;
        buffer_add_string(saved, state->moves.count > before ? " " : "");
        write_move(saved, state->referee.board, move);
        ARRAY_PUSH(state->referee.scope, state->moves, move);
    }
    while (fault && state->moves.count > before) {
        struct move made = state->moves.items[--state->moves.count];
        referee_move(&state->referee, (struct move){made.car, -made.distance});
    }
    return fault || state->moves.count > before ? fault : "a move is needed, such as B+2";
}

const struct referee *rush_referee(const void *state)
{
    return &((const struct rush_state *)state)->referee;
}

/* The members `shifts` and `slides`: where cars have got to, and how far they can go from there. */
static void report_freedom(struct report *report, const struct referee *referee)
{
    struct scope *scope = referee->scope;
    json_t *shifts = report_array(report, "shifts"), *slides = report_array(report, "slides");
    for (uint32_t car = 0; car < referee->board->car_count; car++) {
        int32_t shift =
            referee_piece(referee, car).position - referee->board->pieces.items[car].position;
        int32_t back = referee_room(referee, car, true), ahead = referee_room(referee, car, false);
        if (shift)
            json_push(scope, shifts,
                      json_pack("[oi]", json_of_text(car_name(referee->board, car)), shift));
        if (back || ahead)
            json_push(
                scope, slides,
                json_pack("[oii]", json_of_text(car_name(referee->board, car)), -back, ahead));
    }
}

static void show(void *argument, struct report *report)
{
    struct rush_state *state = argument;
    struct scope *scope = state->referee.scope;
    struct board board = referee_board(&state->referee);
    if (report_is_json(report)) {
        board_to_json(scope, &board, json_put(scope, report->members, "position", json_object()));
        report_freedom(report, &state->referee);
        return;
    }
    uint64_t count = moves_cost(state->moves, METRIC_MOVES);
    report_board(report, &board, "  ");
    report_print(
        report, "  Take %s to the %s edge. %llu move%s so far%s.\n",
        piece_description(scope, &board, board.target), side_name(board.exit),
        (unsigned long long)count, plural(count),
        board.max_moves == NO_MOVE_LIMIT
            ? ""
            : scope_print(scope, ", of at most %llu", (unsigned long long)board.max_moves));
}

static bool is_solved(void *argument)
{
    struct rush_state *state = argument;
    return !referee_unsolved(&state->referee) &&
           !bound_fault(state->referee.scope, state->referee.board, state->moves);
}

static json_t *partial(void *argument)
{
    struct rush_state *state = argument;
    struct scope *scope = state->referee.scope;
    json_t *list = json_owned(scope, json_array());
    struct buffer word = {.scope = scope};
    for (size_t i = 0; i < state->moves.count; i++) {
        word.bytes.count = 0;
        write_move(&word, state->referee.board, state->moves.items[i]);
        json_push(scope, list, json_of_text(buffer_text(&word)));
    }
    return json_incref(list);
}

const struct rules RUSH_RULES = {
    .move_help = "  B+2, C-1           slide a car down or right (+), or up or left (-)\n"
                 "  B right 2, C up    the same in words\n",
    .begin = begin,
    .move = slide,
    .show = show,
    .partial = partial,
    .is_solved = is_solved,
};
