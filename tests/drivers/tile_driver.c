/* Shows a tile, given its `kind` and its `orientation` by number. */
#include "driver.h"
#include "reduce/constructions/rush/tiles.h"

static void answer_line(struct reading *reading, json_t *answer)
{
    struct scope *scope = reading->scope;
    const struct document *document = &reading->document;
    struct tile_set set = {scope};
    enum tile_kind kind = (enum tile_kind)document_integer(
        scope, document, document_require(scope, document, "kind"), "kind", 0, TILE_KINDS - 1);
    const struct tile *tile = tile_oriented(
        &set, kind, (int)json_integer_value(document_member(document, "orientation")));
    json_put(scope, answer, "name", json_string(TILE_DRAWINGS[kind].name));
    json_t *rows = json_put(scope, answer, "rows", json_array());
    for (int row = 0; row < TILE_SIDE; row++)
        json_push(scope, rows, json_string(tile->rows[row]));
    json_put(scope, answer, "inputs", json_pack("[ii]", tile->inputs[0], tile->inputs[1]));
    json_put(scope, answer, "outputs", json_pack("[ii]", tile->outputs[0], tile->outputs[1]));
    struct value_car value = TILE_DRAWINGS[kind].value;
    json_put(scope, answer, "value", json_pack("[iii]", value.row, value.column, value.shift));
}
