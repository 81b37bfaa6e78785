#include "puzzles/rush/tile/ports.h"

const char *side_word(enum flag side)
{
    return side == NORTH ? "north" : side == SOUTH ? "south" : side == WEST ? "west" : "east";
}

const char *side_letter(enum flag side)
{
    return side == NORTH ? "N" : side == SOUTH ? "S" : side == WEST ? "W" : "E";
}

const char *port_name(struct scope *scope, enum flag side, int32_t offset)
{
    return scope_print(scope, offset ? "%s%+d" : "%s", side_letter(side), offset);
}

enum flag side_named(struct text name)
{
    for (enum flag side = NORTH; side <= EAST; side <<= 1)
        if (text_is_name(name, side_letter(side)) || text_is_name(name, side_word(side)))
            return side;
    return 0;
}

static const char *kind_of(const struct port *port)
{
    return port->is_input ? "input" : "output";
}

region_array port_regions(struct scope *scope, const struct ports *ports)
{
    region_array regions = {0};
    FOR_EACH_PORT (port, ports)
        ARRAY_PUSH(scope, regions,
                   (struct region){kind_of(port),
                                   {port->row, port->column, 1, 1},
                                   .label = scope_print(scope, "the %s %s", side_word(port->side),
                                                        kind_of(port))});
    return regions;
}

void report_ports(struct report *report, const struct ports *ports, unsigned view)
{
    json_t *list = report_is_json(report) ? report_array(report, "ports") : NULL;
    FOR_EACH_PORT (port, ports) {
        bool open = view & port->side;
        report_print(report, "  The %s %s is %s.\n", side_word(port->side), kind_of(port),
                     open ? "open" : "closed");
        if (list)
            json_push(report->scope, list,
                      json_pack("{s:s,s:s,s:i,s:i,s:b}", "side", side_word(port->side), "kind",
                                kind_of(port), "row", port->row, "column", port->column, "open",
                                open));
    }
}

const char *view_words(struct scope *scope, const struct ports *ports, unsigned view)
{
    struct buffer words = {.scope = scope};
    FOR_EACH_PORT (port, ports)
        if (view & port->side)
            buffer_print(&words, "%s%s", words.bytes.count ? " " : "", side_letter(port->side));
    return words.bytes.count ? buffer_string(&words) : "none";
}
