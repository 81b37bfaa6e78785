/* Nearly any change of bytes breaks a JSON file, and then only jansson sees it. So half of the
 * mutations change one whole piece of the text: a number, a word, a string, a bracket or a line. */
#include <ctype.h>

#include "base/containers/random.h"
#include "targets.h"

enum { MOST_COPIES = 300 };

/* clang-format off */
static const char *const VALUES[] = {
    "0", "1", "2", "3", "-1", "-2", "7", "27", "64", "65", "256", "10000", "65536", "1000000",
    "1000000000", "2147483647", "-2147483648", "4294967296", "1000000000000000000",
    "9223372036854775807", "-9223372036854775808", "18446744073709551615", "0.5", "1e308",
    "null", "true", "[]", "[[]]", "[null]", "{}", "\"\"", "\" \"", "\"\\n\"", "\"\\u0000\"", "\"#\"",
    "\"A\"", "\"é\"", "\"😀\"", "\\u0000", "\\n", "\\u2028", "é", "😀",
};
/* clang-format on */

static size_t end_of_bracket(struct bytes text, size_t at)
{
    size_t depth = 0;
    do {
        char byte = text.start[at++];
        depth += byte == '[' || byte == '{' || byte == '(';
        depth -= byte == ']' || byte == '}' || byte == ')';
    } while (depth && at < text.size);
    return at;
}

static int is_in_line(int byte)
{
    return byte != '\n';
}

static struct bytes pick_piece(struct random *random, struct bytes text)
{
    size_t start = random_below(random, (uint32_t)text.size), end = start + 1;
    char byte = text.start[start];
    if (byte == '[' || byte == '{' || byte == '(') {
        end = end_of_bracket(text, start);
    } else if (byte == '"') {
        while (end < text.size && text.start[end++] != '"')
            continue;
    } else if (byte == '\n' || isalnum((unsigned char)byte)) {
        int (*belongs)(int) = byte == '\n' ? is_in_line : isalnum;
        while (byte != '\n' && start > 0 && belongs((unsigned char)text.start[start - 1]))
            start--;
        while (end < text.size && belongs((unsigned char)text.start[end]))
            end++;
    }
    return (struct bytes){text.start + start, end - start};
}

static void write_replacement(FILE *out, struct random *random, struct bytes text,
                              struct bytes piece)
{
    uint64_t way = random_below(random, 8);
    if (way < 3) {
        fputs(VALUES[random_below(random, sizeof VALUES / sizeof *VALUES)], out);
    } else if (way < 5) {
        struct bytes other = pick_piece(random, text);
        fwrite(other.start, 1, other.size, out);
    } else if (way < 7) {
        const char *between = *piece.start != '\n' && random_below(random, 2) ? "," : "";
        uint64_t copies = 2 + (random_below(random, 8) ? 0 : random_below(random, MOST_COPIES));
        while (copies--) {
            fwrite(piece.start, 1, piece.size, out);
            fputs(copies ? between : "", out);
        }
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed)
{
    struct random random = {seed};
    if (size == 0 || random_below(&random, 2))
        return LLVMFuzzerMutate(data, size, most);
    struct bytes text = {(const char *)data, size}, piece = pick_piece(&random, text);
    size_t before = (size_t)(piece.start - text.start), mutant_size;
    char *mutant;
    FILE *out = allocated(open_memstream(&mutant, &mutant_size));
    fwrite(text.start, 1, before, out);
    write_replacement(out, &random, text, piece);
    fwrite(piece.start + piece.size, 1, size - before - piece.size, out);
    fclose(out);
    if (mutant_size <= most)
        memcpy(data, mutant, size = mutant_size);
    free(mutant);
    return size;
}
