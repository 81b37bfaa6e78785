#include "api/convert.h"

#include "api/types.h"
#include "play/match.h"

static void put_label(const struct writing *writing, const char *name, json_t *value)
{
    if (value)
        json_put(writing->scope, writing->object, name, json_incref(value));
}

static void write_json(const struct puzzle_type *type, const struct format *format,
                       struct writing *writing)
{
    const struct labels *labels = &writing->reading->labels;
    bool own = format == type->formats[FORMAT_JSON];
    writing->object = json_owned(writing->scope, json_object());
    if (own)
        json_put(writing->scope, writing->object, "type", json_string(type->description.name));
    if (!text_is_empty(labels->name))
        json_put(writing->scope, writing->object, "name", json_of_text(labels->name));
    format->write(writing);
    json_t *moves = own && labels->moves.count ? json_put(writing->scope, writing->object,
                                                          moves_key(is_game(type)), json_array())
                                               : NULL;
    for (size_t i = 0; moves && i < labels->moves.count; i++)
        json_push(writing->scope, moves, move_json(type->rules, labels->moves.items[i].text));
    if (own) {
        put_label(writing, "meta", labels->meta);
        put_label(writing, "origin", labels->origin);
    }
    json_write(writing->out, writing->object);
    buffer_add_string(writing->out, "\n");
}

void convert_puzzle(const struct request *request, bool first)
{
    const struct puzzle_type *type = request->type;
    struct reading *reading = request->reading;
    const char *name = request->options->format ? request->options->format : "json";
    const struct format *format = format_named(type, name);
    if (!format)
        PUZZLE_FAIL(reading, "%s has no format \"%s\"; its formats are %s", type->description.name,
                    name, type->description.arguments);
    if (format->holds_one && !first)
        PUZZLE_FAIL(reading, "a file in the %s format holds one puzzle; choose one with --index",
                    format->name);

    struct writing writing = {request->scope, request->puzzle, reading,
                              .out = &request->report->body};
    if (format->is_json) {
        write_json(type, format, &writing);
    } else {
        if (format == type->formats[FORMAT_TEXT]) {
            buffer_add_string(writing.out, first ? "" : "\n");
            buffer_print(writing.out, "%s\n", type->description.name);
            write_labels(writing.out, reading, "");
        }
        format->write(&writing);
    }
    request->report->status = STATUS_WRITTEN;
}
