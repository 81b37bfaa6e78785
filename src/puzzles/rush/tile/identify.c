/* A tile's canonical form. A claim counts by its truth table, so its spelling is lost. */
#include "framework/identity.h"
#include "puzzles/rush/tile/model.h"
#include "puzzles/rush/tile/type.h"
#include "puzzles/rush/type.h"

void identify_tile(struct identity *identity, const void *puzzle)
{
    const struct gadget *gadget = puzzle;
    struct buffer member = {.scope = identity->scope};
    identify_rush(identity, &gadget->board);
    identity_number(identity, gadget->shares_rim);
    FOR_EACH_PORT (port, &gadget->ports) {
        buffer_print(&member, "%s,%d,%s", side_letter(port->side), port->offset,
                     port->is_input ? "in" : "out");
        identity_add_member(identity, &member);
    }
    if (gadget->exit.side) {
        buffer_print(&member, "%s,%d,exit", side_letter(gadget->exit.side), gadget->exit.offset);
        identity_add_member(identity, &member);
    }
    identity_end_set(identity);
    identity_number(identity, gadget->allowed);
}
