/* A tile in our JSON and text forms. Both have a picture, the ports and the claim. */
#include "puzzles/rush/formats/ascii_board.h"
#include "puzzles/rush/tile/claim.h"
#include "puzzles/rush/tile/type.h"

static const char *const PORT_KEYS[2] = {"inputs", "outputs"};
static const char PORT_SETTINGS[] = "input inputs output outputs";

struct tile_reader {
    struct board_builder builder;
    struct gadget *gadget;
    picture rows;
    struct origin port_origins[EAST + 1]; /* by side */
    struct text claim;
    struct origin claim_origin, exit_origin;
};

static struct tile_reader reader_begin(struct reading *reading)
{
    struct tile_reader reader = {builder_begin(reading), NEW(reading->scope, struct gadget, 1),
                                 .claim = text_of("")};
    reader.builder.target = text_of("");
    reader.builder.needs_no_target = true;
    return reader;
}

/* Such as N, west or W-1. The side is 0 if it is none. */
static struct port parse_port(struct text word)
{
    struct text rest = word, name = word;
    text_take_token(&rest, "+-", &name);
    int32_t sign = text_take_prefix(&rest, "-") ? -1 : text_take_prefix(&rest, "+");
    uint64_t cells = 0;
    if (name.start != word.start || (sign && !text_to_number(rest, &cells)))
        return (struct port){0};
    return (struct port){side_named(name), .offset = sign * (int32_t)MIN(cells, MAX_GADGET_SIDE)};
}

static struct port read_port(struct tile_reader *reader, struct text word, struct origin origin)
{
    struct port port = parse_port(word);
    if (!port.side)
        BUILDER_FAIL(&reader->builder, origin,
                     "a port is N, S, W or E, or one such as W-1 that is off the middle; "
                     "not \"%.*s\"",
                     TEXT_ARGUMENTS(word));
    return port;
}

static void set_exit(struct tile_reader *reader, struct text word, struct origin origin)
{
    reader->gadget->exit = read_port(reader, word, origin);
    reader->exit_origin = origin;
}

static void add_port(struct tile_reader *reader, struct text word, bool is_input,
                     struct origin origin)
{
    struct ports *ports = &reader->gadget->ports;
    struct port port = read_port(reader, word, origin);
    FOR_EACH_PORT (other, ports)
        if (other->side == port.side)
            BUILDER_FAIL(&reader->builder, origin, "the %s side has a port already",
                         side_word(port.side));
    port.is_input = is_input;
    reader->port_origins[port.side] = origin;
    size_t at = ports->count++;
    for (; is_input && at > 0 && !ports->items[at - 1].is_input; at--)
        ports->items[at] = ports->items[at - 1];
    ports->items[at] = port;
}

static void add_listed_ports(struct tile_reader *reader, struct text list, bool is_input,
                             const json_t *string)
{
    for (struct text word; text_take_token(&list, " \t,;\"[]", &word) && *word.start != '#';)
        if (!text_is_among(word, "none and -"))
            add_port(reader, word, is_input, (struct origin){word.start, string});
}

static void set_rim(struct tile_reader *reader, struct text word, struct origin origin)
{
    if (!text_is_among(word, "own shared"))
        BUILDER_FAIL(&reader->builder, origin, "the rim must be \"own\" or \"shared\"");
    reader->gadget->shares_rim = text_is_name(word, "shared");
}

static void check_offset(struct tile_reader *reader, const struct port *port, struct origin origin)
{
    int32_t room = lane_length(reader->builder.board, side_across(port->side) != 0) / 2 - 1;
    if (MAX(port->offset, -port->offset) > room)
        BUILDER_FAIL(&reader->builder, origin,
                     "the %s port can be at most %d cell%s from the middle", side_word(port->side),
                     room, plural((uint64_t)room));
}

static void check_size(struct tile_reader *reader)
{
    const struct board *drawing = reader->builder.board;
    struct origin top = {reader->rows.items[0].text.start, reader->rows.items[0].string};
    if (drawing->height % 2 == 0 || drawing->width % 2 == 0)
        BUILDER_FAIL(&reader->builder, top,
                     "this tile is %dx%d, but each side must be odd, so that it has a middle cell",
                     drawing->height, drawing->width);
    if (MIN(drawing->height, drawing->width) < LEAST_GADGET_SIDE ||
        MAX(drawing->height, drawing->width) > MAX_GADGET_SIDE)
        BUILDER_FAIL(&reader->builder, top, "a tile's sides must be from %d to %d",
                     LEAST_GADGET_SIDE, MAX_GADGET_SIDE);
    FOR_EACH_PORT (port, &reader->gadget->ports)
        check_offset(reader, port, reader->port_origins[port->side]);
    check_offset(reader, &reader->gadget->exit, reader->exit_origin);
}

static struct gadget *finish(struct tile_reader *reader)
{
    struct reading *reading = reader->builder.reading;
    picture_read(&reader->builder, reader->rows, false);
    check_size(reader);
    gadget_set_drawing(reading->scope, reader->gadget, builder_finish(&reader->builder));
    claim_read_for(reading, reader->gadget, reader->claim, reader->claim_origin);
    return reader->gadget;
}

/* ---- JSON ---- */

static void *read_json(struct reading *reading)
{
    static const char *const members[] = {"board", "inputs", "outputs", "claim",
                                          "rim",   "exit",   NULL};
    struct scope *scope = reading->scope;
    const struct document *document = &reading->document;
    reading_take_json_labels(reading, members);
    struct tile_reader reader = reader_begin(reading);
    for (int outputs = 0; outputs < 2; outputs++) {
        const json_t *list = document_member(document, PORT_KEYS[outputs]);
        for (size_t i = 0; list && i < (json_is_array(list) ? json_array_size(list) : 1); i++) {
            const json_t *port = json_is_array(list) ? json_array_get(list, i) : list;
            add_listed_ports(&reader, document_string(scope, document, port, "a port"), !outputs,
                             port);
        }
    }
    const json_t *rim = document_member(document, "rim"),
                 *claim = reader.claim_origin.value = document_member(document, "claim");
    const json_t *exit = document_member(document, "exit");
    if (exit)
        set_exit(&reader, document_string(scope, document, exit, "\"exit\""),
                 (struct origin){.value = exit});
    if (rim)
        set_rim(&reader, document_string(scope, document, rim, "\"rim\""),
                (struct origin){.value = rim});
    if (claim)
        reader.claim = document_string(scope, document, claim, "\"claim\"");
    reader.rows = picture_of_json(reading, document_require(scope, document, "board"));
    return finish(&reader);
}

static void write_json(const struct writing *writing)
{
    struct scope *scope = writing->scope;
    const struct gadget *gadget = writing->puzzle;
    text_array rows = gadget_rows(scope, gadget);
    json_t *board = json_put(scope, writing->object, "board", json_array());
    for (size_t i = 0; i < rows.count; i++)
        json_push(scope, board, json_of_text(rows.items[i]));
    for (int outputs = 0; outputs < 2; outputs++) {
        json_t *list = json_put(scope, writing->object, PORT_KEYS[outputs], json_array());
        FOR_EACH_PORT (port, &gadget->ports)
            if (port->is_input == !outputs)
                json_push(scope, list, json_string(port_name(scope, port->side, port->offset)));
    }
    if (gadget->exit.side)
        json_put(scope, writing->object, "exit",
                 json_string(port_name(scope, gadget->exit.side, gadget->exit.offset)));
    if (gadget->shares_rim)
        json_put(scope, writing->object, "rim", json_string("shared"));
    if (!text_is_empty(gadget->claim))
        json_put(scope, writing->object, "claim", json_of_text(gadget->claim));
}

const struct format TILE_JSON = {
    .name = "json", .is_json = true, .members = "claim", .read = read_json, .write = write_json};

/* ---- Text ---- */

static bool read_setting(struct tile_reader *reader, struct text key, struct text value)
{
    struct reading *reading = reader->builder.reading;
    if (text_is_among(key, PORT_SETTINGS)) {
        add_listed_ports(reader, value, text_is_among(key, "input inputs"), NULL);
    } else if (text_is_name(key, "exit")) {
        set_exit(reader, value, (struct origin){value.start});
    } else if (text_is_name(key, "rim")) {
        set_rim(reader, value, (struct origin){value.start});
    } else if (text_is_name(key, "claim")) {
        if (reader->claim_origin.at)
            READING_FAIL(reading, key.start, "there is a claim already; join the two with &");
        reader->claim = reading_setting_text(reading, value);
        reader->claim_origin.at = value.start;
    } else {
        return reading_take_label(reading, key, value);
    }
    return true;
}

static void *read_text(struct reading *reading)
{
    struct tile_reader reader = reader_begin(reading);
    bool may_have_title = reading_is_bare(reading);
    for (struct text rest = reading->text, line, key, value; take_picture_line(&rest, &line);) {
        bool is_setting = text_split_setting(line, &key, &value);
        if ((is_setting && read_setting(&reader, key, value)) || text_is_name(line, "#") ||
            (may_have_title && !is_setting && !reader.rows.count && cannot_be_row(line, rest)))
            continue;
        if (is_setting)
            READING_FAIL(
                reading, line.start,
                "expected a row of the tile, or name, inputs, outputs, claim, exit or rim");
        ARRAY_PUSH(reading->scope, reader.rows, (struct picture_row){line});
    }
    return finish(&reader);
}

/* A line that lists ports is a tile's signature. It may come after the picture. */
static bool claims_text(const struct reading *file)
{
    struct text rest = file->text, line, key, value, word;
    for (int i = 0; i < 2 * MAX_GADGET_SIDE && text_take_content_line(&rest, &line); i++)
        if (text_split_setting(line, &key, &value) && text_is_among(key, PORT_SETTINGS) &&
            text_take_token(&value, " \t,;", &word) && parse_port(word).side)
            return true;
    return false;
}

static void write_text(const struct writing *writing)
{
    const struct gadget *gadget = writing->puzzle;
    struct buffer *out = writing->out;
    for (int outputs = 0; outputs < 2; outputs++) {
        buffer_print(out, "%s:", PORT_KEYS[outputs]);
        size_t start = out->bytes.count;
        FOR_EACH_PORT (port, &gadget->ports)
            if (port->is_input == !outputs)
                buffer_print(out, " %s", port_name(writing->scope, port->side, port->offset));
        buffer_add_string(out, out->bytes.count == start ? " none\n" : "\n");
    }
    if (gadget->exit.side)
        buffer_print(out, "exit: %s\n",
                     port_name(writing->scope, gadget->exit.side, gadget->exit.offset));
    if (gadget->shares_rim)
        buffer_add_string(out, "rim: shared\n");
    if (!text_is_empty(gadget->claim))
        write_setting(out, "claim", gadget->claim);
    text_array rows = gadget_rows(writing->scope, gadget);
    for (size_t i = 0; i < rows.count; i++) {
        buffer_add(out, rows.items[i]);
        buffer_add_string(out, "\n");
    }
}

const struct format TILE_TEXT = {
    .name = "text", .claims_text = claims_text, .read = read_text, .write = write_text};
