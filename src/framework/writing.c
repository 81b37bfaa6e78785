#include "framework/writing.h"

json_t *move_json(const struct rules *rules, struct text move)
{
    struct text digits = move;
    bool negative = text_take_prefix(&digits, "-");
    uint64_t number;
    if (!rules->moves_are_numbers || !text_to_number(digits, &number))
        return json_of_text(move);
    return json_integer((json_int_t)number * (negative ? -1 : 1));
}

static json_t *json_in_format(struct scope *scope, struct problem problem,
                              const struct format *format, json_t *object)
{
    format->write(&(struct writing){scope, problem.puzzle, problem.reading, object});
    return object;
}

json_t *problem_rules_json(struct scope *scope, struct problem problem)
{
    return json_in_format(scope, problem, problem.type->formats[FORMAT_JSON],
                          json_owned(scope, json_object()));
}

static json_t *labelled_json(struct scope *scope, struct problem problem,
                             const struct format *format)
{
    const struct labels *labels = &problem.reading->labels;
    bool own = format == problem.type->formats[FORMAT_JSON];
    json_t *object = json_owned(scope, json_object());
    if (own)
        json_put(scope, object, "type", json_string(problem.type->description.name));
    if (!text_is_empty(labels->name))
        json_put(scope, object, "name", json_of_text(labels->name));
    json_in_format(scope, problem, format, object);
    if (!own)
        return object;
    json_t *moves = labels->moves.count
                        ? json_put(scope, object, moves_key(is_game(problem.type)), json_array())
                        : NULL;
    for (size_t i = 0; i < labels->moves.count; i++)
        json_push(scope, moves, move_json(problem.type->rules, labels->moves.items[i].text));
    if (labels->meta)
        json_put(scope, object, "meta", json_incref(labels->meta));
    if (labels->origin)
        json_put(scope, object, "origin", json_incref(labels->origin));
    if (labels->explanation)
        json_put(scope, object, "explanation", json_incref(labels->explanation));
    return object;
}

json_t *problem_json(struct scope *scope, struct problem problem)
{
    return labelled_json(scope, problem, problem.type->formats[FORMAT_JSON]);
}

struct problem problem_from_json(struct scope *scope, const struct puzzle_type *type,
                                 const char *name, const json_t *object)
{
    static const struct options options = {.quiet = true};
    struct document json = document_of(scope, name, object);
    struct reading *reading = NEW(scope, struct reading, 1);
    *reading = (struct reading){scope, &options, json.source, json.text.start, json.text, json};
    reading->is_game = is_game(type);
    if (!json_is_object(object))
        PUZZLE_FAIL(reading, "a puzzle must be a JSON object");
    return (struct problem){type, type->formats[FORMAT_JSON]->read(reading), reading};
}

const struct format *format_for(struct problem problem, const char *name)
{
    const struct format *const *format = problem.type->formats;
    while (*format && !text_is_name(text_of(name), (*format)->name))
        format++;
    if (!*format)
        PUZZLE_FAIL(problem.reading, "%s has no format \"%s\"; its formats are %s",
                    problem.type->description.name, name, problem.type->description.arguments);
    return *format;
}

const struct format *usual_format(struct problem problem, const struct options *options,
                                  bool in_batch)
{
    if (options->format || options->json)
        return format_for(problem, options->format ? options->format : "json");
    for (const struct format *const *format = problem.type->formats; *format; format++)
        if ((*format)->extension && !in_batch)
            return *format;
    return problem.type->formats[FORMAT_TEXT];
}

/* A JSON string may hold what would not come back from a text file. */
static void check_written(struct problem problem, const struct format *format, struct text text)
{
    if (text_contains(text, '\0') || text_contains(text, '\r'))
        PUZZLE_FAIL(problem.reading, "the %s format cannot hold a null or a carriage return",
                    format->name);
    const char *type = problem.type->description.name;
    for (struct text line;
         format == problem.type->formats[FORMAT_TEXT] && text_take_content_line(&text, &line);)
        if (text_take_prefix(&line, type) && text_is_empty(line))
            PUZZLE_FAIL(problem.reading,
                        "the text format cannot hold a line \"%s\", which would start a puzzle",
                        type);
}

void write_problem(struct scope *scope, struct buffer *out, struct problem problem,
                   const struct format *format, bool first)
{
    if (format->holds_one && !first)
        PUZZLE_FAIL(problem.reading,
                    "a file in the %s format holds one puzzle; choose one with --index",
                    format->name);
    if (format->is_json) {
        json_write(out, labelled_json(scope, problem, format));
        buffer_add_string(out, "\n");
        return;
    }
    if (format == problem.type->formats[FORMAT_TEXT]) {
        buffer_print(out, "%s%s\n", first ? "" : "\n", problem.type->description.name);
        write_labels(out, problem.reading, "");
    }
    size_t start = out->bytes.count;
    format->write(&(struct writing){scope, problem.puzzle, problem.reading, .out = out});
    check_written(problem, format, (struct text){buffer_string(out) + start, buffer_text(out).end});
}
