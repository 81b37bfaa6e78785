/* The picture of a Rush Hour board. */
#include <inttypes.h>

#include "framework/svg_figure.h"
#include "puzzles/rush/moves.h"
#include "puzzles/rush/referee.h"
#include "puzzles/rush/solver/car_ranges.h"
#include "puzzles/rush/type.h"

enum {
    INSET = 3,
    ARROW = 14,
    /* A board with more cars is a circuit: those that can never move recede, and none is named. */
    MAX_NAMED_CARS = 60,
    MAX_RULED_SIDE = 200,
    MAX_OUTLINED_CARS = 200000,
    MAX_LISTED_MOVES = 300,
    MOVE_MILLISECONDS = 600,
    MAX_ANIMATION_MILLISECONDS = 90000,
    FEWEST_IN_A_ROW = 4,
    MAX_CARD_SIDE = 9,
    MAX_CARD_MOVES = 120,
};

static const char STYLE[] =
    ".gadgetry .lot{fill:#eef1f5;stroke:#1c2430;stroke-width:4}"
    ".gadgetry .lines{fill:none;stroke:#d3d9e2}"
    ".gadgetry .car{stroke:#1c2430}"
    ".gadgetry .across{fill:#56b4e9}"
    ".gadgetry .down{fill:#f0e442}"
    ".gadgetry .target{fill:#d55e00;stroke-width:3}"
    ".gadgetry .circuit .across,.gadgetry .circuit .down{fill:#0072b2;stroke:none}"
    ".gadgetry .circuit .wall{fill:#aab2be}"
    ".gadgetry .backdrop{fill:#fff}"
    ".gadgetry .frozen{fill:none;stroke:#e9edf2;stroke-width:30;stroke-linecap:round}"
    ".gadgetry .wall{fill:#5b6675}"
    ".gadgetry .frame{fill:#d3d9e2}"
    ".gadgetry .exit{fill:#d55e00}"
    ".gadgetry text.reversed{fill:#fff}"
    ".gadgetry .trail{fill:none;stroke:#1c2430;stroke-width:3;stroke-dasharray:6 5}";

static const char RULES[] =
    "Slide cars along their length, without lifting them, until the red one, with "
    "the thick outline, can drive out at the arrow. A move is one slide of any distance.",
                  NOTATION[] = "B+2 slides car B two cells to the right or down, and "
                               "B-2 slides it two cells to the left or up.";

struct drawing {
    struct figure *figure;
    const struct board *board; /* as it stands in the picture */
    const bool *frozen;        /* by car; null unless it is a circuit */
    int64_t x, y;
};

/* A tile has few cars that can move, and its counterexample names them. */
static bool shows_names(const struct drawing *drawing)
{
    return !drawing->frozen || drawing->board->frame;
}

static struct rectangle place_of(const struct drawing *drawing, struct piece piece, int64_t inset)
{
    return (struct rectangle){drawing->x + (int64_t)piece_column(piece) * CELL + inset,
                              drawing->y + (int64_t)piece_row(piece) * CELL + inset,
                              (int64_t)(piece.vertical ? 1 : piece.length) * CELL - 2 * inset,
                              (int64_t)(piece.vertical ? piece.length : 1) * CELL - 2 * inset};
}

static const bool *find_frozen(struct scope *scope, const struct board *board)
{
    if (board->car_count <= MAX_NAMED_CARS ||
        (int64_t)board->height * board->width > MAX_SEARCH_CELLS)
        return NULL;
    bool *frozen = NEW(scope, bool, board->car_count);
    struct car_ranges ranges = car_ranges_make(scope, board, NO_ID);
    for (uint32_t car = 0; car < board->car_count; car++)
        frozen[car] = true;
    for (uint32_t i = 0; i < ranges.count; i++)
        frozen[ranges.movers[i].car] = false;
    return frozen;
}

static void draw_ground(const struct drawing *drawing)
{
    struct figure *figure = drawing->figure;
    const struct board *board = drawing->board;
    struct rectangle ground = {drawing->x, drawing->y, (int64_t)board->width * CELL,
                               (int64_t)board->height * CELL};
    figure_rectangle(
        figure, drawing->frozen ? "lot backdrop" : "lot",
        (struct rectangle){ground.x - 2, ground.y - 2, ground.width + 4, ground.height + 4}, 4);
    if (!drawing->frozen && MAX(board->height, board->width) <= MAX_RULED_SIDE) {
        figure_print(figure, "<path class=\"lines\" d=\"M%" PRId64 " %" PRId64, ground.x, ground.y);
        for (int64_t row = 1; row < board->height; row++)
            figure_print(figure, "M%" PRId64 " %" PRId64 "h%" PRId64, ground.x,
                         ground.y + row * CELL, ground.width);
        for (int64_t column = 1; column < board->width; column++)
            figure_print(figure, "M%" PRId64 " %" PRId64 "v%" PRId64, ground.x + column * CELL,
                         ground.y, ground.height);
        figure_print(figure, "\"/>\n");
    }
}

static void draw_exit(const struct drawing *drawing)
{
    struct figure *figure = drawing->figure;
    const struct board *board = drawing->board;
    struct piece gate = board->pieces.items[board->target];
    bool is_far = board->exit == SIDE_RIGHT || board->exit == SIDE_BOTTOM;
    gate.position = is_far ? lane_length(board, gate.vertical) : -1;
    gate.length = 1;
    struct rectangle cell = place_of(drawing, gate, 0);
    int64_t size = ARROW * MAX((int64_t)MAX(board->height, board->width) / 30, 1),
            out = is_far ? size : -size;
    int64_t edge = is_far ? 6 : CELL - 6;
    int64_t x = cell.x + (gate.vertical ? CELL / 2 : edge),
            y = cell.y + (gate.vertical ? edge : CELL / 2);
    figure_cover(figure, (struct rectangle){x - size, y - size, 2 * size, 2 * size});
    figure_print(figure,
                 "<path class=\"exit\" d=\"M%" PRId64 " %" PRId64 "l%" PRId64 " %" PRId64
                 "l%" PRId64 " %" PRId64 "z\"/>\n",
                 x - (gate.vertical ? size : 0), y - (gate.vertical ? 0 : size),
                 gate.vertical ? size : out, gate.vertical ? out : size,
                 gate.vertical ? size : -out, gate.vertical ? -out : size);
}

/* One stroke each, in one path. */
static void draw_frozen(const struct drawing *drawing)
{
    const struct board *board = drawing->board;
    if (!drawing->frozen || board->car_count > MAX_OUTLINED_CARS)
        return;
    figure_print(drawing->figure, "<path class=\"frozen\" d=\"M0 0");
    for (uint32_t car = 0; car < board->car_count; car++) {
        struct piece piece = board->pieces.items[car];
        struct rectangle place = place_of(drawing, piece, CELL / 2);
        if (drawing->frozen[car])
            figure_print(drawing->figure, "M%" PRId64 " %" PRId64 "%c%" PRId64 "%s", place.x,
                         place.y, piece.vertical ? 'v' : 'h', place.width + place.height,
                         car % 8 ? "" : "\n");
    }
    figure_print(drawing->figure, "\"/>\n");
}

/* The moves, and for each car its own. */
struct film {
    move_array moves;
    uint32_t *first, *next; /* by car, and by move; NO_ID ends a list */
};

static struct film film_of(struct scope *scope, const struct board *board, move_array moves)
{
    struct film film = {moves, NEW(scope, uint32_t, board->car_count),
                        NEW(scope, uint32_t, moves.count)};
    for (uint32_t car = 0; car < board->car_count; car++)
        film.first[car] = NO_ID;
    for (uint32_t i = (uint32_t)moves.count; i-- > 0;) {
        film.next[i] = film.first[moves.items[i].car];
        film.first[moves.items[i].car] = i;
    }
    return film;
}

static void animate(struct figure *figure, const struct film *film, uint32_t car, bool vertical)
{
    /* It rests at the start and at the end. */
    int64_t count = (int64_t)film->moves.count, rest = count / 20 + 2, beats = count + 2 * rest,
            shift = 0;
    struct buffer times = {.scope = figure->scope};
    const char *form = vertical ? ";0 %" PRId64 : ";%" PRId64 " 0";
    figure_print(figure,
                 "<animateTransform attributeName=\"transform\" type=\"translate\" "
                 "repeatCount=\"indefinite\" dur=\"%" PRId64 "ms\" values=\"0 0",
                 MIN(beats * MOVE_MILLISECONDS, MAX_ANIMATION_MILLISECONDS));
    for (uint32_t move = film->first[car]; move != NO_ID; move = film->next[move]) {
        for (int64_t end = 0; end < 2; end++) {
            shift += end * film->moves.items[move].distance * CELL;
            figure_print(figure, form, shift);
            buffer_print(&times, ";0.%09" PRId64,
                         (5 * (rest + move) + 4 * end) * 200000000 / beats);
        }
    }
    figure_print(figure, form, shift);
    figure_print(figure, "\" keyTimes=\"0%s;1\"/>\n", buffer_string(&times));
    scope_free(figure->scope, times.bytes.items);
}

static void draw_car(const struct drawing *drawing, uint32_t car, const struct film *film)
{
    struct figure *figure = drawing->figure;
    struct piece piece = drawing->board->pieces.items[car];
    struct rectangle place = place_of(drawing, piece, INSET);
    bool is_target = car == drawing->board->target, moves = film && film->first[car] != NO_ID;
    figure_print(figure, "%s", moves ? "<g>" : "");
    figure_rectangle(figure,
                     is_target        ? "car target"
                     : piece.vertical ? "car down"
                                      : "car across",
                     place, 9);
    if (shows_names(drawing)) {
        struct text name = car_name(drawing->board, car);
        int64_t room = MAX(place.width, place.height) - 8, columns = MAX(text_columns(name), 1);
        bool is_turned = piece.vertical && columns > 2;
        figure_text(figure,
                    (struct lettering){is_target || drawing->frozen ? "letter reversed" : "letter",
                                       place.x + place.width / 2, place.y + place.height / 2,
                                       MAX(MIN(18, room * 3 / (2 * columns)), 1), ANCHOR_MIDDLE,
                                       is_turned ? 90 : 0},
                    name);
    }
    if (moves) {
        animate(figure, film, car, piece.vertical);
        figure_print(figure, "</g>\n");
    }
}

static void draw_board(const struct drawing *drawing, const struct film *film)
{
    const struct board *board = drawing->board;
    draw_ground(drawing);
    if (board->target != NO_ID && !board->frame)
        draw_exit(drawing);
    draw_frozen(drawing);
    figure_print(drawing->figure, drawing->frozen ? "<g class=\"circuit\">\n" : "<g>\n");
    for (uint32_t i = 0; i < board->pieces.count; i++) {
        if (i >= board->car_count)
            figure_rectangle(drawing->figure,
                             is_in_frame(board, board->pieces.items[i]) ? "frame" : "wall",
                             place_of(drawing, board->pieces.items[i], 1), 2);
        else if (!drawing->frozen || !drawing->frozen[i])
            draw_car(drawing, i, film);
    }
    figure_print(drawing->figure, "</g>\n");
}

/* The board before each move, with the place that the car goes to, and then at the end. */
static void draw_sheet(struct drawing drawing, move_array moves)
{
    struct figure *figure = drawing.figure;
    struct board board = *drawing.board;
    ARRAY_DETACH(figure->scope, board.pieces);
    drawing.board = &board;
    int64_t gap = CELL * MAX((int64_t)MAX(board.height, board.width) / 8, 1);
    int64_t across = (int64_t)board.width * CELL + gap * 3 / 2,
            down = (int64_t)board.height * CELL + gap * 2;
    int64_t rise = board.exit == SIDE_TOP ? 4 : 2; /* of a caption, which must clear the arrow */
    /* A long sheet is about square. */
    size_t in_a_row = FEWEST_IN_A_ROW;
    while ((int64_t)in_a_row * across < (int64_t)(moves.count / in_a_row + 1) * down)
        in_a_row++;
    for (size_t i = 0; i <= moves.count; i++) {
        drawing.x = (int64_t)(i % in_a_row) * across;
        drawing.y = (int64_t)(i / in_a_row) * down;
        draw_board(&drawing, NULL);
        struct buffer caption = {.scope = figure->scope};
        if (i < moves.count) {
            struct piece *car = &board.pieces.items[moves.items[i].car];
            car->position += moves.items[i].distance;
            figure_rectangle(figure, "trail", place_of(&drawing, *car, INSET), 9);
            buffer_print(&caption, "%zu. ", i + 1);
            write_move(&caption, &board, moves.items[i]);
        } else {
            buffer_add_string(&caption, "The end");
        }
        figure_text(
            figure,
            (struct lettering){"title", drawing.x, drawing.y - gap * rise / 4, gap * 11 / 20},
            buffer_text(&caption));
    }
}

/* A circuit's cars show no names, so its moves are only counted. */
static void list_moves(const struct drawing *drawing, move_array moves)
{
    struct figure *figure = drawing->figure;
    struct buffer words = {.scope = figure->scope};
    bool is_listed = moves.count <= MAX_LISTED_MOVES && shows_names(drawing);
    buffer_print(&words, "%zu move%s%s", moves.count, plural(moves.count), is_listed ? ":" : "");
    for (size_t i = 0; is_listed && i < moves.count; i++) {
        buffer_add_string(&words, " ");
        write_move(&words, drawing->board, moves.items[i]);
    }
    figure_paragraph(figure, "", buffer_text(&words));
}

/* The back of a card has the moves alone, in columns that make a shape like the card's. */
static void draw_back(const struct drawing *drawing, move_array moves)
{
    struct figure *figure = drawing->figure;
    struct buffer word = {.scope = figure->scope};
    int64_t longest = 0, rows = 10;
    for (uint32_t car = 0; car < drawing->board->car_count; car++)
        longest = MAX(longest, text_columns(car_name(drawing->board, car)));
    int64_t pitch = columns_width(longest + 8, 14);
    while (((int64_t)moves.count + rows - 1) / rows * pitch > rows * 20)
        rows++;
    figure_cover(figure, (struct rectangle){0, 0, rows * 20, 0});
    for (int64_t i = 0; i < (int64_t)moves.count; i++) {
        char digits[NUMBER_SIZE];
        struct lettering at = {"quiet", i / rows * pitch + 22, i % rows * 20, 11, ANCHOR_END};
        figure_text(figure, at, text_of_number(digits, i + 1));
        buffer_truncate(&word, 0);
        write_move(&word, drawing->board, moves.items[i]);
        figure_text(figure, (struct lettering){"letter", at.x + 6, at.y, 14}, buffer_text(&word));
    }
}

static void describe_scene(struct scope *scope, const struct drawing *drawing, json_t *scene)
{
    const struct board *board = drawing->board;
    json_put(scope, scene, "height", json_integer(board->height));
    json_put(scope, scene, "width", json_integer(board->width));
    json_put(scope, scene, "exit", json_string(side_name(board->exit)));
    json_put(scope, scene, "target",
             json_integer(board->target == NO_ID ? -1 : (json_int_t)board->target));
    json_t *cars = json_put(scope, scene, "cars", json_array()),
           *walls = json_put(scope, scene, "walls", json_array());
    for (uint32_t i = 0; i < board->pieces.count; i++) {
        struct piece piece = board->pieces.items[i];
        scope_tick(scope, 200);
        if (i >= board->car_count)
            json_push(scope, walls, json_pack("[ii]", piece_row(piece), piece_column(piece)));
        else
            json_push(scope, cars,
                      json_pack("[oiiibb]", json_of_text(car_name(board, i)), piece_row(piece),
                                piece_column(piece), piece.length, piece.vertical,
                                drawing->frozen && drawing->frozen[i]));
    }
}

void draw_rush(const struct request *request, struct figure *figure)
{
    figure->style = STYLE;
    struct scope *scope = request->scope;
    const struct board *board = request->puzzle;
    struct drawing drawing = {figure, board, find_frozen(scope, board)};
    if (!board->frame) {
        figure->rules = RULES;
        figure->is_card = figure->is_still && MAX(board->height, board->width) <= MAX_CARD_SIDE &&
                          !RUSH_OPTION(request->options, sheet) && !figure->regions.count;
    }
    figure->notation = NOTATION;
    move_array moves = {0};
    if (request->attachment) {
        struct referee referee = referee_make(scope, board);
        const char *unknown_car = moves_read(scope, board, request->attachment, &moves).message;
        figure->fault = referee_play(&referee, moves);
        moves.count = figure->fault ? 0 : moves.count;
        figure->fault = figure->fault ? figure->fault : unknown_car;
        if (figure->is_position) {
            drawing.board =
                scope_copy(scope, (struct board[]){referee_board(&referee)}, 1, sizeof *board);
            moves.count = 0;
        }
    }
    if (figure->scene) {
        describe_scene(scope, &drawing, figure->scene);
        return;
    }
    size_t shapes = board->pieces.count;
    for (uint32_t car = 0;
         drawing.frozen && board->car_count > MAX_OUTLINED_CARS && car < board->car_count; car++)
        shapes -= drawing.frozen[car];
    bool is_sheet = RUSH_OPTION(request->options, sheet) && moves.count;
    figure_check_size(figure, NOWHERE,
                      (double)shapes * (double)(is_sheet ? moves.count + 1 : 1) +
                          (double)moves.count);
    if (is_sheet) {
        draw_sheet(drawing, moves);
        return;
    }
    if (figure->is_card && moves.count && moves.count <= MAX_CARD_MOVES) {
        draw_back(&drawing, moves);
        return;
    }
    struct film film = film_of(scope, board, moves);
    draw_board(&drawing, figure->is_still ? NULL : &film);
    figure_regions(figure, (struct lattice){{0, 0, CELL, CELL}, CELL, CELL, MARKING_BANDS});
    figure_legend(figure, MARKING_BANDS);
    if (moves.count)
        list_moves(&drawing, moves);
}
