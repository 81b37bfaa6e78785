#include "reduce/constructions/rush/floorplan.h"

#include "base/containers/sorted_set.h"

void floorplan_lay(struct floorplan *floorplan)
{
    struct scope *scope = floorplan->scope;
    const struct netlist *net = &floorplan->net;
    floorplan->tiles = NEW(scope, struct tile *, goal_place(floorplan) + 1);
    floorplan->source_places = NEW(scope, uint32_t, net->sources.count);
    floorplan->source_areas = NEW(scope, struct area, net->sources.count);
    floorplan->gate_areas = NEW(scope, struct area, net->gates.count);
    floorplan->row_areas = NEW(scope, struct area, net->rows.count);
    for (size_t i = 0; i < net->sources.count; i++)
        floorplan->source_places[i] = NO_ID;
    floorplan->lay(floorplan);
}

uint32_t floorplan_car(const struct floorplan *floorplan, const struct board *board, size_t place,
                       uint32_t car)
{
    int pitch = tile_pitch(floorplan->set.family);
    struct piece own = floorplan->tiles[place]->cars.items[car];
    int32_t row = (int32_t)(place / floorplan->width) * pitch + piece_row(own);
    int32_t column = (int32_t)(place % floorplan->width) * pitch + piece_column(own);
    const struct piece *cars = board->pieces.items; /* in reading order */
    size_t at;
    BINARY_SEARCH(at, 0, board->car_count,
                  piece_row(cars[at]) != row ? piece_row(cars[at]) > row
                                             : piece_column(cars[at]) >= column);
    return (uint32_t)at;
}
