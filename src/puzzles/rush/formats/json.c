/* Our JSON form: a picture in "board", or a list of "cars" and "walls". */
#include "puzzles/rush/formats/ascii_board.h"
#include "puzzles/rush/formats/formats.h"

static struct text string_of(struct reading *reading, const json_t *value, const char *what)
{
    return document_string(reading->scope, &reading->document, value, what);
}

static int32_t number_of(struct reading *reading, const json_t *value, const char *what, int least)
{
    return (int32_t)document_integer(reading->scope, &reading->document, value, what, least,
                                     MAX_RUSH_SIDE);
}

/* A car's number may stand for its name. */
static struct text name_of(struct reading *reading, const json_t *value, const char *what)
{
    if (!json_is_integer(value))
        return string_of(reading, value, what);
    return text_of(scope_print(reading->scope, "%d", number_of(reading, value, what, 0)));
}

static void read_picture(struct board_builder *builder, const json_t *board)
{
    struct reading *reading = builder->reading;
    picture_read(builder, picture_of_json(reading, board), false);
    for (int vertical = 0; vertical < 2; vertical++) {
        const char *member = vertical ? "height" : "width";
        json_t *stated = document_member(&reading->document, member);
        if (stated &&
            number_of(reading, stated, member, 1) != lane_length(builder->board, vertical))
            READING_FAIL_JSON(reading, stated, "the board's %s is %d", member,
                              lane_length(builder->board, vertical));
    }
}

static const json_t *car_member(struct reading *reading, const json_t *car, const char *name)
{
    const json_t *member = json_object_get(car, name);
    if (!member)
        READING_FAIL_JSON(
            reading, car,
            "a car is an object with name, row, column, length and direction; \"%s\" is missing",
            name);
    return member;
}

static void read_car(struct board_builder *builder, const json_t *car)
{
    struct reading *reading = builder->reading;
    struct text name = name_of(reading, car_member(reading, car, "name"), "a name");
    int32_t row = number_of(reading, car_member(reading, car, "row"), "a row", 0);
    int32_t column = number_of(reading, car_member(reading, car, "column"), "a column", 0);
    int32_t length = number_of(reading, car_member(reading, car, "length"), "a length", 1);
    const json_t *direction = car_member(reading, car, "direction");
    bool vertical = builder_read_direction(builder, string_of(reading, direction, "a direction"),
                                           (struct origin){.value = direction});
    builder_add_car(builder, name, piece_at(row, column, length, vertical),
                    (struct origin){.value = car});
}

static void read_list(struct board_builder *builder, const json_t *cars)
{
    struct reading *reading = builder->reading;
    const struct document *document = &reading->document;
    int32_t height =
        number_of(reading, document_require(reading->scope, document, "height"), "height", 1);
    int32_t width =
        number_of(reading, document_require(reading->scope, document, "width"), "width", 1);
    builder_set_size(builder, (uint64_t)height, (uint64_t)width, (struct origin){0});
    const json_t *walls = document_member(document, "walls");
    if (!json_is_array(cars) || (walls && !json_is_array(walls)))
        READING_FAIL_JSON(reading, json_is_array(cars) ? walls : cars,
                          "\"cars\" and \"walls\" must be arrays");
    for (size_t i = 0; i < json_array_size(cars); i++)
        read_car(builder, json_array_get(cars, i));
    for (size_t i = 0; i < json_array_size(walls); i++) {
        const json_t *wall = json_array_get(walls, i);
        if (json_array_size(wall) != 2)
            READING_FAIL_JSON(reading, wall, "a wall must be [row, column]");
        int32_t row = number_of(reading, json_array_get(wall, 0), "a row", 0);
        builder_add_wall(builder, row, number_of(reading, json_array_get(wall, 1), "a column", 0),
                         (struct origin){.value = wall});
    }
}

static void *read_json(struct reading *reading)
{
    static const char *const members[] = {"board", "target", "exit",      "height", "width",
                                          "cars",  "walls",  "max_moves", NULL};
    const struct document *document = &reading->document;
    reading_take_json_labels(reading, members);
    struct board_builder builder = builder_begin(reading);
    const json_t *target = document_member(document, "target"),
                 *exit = document_member(document, "exit");
    if (target)
        builder_set_target(&builder, name_of(reading, target, "\"target\""),
                           (struct origin){.value = target});
    if (exit)
        builder_set_exit(&builder, string_of(reading, exit, "\"exit\""),
                         (struct origin){.value = exit});
    if (document_member(document, "max_moves"))
        builder.board->max_moves = (uint64_t)number_of(
            reading, document_member(document, "max_moves"), "\"max_moves\"", 0);
    const json_t *cars = document_member(document, "cars");
    if (document_member(document, "board") && (cars || document_member(document, "walls")))
        PUZZLE_FAIL(reading, "a puzzle has \"board\", or \"cars\" and \"walls\"; not both");
    if (cars)
        read_list(&builder, cars);
    else
        read_picture(&builder, document_require(reading->scope, document, "board"));
    return builder_finish(&builder);
}

static void write_list(struct scope *scope, const struct board *board, json_t *object)
{
    json_put(scope, object, "height", json_integer(board->height));
    json_put(scope, object, "width", json_integer(board->width));
    json_t *cars = json_put(scope, object, "cars", json_array());
    json_t *walls = board->pieces.count > board->car_count
                        ? json_put(scope, object, "walls", json_array())
                        : NULL;
    for (uint32_t i = 0; i < board->pieces.count; i++) {
        struct piece piece = board->pieces.items[i];
        scope_tick(scope, 200);
        if (i >= board->car_count)
            json_push(scope, walls, json_pack("[ii]", piece_row(piece), piece_column(piece)));
        else
            json_push(scope, cars,
                      json_pack("{s:o,s:i,s:i,s:i,s:s}", "name", json_of_text(car_name(board, i)),
                                "row", piece_row(piece), "column", piece_column(piece), "length",
                                piece.length, "direction",
                                piece.vertical ? "vertical" : "horizontal"));
    }
}

void board_to_json(struct scope *scope, const struct board *board, json_t *object)
{
    if (picture_style(board) == PICTURE_NONE) {
        write_list(scope, board, object);
    } else {
        text_array rows = picture_draw(scope, board, NULL, '.');
        json_t *array = json_put(scope, object, "board", json_array());
        for (size_t i = 0; i < rows.count; i++)
            json_push(scope, array, json_of_text(rows.items[i]));
    }
    if (must_name_target(board))
        json_put(scope, object, "target", json_of_text(car_name(board, board->target)));
    if (board->max_moves != NO_MOVE_LIMIT)
        json_put(scope, object, "max_moves", json_integer((json_int_t)board->max_moves));
    if (board->exit != SIDE_RIGHT)
        json_put(scope, object, "exit", json_string(side_name(board->exit)));
}

static void write_json(const struct writing *writing)
{
    board_to_json(writing->scope, writing->puzzle, writing->object);
}

const struct format RUSH_JSON = {.name = "json",
                                 .is_json = true,
                                 .members = "board cars",
                                 .read = read_json,
                                 .write = write_json};
