/* Targets for puzzle files. A puzzle that is accepted must come back from every format that takes
 * it, and what solve prints for it must be accepted by verify. */
#include <jansson.h>

#include "../targets.h"

static json_t *parse(const char *line)
{
    return allocated(json_loads(line, JSON_ALLOW_NUL, NULL));
}

static const gadgetry_description *type_of(const char *puzzle)
{
    json_t *object = parse(puzzle);
    const char *name = json_string_value(json_object_get(object, "type"));
    const gadgetry_description *type;
    size_t i = 0;
    do {
        type = gadgetry_describe_type(i++);
        require(name && type, "a converted puzzle names its type", puzzle);
    } while (strcmp(type->name, name) != 0);
    json_decref(object);
    return type;
}

/* Outside formats have no room for labels, and DIMACS holds a typed formula as clauses. */
static bool have_same_rules(const char *first, const char *second)
{
    static const char *const labels[] = {"name", "meta", "origin", "progress"};
    json_t *a = parse(first), *b = parse(second);
    for (size_t i = 0; i < sizeof labels / sizeof *labels; i++) {
        json_object_del(a, labels[i]);
        json_object_del(b, labels[i]);
    }
    bool same = json_equal(a, b) || json_object_get(a, "expression");
    json_decref(a);
    json_decref(b);
    return same;
}

/* Whether it is a typed formula that has a control character, which is not a tab or a line's end.
 */
static bool is_typed_with_control(const char *puzzle)
{
    json_t *object = parse(puzzle);
    const char *at = json_string_value(json_object_get(object, "expression"));
    bool found = false;
    for (; at && *at; at++)
        found |= ((unsigned char)*at < ' ' && *at != '\n' && *at != '\t') || *at == '\x7F' ||
                 (*at == '\xC2' && (unsigned char)at[1] < 0xA0);
    json_decref(object);
    return found;
}

/* Trux's format pads lines with clues, Princeton's has no names, a clue between slashes may need
 * escapes, and a typed formula has spaces for its control characters. The puzzle is then only spelt
 * differently, and writing it again changes nothing. */
static bool is_respelt(const char *puzzle, const char *option, const char *written,
                       const char *read)
{
    if (!strstr("format=trux format=princeton", option) && !is_typed_with_control(puzzle) &&
        !(strncmp(written, "regex-", 6) == 0 && strchr(written, '\\')))
        return false;
    struct trial again = trial_of("convert", option, bytes_of(read), NULL);
    bool same = again.status == GADGETRY_UNKNOWN || strcmp(again.output, written) == 0;
    trial_free(&again);
    return same;
}

static void check_round_trip(const char *puzzle, struct bytes format)
{
    char option[64];
    snprintf(option, sizeof option, "format=%.*s", (int)format.size, format.start);
    struct trial written = trial_of("convert", option, bytes_of(puzzle), NULL);
    bool is_ours = strstr("format=json format=text", option) != NULL;
    require(strcmp(option, "format=json") != 0 || written.status != GADGETRY_ERROR,
            "our JSON holds any puzzle", written.messages);
    if (written.status == GADGETRY_OK) {
        struct trial read = trial_of("convert", "", bytes_of(written.output), NULL);
        /* A format that has to change the puzzle warns of it. */
        bool same = read.status == GADGETRY_OK && read.result_count == 1 &&
                    (strcmp(read.output, puzzle) == 0 ||
                     (!is_ours && (*written.messages || have_same_rules(puzzle, read.output))) ||
                     is_respelt(puzzle, option, written.output, read.output));
        if (!same && read.status != GADGETRY_UNKNOWN) {
            fprintf(stderr, "%s%s%s%s", puzzle, written.output, read.output, read.messages);
            require(false, "what convert writes reads back as the same puzzle", option);
        }
        trial_free(&read);
    }
    trial_free(&written);
}

static void check_solution(struct bytes puzzle, const char *options)
{
    struct trial solved = trial_of("solve", options, puzzle, NULL);
    if (solved.status == GADGETRY_OK) {
        struct bytes solution = bytes_of(solved.output);
        struct trial verified = trial_of("verify", options, puzzle, &solution);
        bool accepted = verified.status == GADGETRY_OK || verified.status == GADGETRY_UNKNOWN;
        if (!accepted)
            fprintf(stderr, "%s%s%s", solved.output, verified.output, verified.messages);
        require(accepted, "verify accepts what solve prints", puzzle.start);
        trial_free(&verified);
    }
    trial_free(&solved);
}

/* Searches take far longer than parsing, so an input gets only one, which its size chooses. */
static void use_puzzle(const char *puzzle, size_t choice)
{
    static const char *const commands[] = {"solve", "solve", "render", "count", "hint", "analyze"};
    const char *options = choice % 2 ? "json" : "";
    const char *command = commands[choice / 2 % (sizeof commands / sizeof *commands)];
    if (strcmp(command, "solve") == 0)
        check_solution(bytes_of(puzzle), options);
    else
        status_of(command, options, bytes_of(puzzle), NULL);
}

static void read_puzzles(struct bytes input, const char *options)
{
    struct trial read = trial_of("convert", options, input, NULL);
    if (*read.output) {
        for (struct bytes formats = bytes_of(type_of(read.output)->arguments); formats.size;)
            check_round_trip(read.output, take_until(&formats, ", "));
        use_puzzle(read.output, input.size);
    } else {
        status_of("count", "json", input, NULL); /* an error has a form in JSON too */
    }
    trial_free(&read);
}

/* Reading a line as JSON would be spoilt by what decoding and trimming do to these. */
static bool is_plain_line(struct bytes line)
{
    json_t *string = json_stringn(line.start, line.size);
    bool plain = string && !bytes_contain(line, "\u00A0");
    json_decref(string);
    for (size_t i = 0; i < line.size; i++)
        plain &= (unsigned char)line.start[i] >= ' ' || line.start[i] == '\t';
    return plain;
}

/* A puzzle's `meta` may be any JSON, and must be read as jansson would read it. */
static void check_json(struct bytes line)
{
    char *puzzle;
    if (!is_plain_line(line) ||
        asprintf(&puzzle, "cards\nmeta: %.*s\n#/#\n", (int)line.size, line.start) < 0)
        return;
    json_t *expected = json_loadb(line.start, line.size,
                                  JSON_DECODE_ANY | JSON_ALLOW_NUL | JSON_REJECT_DUPLICATES, NULL);
    struct trial read = trial_of("convert", "", bytes_of(puzzle), NULL);
    json_t *found = read.status == GADGETRY_OK ? parse(read.output) : NULL;
    require(read.status == GADGETRY_UNKNOWN ||
                (expected ? json_equal(expected, json_object_get(found, "meta")) : !found),
            "JSON is read as jansson reads it", puzzle);
    json_decref(expected);
    json_decref(found);
    trial_free(&read);
    free(puzzle);
}

void fuzz_text(struct bytes input)
{
    struct bytes rest = input;
    check_json(take_until(&rest, "\n"));
    read_puzzles(input, "");
}

void fuzz_crossword(struct bytes input)
{
    read_puzzles(input, bytes_contain(input, "game") ? "type=regex-game" : "type=regex-crossword");
}

void fuzz_rush(struct bytes input)
{
    read_puzzles(input, "type=rush-hour");
}

void fuzz_crozzle(struct bytes input)
{
    read_puzzles(input, "type=crozzle");
}

void fuzz_formula(struct bytes input)
{
    read_puzzles(input, bytes_contain(input, "card-game") ? "type=card-game"
                        : bytes_contain(input, "cards")   ? "type=cards"
                        : bytes_contain(input, "qbf")     ? "type=qbf"
                                                          : "type=cnf");
}

void fuzz_circuit(struct bytes input)
{
    read_puzzles(input, "type=aig");
}

void fuzz_tile(struct bytes input)
{
    read_puzzles(input, "type=tile");
}
