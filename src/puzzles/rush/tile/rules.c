/* Playing a tile: Rush Hour's moves, and what each position does to the ports and the claim. */
#include "puzzles/rush/rules.h"

#include "puzzles/rush/tile/model.h"
#include "puzzles/rush/tile/type.h"

static const struct gadget *gadget_of(const void *state)
{
    return (const struct gadget *)rush_referee(state)->board;
}

/* Arrows show no names, so each car that can move is listed with its place. */
static void report_free_cars(struct report *report, const struct referee *referee)
{
    const struct board *board = referee->board;
    for (uint32_t car = 0; car < board->car_count; car++) {
        struct piece piece = referee_piece(referee, car);
        int32_t back = referee_room(referee, car, true), ahead = referee_room(referee, car, false);
        if (back || ahead)
            report_print(report, "  Car %u, at row %d, column %d, can slide %s%s%s.\n", car,
                         MAX(piece_row(piece) + 1 - board->frame, 1),
                         MAX(piece_column(piece) + 1 - board->frame, 1),
                         !back            ? ""
                         : piece.vertical ? "up"
                                          : "left",
                         back && ahead ? " or " : "",
                         !ahead           ? ""
                         : piece.vertical ? "down"
                                          : "right");
    }
}

static void show(const void *state, struct report *report)
{
    const struct gadget *gadget = gadget_of(state);
    struct referee referee = *rush_referee(state);
    struct scope *scope = referee.scope = report->scope;
    struct inspection seen = gadget_inspect(scope, gadget, &referee);
    const char *breach = breach_words(scope, gadget, seen);
    if (report_is_json(report)) {
        report_freedom(report, &referee);
    } else {
        report_gadget(report, gadget, &referee);
        if (gadget->has_arrows)
            report_free_cars(report, &referee);
    }
    report_ports(report, &gadget->ports, seen.view);
    report_flag(report, "sealed", seen.leak == NO_ID);
    report_flag(report, "claim_holds", claim_allows(gadget, seen.view));
    const char *meaning = breach ? scope_print(scope, "The tile is broken: %s.", breach)
                          : text_is_empty(gadget->claim)
                              ? "The seal holds here. Try to break it."
                              : "The seal and the claim hold here. Try to break one.";
    report_string(report, "meaning", text_of(meaning));
    report_print(report, "  %s\n", meaning);
}

static bool is_broken(struct scope *scope, const void *state)
{
    struct inspection seen = gadget_inspect(scope, gadget_of(state), rush_referee(state));
    return seen.leak != NO_ID || !claim_allows(gadget_of(state), seen.view);
}

const struct rules TILE_RULES = {
    .move_help = RUSH_MOVE_HELP,
    .begin = rush_begin,
    .move = rush_slide,
    .undo = rush_undo,
    .list = rush_list_slides,
    .show = show,
    .partial = rush_partial,
    .is_solved = is_broken,
};
