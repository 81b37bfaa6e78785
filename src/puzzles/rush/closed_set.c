/* Checks a closed set. Play starts inside the set, and by induction on steps it never leaves it. No
 * state there is solved, so the board cannot be. A move is a row of steps, so steps are enough. */
#include "puzzles/rush/closed_set.h"

#include <string.h>

#include "puzzles/rush/referee.h"

struct closed_set {
    struct scope *scope;
    const struct board *board;
    const struct source *source;
    index_array cars;          /* that the file lists; the others stay where they start */
    uint32_t *column_of;       /* by car: its place in that list + 1, or 0 */
    struct interner states;    /* each is an int32_t for each listed car: how far it has slid */
    int32_t *shifts;           /* of the state in hand */
    ARRAY(const char *) lines; /* by state */
};

bool is_closed_set(const struct attachment *attachment)
{
    struct text rest = attachment->text, line;
    return attachment->solutions.count == 0 && text_take_content_line(&rest, &line) &&
           text_is_name(line, CLOSED_SET_HEADING);
}

static size_t state_size(const struct closed_set *set)
{
    return set->cars.count * sizeof *set->shifts;
}

static void read_cars(struct closed_set *set, struct text list)
{
    for (struct text name, before = list; take_listed_word(set->scope, set->source, &list, &name);
         before = list) {
        uint32_t car = car_named(set->board, name);
        if (car == NO_ID || set->column_of[car])
            SOURCE_FAIL(set->scope, set->source, text_trim(before).start,
                        car == NO_ID ? "the board has no car %.*s" : "car %.*s is listed twice",
                        TEXT_ARGUMENTS(name));
        ARRAY_PUSH(set->scope, set->cars, car);
        set->column_of[car] = (uint32_t)set->cars.count;
    }
}

static void read_state(struct closed_set *set, struct text line)
{
    struct text rest = line, word;
    size_t count = 0;
    for (uint64_t cells; text_take_token(&rest, " \t,;", &word); count++) {
        const char *at = word.start;
        bool is_back = text_take_prefix(&word, "-");
        if (!text_to_whole(word, &cells) || cells > MAX_RUSH_SIDE)
            SOURCE_FAIL(set->scope, set->source, at, "expected how far a car has slid, such as -2");
        if (count < set->cars.count)
            set->shifts[count] = is_back ? -(int32_t)cells : (int32_t)cells;
    }
    if (count != set->cars.count)
        SOURCE_FAIL(set->scope, set->source, line.start,
                    "a state needs a number for each of the %zu listed cars, and this has %zu",
                    set->cars.count, count);
    scope_tick(set->scope, 20 * count);
    if (interner_add(&set->states, set->shifts, state_size(set)) == set->lines.count)
        ARRAY_PUSH(set->scope, set->lines, line.start);
}

static void read_set(struct closed_set *set, struct text rest)
{
    struct text line, key, value;
    uint64_t version;
    text_take_content_line(&rest, &line);
    while (text_take_content_line(&rest, &line)) {
        bool is_setting = !set->lines.count && text_split_setting(line, &key, &value);
        if (is_setting && text_is_name(key, "version") && text_to_number(value, &version))
            source_check_version(set->scope, source_locate(set->source, value.start), "closed set",
                                 version, FORMAT_VERSION);
        else if (is_setting && text_is_name(key, "cars"))
            read_cars(set, value);
        else
            read_state(set, line);
    }
}

/* What is wrong with the state in hand, or null. */
static const char *state_fault(const struct closed_set *set, struct scope *scope)
{
    struct board board = *set->board;
    ARRAY_DETACH(scope, board.pieces);
    for (size_t i = 0; i < set->cars.count; i++) {
        struct piece *car = &board.pieces.items[set->cars.items[i]];
        car->position += set->shifts[i];
        if (car->position < 0 || car->position > lane_length(&board, car->vertical) - car->length)
            return "has a car that is off the board";
    }
    struct referee referee = referee_make(scope, &board);
    if (referee_overlapping(&referee) != NO_ID)
        return "has pieces that overlap";
    if (board.pieces.items[board.target].position == goal_position(&board))
        return "is solved";
    for (uint32_t i = 0; i < 2 * board.car_count; i++) {
        uint32_t car = i / 2, column = set->column_of[car];
        int32_t step = i % 2 ? 1 : -1;
        if (referee_room(&referee, car, step < 0) == 0)
            continue;
        bool is_listed = false;
        if (column) {
            set->shifts[column - 1] += step;
            is_listed = interner_find(&set->states, set->shifts, state_size(set)) != NO_ID;
            set->shifts[column - 1] -= step;
        }
        if (!is_listed)
            return scope_print(scope, "leads out of the set, by the step %.*s%+d",
                               TEXT_ARGUMENTS(car_name(&board, car)), step);
    }
    return NULL;
}

struct fault closed_set_fault(struct scope *scope, const struct board *board,
                              const struct attachment *attachment, size_t *state_count)
{
    struct closed_set set = {scope,
                             board,
                             attachment->source,
                             .column_of = NEW(scope, uint32_t, board->car_count),
                             .states.scope = scope,
                             .shifts = NEW(scope, int32_t, board->car_count)};
    read_set(&set, attachment->text);
    *state_count = set.lines.count;
    memset(set.shifts, 0, state_size(&set));
    if (interner_find(&set.states, set.shifts, state_size(&set)) == NO_ID)
        return (struct fault){FAULT_INCOMPLETE,
                              "the set lacks the start, in which no car has slid"};
    struct scope *scratch = scope_open(scope);
    for (uint32_t state = 0; state < set.lines.count; state++, scope_clear(scratch)) {
        memcpy(set.shifts, interner_key(&set.states, state), state_size(&set));
        scope_tick(scope, 50 * board->pieces.count);
        const char *fault = state_fault(&set, scratch);
        if (fault)
            return (struct fault){
                FAULT_FALSE_CLAIM,
                scope_print(scope, "the state on line %zu %s",
                            source_locate(set.source, set.lines.items[state]).line, fault)};
    }
    return NO_FAULT;
}
