/* A tile is drawn as its board, with its ports and its claim. */
#include "framework/svg_figure.h"
#include "puzzles/rush/moves.h"
#include "puzzles/rush/tile/model.h"
#include "puzzles/rush/tile/type.h"
#include "puzzles/rush/type.h"

static void name_ports(struct figure *figure, const struct gadget *gadget)
{
    FOR_EACH_PORT (port, &gadget->ports) {
        int64_t out = port->is_input ? 1 : 1 + gadget->board.frame;
        figure_text(figure,
                    (struct lettering){
                        "letter", (port->column + out * side_across(port->side)) * CELL + CELL / 2,
                        (port->row + out * side_down(port->side)) * CELL + CELL / 2, CELL / 2,
                        ANCHOR_MIDDLE},
                    text_of(side_letter(port->side)));
    }
}

/* What the attachment's moves show. Their faults have been noted already. */
static const char *breach_at_end(const struct request *request)
{
    const struct gadget *gadget = request->puzzle;
    struct scope *scope = request->scope;
    struct referee referee = referee_make(scope, &gadget->board);
    move_array moves = {0};
    moves_read(scope, &gadget->board, request->attachment, &moves);
    referee_play(&referee, moves);
    return breach_words(scope, gadget, gadget_inspect(scope, gadget, &referee));
}

void draw_tile(const struct request *request, struct figure *figure)
{
    const struct gadget *gadget = request->puzzle;
    struct scope *scope = request->scope;
    bool is_sheet = RUSH_OPTION(request->options, sheet) && request->attachment;
    figure->regions = port_regions(scope, &gadget->ports);
    if (!figure->scene && !is_sheet)
        name_ports(figure, gadget);
    draw_rush(request, figure);
    if (figure->scene)
        return;
    if (!text_is_empty(gadget->claim)) {
        struct buffer words = {.scope = scope};
        buffer_add_string(&words, "Claim: ");
        buffer_add_printable(&words, gadget->claim);
        figure_paragraph(figure, "", buffer_text(&words));
    }
    const char *breach = request->attachment && !figure->fault ? breach_at_end(request) : NULL;
    if (breach)
        figure_paragraph(figure, "broken", text_of(scope_print(scope, "Then %s.", breach)));
}
