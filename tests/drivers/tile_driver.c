/* Shows a tile, given its `drawing` and `orientation` by number, and whether it has `walls`. Past
 * the last drawing it gives nothing. */
#include "driver.h"
#include "puzzles/rush/tile/builtin/instances.h"

static void answer_line(struct reading *reading, json_t *answer)
{
    struct scope *scope = reading->scope;
    const struct document *document = &reading->document;
    struct tile_set set = {scope, json_is_true(document_member(document, "walls")) ? &COMPACT_TILES
                                                                                   : &PLAIN_TILES};
    size_t drawing = (size_t)json_integer_value(document_member(document, "drawing"));
    if (drawing >= set.family->count)
        return;
    const struct tile *tile = tile_oriented(
        &set, drawing, (int)json_integer_value(document_member(document, "orientation")));
    json_put(scope, answer, "name", json_string(TILE_NAMES[tile->kind]));
    json_t *rows = json_put(scope, answer, "rows", json_array());
    for (int row = 0; row < set.family->side; row++)
        json_push(scope, rows, json_string(tile->rows[row]));
    json_put(scope, answer, "inputs", json_pack("[ii]", tile->inputs[0], tile->inputs[1]));
    json_put(scope, answer, "outputs", json_pack("[ii]", tile->outputs[0], tile->outputs[1]));
    json_put(scope, answer, "value", json_pack("[ii]", (int)tile->value_car, tile->value_shift));
    json_put(scope, answer, "twists", json_pack("[ii]", tile->input_twist, tile->output_twist));
    tile_to_json(scope, tile,
                 json_put(scope, answer, "instance", json_pack("{s:s}", "type", "tile")));
}
