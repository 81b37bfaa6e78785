/* Sliding the cars move by move. */
#include "puzzles/rush/rules.h"

#include "puzzles/rush/formats/formats.h"
#include "puzzles/rush/moves.h"
#include "puzzles/rush/type.h"

/* One move in play may be several of these. */
struct slide {
    struct move move;
    bool is_first;
};

struct rush_state {
    struct referee referee;
    ARRAY(struct slide) slides;
    uint64_t cost; /* of the slides, as moves_cost counts moves */
};

void *rush_begin(struct scope *scope, const struct request *request)
{
    struct rush_state *state = NEW(scope, struct rush_state, 1);
    state->referee = referee_make(scope, request->puzzle);
    return state;
}

/* It moves the same cars, and puts what it writes in `scope`. */
static struct referee referee_in(struct scope *scope, const struct rush_state *state)
{
    struct referee referee = state->referee;
    referee.scope = scope;
    return referee;
}

static bool adds_to_cost(const struct rush_state *state, struct move move)
{
    return state->slides.count == 0 || ARRAY_LAST(state->slides).move.car != move.car;
}

void rush_undo(struct scope *scope, void *argument)
{
    struct rush_state *state = argument;
    struct referee referee = referee_in(scope, state);
    struct slide last;
    do {
        assert(state->slides.count > 0);
        last = state->slides.items[--state->slides.count];
        state->cost -= adds_to_cost(state, last.move);
        referee_move(&referee, (struct move){last.move.car, -last.move.distance});
    } while (!last.is_first);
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

const char *rush_slide(void *argument, struct text text, bool typed, struct buffer *saved)
{
    (void)typed;
    struct rush_state *state = argument;
    struct referee referee = referee_in(saved->scope, state);
    bool is_first = true;
    for (struct text word; text_take_token(&text, " \t,", &word); is_first = false) {
        struct move move = {0};
        const char *fault = take_typed_move(&referee, &text, word, &move);
        if (!fault)
            fault = referee_move(&referee, move);
        if (fault && !is_first)
            rush_undo(saved->scope, state);
        if (fault)
            return fault;
        buffer_add_string(saved, is_first ? "" : " ");
        write_move(saved, referee.board, move);
        state->cost += adds_to_cost(state, move);
        ARRAY_PUSH(state->referee.scope, state->slides, (struct slide){move, is_first});
    }
    return is_first ? "a move is needed, such as B+2" : NULL;
}

void rush_list_slides(struct move_list *list, const void *state)
{
    const struct referee *referee = rush_referee(state);
    for (uint32_t car = 0; car < referee->board->car_count; car++) {
        int32_t ahead = referee_room(referee, car, false);
        for (int32_t distance = -referee_room(referee, car, true); distance <= ahead; distance++) {
            if (distance == 0)
                continue;
            write_move(&list->texts, referee->board, (struct move){car, distance});
            move_list_end_move(list);
        }
    }
}

const struct referee *rush_referee(const void *state)
{
    return &((const struct rush_state *)state)->referee;
}

void report_freedom(struct report *report, const struct referee *referee)
{
    struct scope *scope = report->scope;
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

static void show(const void *argument, struct report *report)
{
    const struct rush_state *state = argument;
    struct scope *scope = report->scope;
    struct referee referee = referee_in(scope, state);
    struct board board = referee_board(&referee);
    if (report_is_json(report)) {
        board_to_json(scope, &board, json_put(scope, report->members, "position", json_object()));
        report_freedom(report, &state->referee);
        return;
    }
    report_board(report, &board, "  ");
    report_print(
        report, "  Take %s to the %s edge. %llu move%s so far%s.\n",
        piece_description(scope, &board, board.target), side_name(board.exit),
        (unsigned long long)state->cost, plural(state->cost),
        board.max_moves == NO_MOVE_LIMIT
            ? ""
            : scope_print(scope, ", of at most %llu", (unsigned long long)board.max_moves));
}

static bool is_solved(struct scope *scope, const void *argument)
{
    (void)scope;
    const struct rush_state *state = argument;
    const struct board *board = state->referee.board;
    return referee_piece(&state->referee, board->target).position == goal_position(board) &&
           state->cost <= board->max_moves;
}

json_t *rush_partial(struct scope *scope, const void *argument)
{
    const struct rush_state *state = argument;
    json_t *list = json_owned(scope, json_array());
    struct buffer word = {.scope = scope};
    for (size_t i = 0; i < state->slides.count; i++) {
        word.bytes.count = 0;
        write_move(&word, state->referee.board, state->slides.items[i].move);
        json_push(scope, list, json_of_text(buffer_text(&word)));
    }
    return json_incref(list);
}

const struct rules RUSH_RULES = {
    .move_help = RUSH_MOVE_HELP,
    .begin = rush_begin,
    .move = rush_slide,
    .undo = rush_undo,
    .list = rush_list_slides,
    .show = show,
    .partial = rush_partial,
    .is_solved = is_solved,
};
