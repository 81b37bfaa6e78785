/* ASCII AIGER 1.9, and our text form, which is the same with settings above it. */
#include <inttypes.h>

#include "puzzles/aig/formats/builder.h"
#include "puzzles/aig/type.h"

/* In the comments at the end, this starts each of our settings. */
static const char OWN_COMMENT[] = "gadgetry ";

/* Returns how many words the line has, and the first `most` as numbers. */
static size_t read_numbers(struct scope *scope, const struct source *source, struct text line,
                           uint64_t *numbers, size_t most, const char *what)
{
    size_t count = 0;
    for (struct text word; text_take_token(&line, " \t,;", &word) && *word.start != '#'; count++)
        if (count < most && !text_to_number(word, &numbers[count]))
            SOURCE_FAIL(scope, source, word.start, "expected a number for %s, not \"%.*s\"", what,
                        TEXT_ARGUMENTS(word));
    return count;
}

struct aiger_header aiger_read_header(struct scope *scope, const struct source *source,
                                      struct text line)
{
    enum { M, I, L, O, A, B, C, J, F };
    uint64_t numbers[HEADER_NUMBERS] = {0};
    size_t count = read_numbers(scope, source, line, numbers, HEADER_NUMBERS, "the header");
    if (count <= A || count > HEADER_NUMBERS)
        SOURCE_FAIL(scope, source, line.start,
                    "the header has 5 to 9 numbers, M I L O A and perhaps B C J F, not %zu", count);
    if (numbers[J] || numbers[F])
        SOURCE_FAIL(scope, source, line.start,
                    "the circuit has %s, which are about endless runs; only bad states are checked",
                    !numbers[F]   ? "justice properties"
                    : !numbers[J] ? "fairness constraints"
                                  : "justice properties and fairness constraints");
    for (int i = I; i <= C; i++)
        if (numbers[i] > MAX_AIG_VARIABLES)
            SOURCE_FAIL(scope, source, line.start,
                        "the limit is %d inputs, latches and gates in all", MAX_AIG_VARIABLES);
    return (struct aiger_header){
        numbers[M], {numbers[I], numbers[L], numbers[O], numbers[B], numbers[C], numbers[A]}};
}

/* Takes the word "aag" off a header. */
static bool take_signature(struct text *line)
{
    struct text rest = *line, word, number;
    if (!text_take_word(&rest, &word) || !text_is_name(word, "aag"))
        return false;
    *line = rest;
    return text_take_word(&rest, &number) && is_digit((unsigned char)*number.start);
}

static bool take_setting(struct aig_builder *builder, struct text line)
{
    struct text key, value;
    if (!text_split_setting(line, &key, &value))
        return false;
    if (!text_is_name(key, "cycles"))
        return reading_take_label(builder->reading, key, value);
    uint64_t *cycles = &builder->aig.max_cycles;
    if (!text_to_whole(value, cycles) || *cycles < 1 || *cycles > MAX_CYCLES)
        READING_FAIL(builder->reading, value.start, "cycles must be a whole number from 1 to %d",
                     MAX_CYCLES);
    return true;
}

static struct aiger_header take_header(struct aig_builder *builder, struct text *rest)
{
    struct reading *reading = builder->reading;
    struct text line;
    for (int titles = 0; titles <= MAX_TITLE_LINES && text_take_content_line(rest, &line);) {
        struct text numbers = line;
        if (take_signature(&numbers))
            return aiger_read_header(reading->scope, reading->source, text_trim(numbers));
        if (take_setting(builder, line))
            continue;
        titles++;
        if (looks_like_setting(line))
            reading_warn_of_title(reading, line);
    }
    PUZZLE_FAIL(reading, "a circuit starts with a header, such as: aag 3 2 0 1 1");
}

static void read_lists(struct aig_builder *builder, struct aiger_header header, struct text *rest)
{
    struct reading *reading = builder->reading;
    for (enum aig_list list = 0; list < AIG_LISTS; list++) {
        for (uint64_t i = 0, numbers[3]; i < header.counts[list]; i++) {
            struct text line;
            if (!text_take_content_line(rest, &line))
                READING_FAIL(reading, text_trim_end(reading->text).end,
                             "the file ends where the header promises %s", AIG_NOUNS[list]);
            size_t count = read_numbers(reading->scope, reading->source, line, numbers,
                                        COUNT_OF(numbers), AIG_NOUNS[list]);
            for (size_t j = 0; j < MIN(count, COUNT_OF(numbers)); j++)
                if (numbers[j] / 2 > header.variables)
                    READING_FAIL(reading, line.start,
                                 "literal %" PRIu64 " is past the header's last variable, %" PRIu64,
                                 numbers[j], header.variables);
            aig_builder_add(builder, list, numbers, count, (struct entry_place){line.start});
        }
    }
}

static void *read_aiger(struct reading *reading)
{
    struct aig_builder builder = {reading};
    struct text rest = reading->text, line, symbol;
    struct aiger_header header = take_header(&builder, &rest);
    read_lists(&builder, header, &rest);
    while (text_take_content_line(&rest, &line) && text_take_word(&line, &symbol) &&
           !text_equals(symbol, text_of("c")))
        aig_builder_name(&builder, symbol, line, (struct entry_place){symbol.start});
    while (text_take_content_line(&rest, &line))
        if (text_take_prefix(&line, OWN_COMMENT))
            take_setting(&builder, line);
    return aig_builder_finish(&builder);
}

static void write_circuit(struct buffer *out, const struct aig *aig)
{
    buffer_print(out, "aag %zu %zu %zu %zu %zu", aig_variables(aig) - 1, aig_count(aig, AIG_INPUTS),
                 aig_count(aig, AIG_LATCHES), aig_count(aig, AIG_OUTPUTS),
                 aig_count(aig, AIG_ANDS));
    if (aig_count(aig, AIG_BAD) || aig_count(aig, AIG_CONSTRAINTS))
        buffer_print(out, " %zu %zu", aig_count(aig, AIG_BAD), aig_count(aig, AIG_CONSTRAINTS));
    for (enum aig_list list = 0; list < AIG_LISTS; list++) {
        for (size_t i = 0; i < aig_count(aig, list); i++) {
            struct aig_entry entry = aig->lists[list].items[i];
            buffer_print(out, "\n%" PRIu32, entry.literal);
            if (has_operands(list))
                buffer_print(out, " %" PRIu32, entry.operands[0]);
            if (list == AIG_ANDS || entry.operands[1])
                buffer_print(out, " %" PRIu32, entry.operands[1]);
            scope_tick(out->scope, 100);
        }
    }
    for (enum aig_list list = 0; list < AIG_ANDS; list++)
        for (size_t i = 0; i < aig_count(aig, list); i++)
            if (aig->lists[list].items[i].name)
                buffer_print(out, "\n%c%zu %s", SYMBOL_LETTERS[list], i,
                             aig->lists[list].items[i].name);
    buffer_add_string(out, "\n");
}

static void write_cycles(struct buffer *out, const struct aig *aig, const char *prefix)
{
    if (aig->max_cycles)
        buffer_print(out, "%scycles: %" PRIu64 "\n", prefix, aig->max_cycles);
}

static void write_text(const struct writing *writing)
{
    write_cycles(writing->out, writing->puzzle, "");
    write_circuit(writing->out, writing->puzzle);
}

static void write_aiger(const struct writing *writing)
{
    struct buffer settings = {.scope = writing->scope};
    write_labels(&settings, writing->reading, OWN_COMMENT);
    write_cycles(&settings, writing->puzzle, OWN_COMMENT);
    write_circuit(writing->out, writing->puzzle);
    if (settings.bytes.count)
        buffer_print(writing->out, "c\n%s", buffer_string(&settings));
}

/* Its comments may look like anything, so no other format is asked. */
static bool starts_with_header(struct text text)
{
    struct text line;
    return text_take_prefix(&(struct text){text.start, text.end}, "aag ") &&
           text_take_line(&text, &line) && take_signature(&line);
}

static bool claims_aiger(const struct reading *file)
{
    struct text rest = file->text, line;
    for (int i = 0; i <= MAX_TITLE_LINES && text_take_content_line(&rest, &line); i++)
        if (take_signature(&line))
            return true;
    return false;
}

const struct format AIG_TEXT = {.name = "text", .read = read_aiger, .write = write_text};
const struct format AIGER = {.name = "aag",
                             .holds_one = true,
                             .extension = ".aag",
                             .claims_text = claims_aiger,
                             .is_evident = starts_with_header,
                             .read = read_aiger,
                             .write = write_aiger};
