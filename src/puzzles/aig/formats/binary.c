/* Binary AIGER leaves out the literals that follow from an entry's place. It writes each gate's two
 * operands as differences, seven bits to a byte and the lowest first. Errors that are found later
 * have their lines in the ASCII form. */
#include <inttypes.h>

#include "puzzles/aig/formats/builder.h"
#include "puzzles/aig/type.h"

bool is_binary_aiger(struct text start)
{
    return text_take_prefix(&start, "aig ") && !text_is_empty(start) &&
           is_digit((unsigned char)*start.start);
}

/* UINT64_MAX if the bytes end first, or go on too long. */
static uint64_t take_difference(struct text *rest)
{
    uint64_t difference = 0;
    for (int shift = 0; shift < 35 && !text_is_empty(*rest); shift += 7) {
        unsigned char byte = (unsigned char)*rest->start++;
        difference |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80)
            return difference;
    }
    return UINT64_MAX;
}

static void write_gates(struct buffer *out, const struct source *source, struct text *rest,
                        struct aiger_header header)
{
    const char *section = rest->start;
    uint64_t count = header.counts[AIG_ANDS];
    for (uint64_t i = 0, literal = 2 * (header.variables - count + 1); i < count;
         i++, literal += 2) {
        size_t offset = (size_t)(rest->start - source->text.start);
        uint64_t first = take_difference(rest), second = take_difference(rest);
        if (first > literal || second > literal - first)
            SOURCE_FAIL(out->scope, source, section, "AND gate %" PRIu64 ", at byte %zu, %s",
                        literal, offset,
                        text_is_empty(*rest) && second == UINT64_MAX
                            ? "is cut short"
                            : "reads a literal below 0; was the file changed as if it were text?");
        buffer_print(out, "%" PRIu64 " %" PRIu64 " %" PRIu64 "\n", literal, literal - first,
                     literal - first - second);
        scope_tick(out->scope, 200);
    }
}

struct text aiger_to_ascii(struct scope *scope, const char *name, struct text bytes)
{
    struct source source = {name, bytes};
    struct text rest = bytes, line;
    text_take_line(&rest, &line);
    line.start += strlen("aig ");
    /* Messages quote the header, so it must be text. */
    struct source heading =
        source_decode(scope, name, bytes.start, (size_t)(line.end - bytes.start));
    struct text numbers =
        text_trim((struct text){heading.text.start + strlen("aig "), heading.text.end});
    struct aiger_header header = aiger_read_header(scope, &heading, numbers);
    const uint64_t *counts = header.counts;
    if (header.variables != counts[AIG_INPUTS] + counts[AIG_LATCHES] + counts[AIG_ANDS])
        SOURCE_FAIL(scope, &source, line.start,
                    "in binary AIGER, the header's first number must be I + L + A");
    struct buffer out = {.scope = scope};
    buffer_print(&out, "aag %.*s\n", (int)text_size(numbers), numbers.start);
    uint64_t literal = 0;
    for (enum aig_list list = 0; list < AIG_ANDS; list++) {
        for (uint64_t i = 0; i < counts[list]; i++) {
            if (list != AIG_INPUTS && !text_take_line(&rest, &line))
                SOURCE_FAIL(scope, &source, rest.start,
                            "the file ends where the header promises %s", AIG_NOUNS[list]);
            if (list <= AIG_LATCHES)
                buffer_print(&out, "%" PRIu64 " ", literal += 2);
            buffer_add(&out, list == AIG_INPUTS ? text_of("") : line);
            buffer_add_string(&out, "\n");
            scope_tick(scope, 100);
        }
    }
    write_gates(&out, &source, &rest, header);
    /* The comments are left out, since some programs keep binary data there. */
    while (text_take_line(&rest, &line) &&
           !(text_size(line) && *line.start == 'c' &&
             (text_size(line) == 1 || !is_digit((unsigned char)line.start[1])))) {
        buffer_add(&out, line);
        buffer_add_string(&out, "\n");
    }
    return buffer_text(&out);
}
